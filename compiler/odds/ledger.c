// The running denominator.
#include "odds/ledger.h"

void ledger_start(Ledger *ledger, Meter *meter) {
    *ledger = (Ledger){.meter = meter};
    mpz_init_set_ui(ledger->denominator, 1);
    mpz_inits(ledger->quotient, ledger->remainder, NULL);
}

void ledger_free(Ledger *ledger) {
    EACH (rise, ledger->rises) {
        mpz_clear(rise->factor);
    }
    RELEASE(ledger->meter, ledger->rises);
    ledger->meter->bytes -= ledger->rise_bytes;
    mpz_clears(ledger->denominator, ledger->quotient, ledger->remainder, NULL);
}

static void charge(Ledger *ledger, size_t bytes) {
    ledger->rise_bytes += bytes;
    meter_charge(ledger->meter, bytes);
}

void ledger_catch_up(Ledger *ledger, Amount *amount) {
    uint32_t now = ledger_epoch(ledger);
    if (mpz_sgn(amount->numerator) != 0) {
        // Each pass joins the rises on the way in pairs, which keeps the products balanced and serves the
        // next amount too.
        Rise *rises = ledger->rises.items;
        while (rises[amount->epoch].until != now) {
            for (uint32_t at = amount->epoch; at != now && rises[at].until != now; at = rises[at].until) {
                const Rise *next = &rises[rises[at].until];
                mpz_mul(rises[at].factor, rises[at].factor, next->factor);
                rises[at].until = next->until;
                charge(ledger, mpz_sizeinbase(next->factor, 2) / 8 + 1);
            }
        }
        mpz_srcptr factor = rises[amount->epoch].factor;
        meter_work(ledger->meter, mpz_size(amount->numerator) * mpz_size(factor));
        mpz_mul(amount->numerator, amount->numerator, factor);
    }
    amount->epoch = now;
}

void ledger_raise(Ledger *ledger, mpz_srcptr factor) {
    APPEND(ledger->meter, ledger->rises, (Rise){.until = ledger_epoch(ledger) + 1});
    mpz_init_set(LAST(ledger->rises).factor, factor);
    charge(ledger, whole_bytes(mpz_size(factor)));
    mpz_mul(ledger->denominator, ledger->denominator, factor);
}

void ledger_divide(Ledger *ledger, Amount *amount, mpz_srcptr divisor) {
    mpz_ptr numerator = ledger_numerator(ledger, amount);
    if (mpz_cmp_ui(divisor, 1) == 0) {
        return;
    }
    meter_work(ledger->meter, 2 * mpz_size(numerator) * mpz_size(divisor));
    mpz_tdiv_qr(ledger->quotient, ledger->remainder, numerator, divisor);
    if (mpz_sgn(ledger->remainder) == 0) {
        mpz_swap(numerator, ledger->quotient);
        return;
    }
    mpz_ptr common = ledger->remainder;
    mpz_gcd(common, common, divisor);
    mpz_divexact(numerator, numerator, common);
    mpz_divexact(ledger->quotient, divisor, common);
    ledger_raise(ledger, ledger->quotient);
    amount->epoch = ledger_epoch(ledger);
}
