// Cutting a type into keys, and spelling them in each way that there is.
#include "base/arithmetic.h"
#include "differential/maker.h"

static void cut_bands(Maker *maker, Split *split) {
    Domain domain = split->domain;
    size_t wanted = domain.sort == SORT_NUMBER ? (size_t)between(maker, 2, 5) : MOST_BANDS;
    Amount last = domain.family ? ((Amount)domain.family->base_count - 1) * ONE : domain.high;
    Amount start = domain.low;
    do {
        split->starts[split->band_count++] = start;
        if (start == LEAST) {
            start = between(maker, -4, 2) * ONE;
        } else if (domain.sort != SORT_NUMBER) {
            start += ONE;
        } else {
            // A wide band makes the compiler search for it rather than list each value.
            int widest = domain.high == MOST && one_in(maker, 8) ? 5000 : domain.high > 20 * ONE ? 9 : 3;
            start +=
                domain_step(domain) * between(maker, 1, split->band_count == 1 ? 1 + widest / 4 : widest);
        }
    } while (split->band_count < wanted && start <= last);
}

Split *some_split(Maker *maker, Domain domain, bool one_band_each) {
    Split *split = NEW(maker->arena, Split);
    split->domain = domain;
    if (!one_band_each && domain.sort == SORT_NUMBER && domain.denominator == 1 && one_in(maker, 6)) {
        split->by_parity = true;
        split->group_count = 2;
        return split;
    }
    cut_bands(maker, split);
    for (size_t band = 0; band < split->band_count; band++) {
        bool is_new = one_band_each || band < 2 || one_in(maker, 2);
        split->groups[band] =
            is_new ? split->group_count++ : (size_t)between(maker, 0, (int)split->group_count - 1);
    }
    return split;
}

static const char *open_key(Maker *maker, Domain domain, Amount end, bool above) {
    static const char *const WAYS[2][4] = {{"<%s", "<=%s", "≤%s", "%s or less"},
                                           {">%s", ">=%s", "%s+", "%s or more"}};
    int way = between(maker, 0, 3);
    Amount past = end + (above ? -1 : 1) * domain_step(domain);
    return arena_format(maker->arena, WAYS[above][way], literal(maker, domain, way == 0 ? past : end));
}

static const char *band_text(Maker *maker, const Split *split, size_t band) {
    static const char *const DASHES[] = {"..", " to ", "-", "–"};
    Domain domain = split->domain;
    bool is_last = band + 1 == split->band_count;
    Amount low = split->starts[band];
    Amount high = is_last ? domain.high : split->starts[band + 1] - domain_step(domain);
    if (domain.sort != SORT_NUMBER) {
        return literal(maker, domain, low);
    }
    if (low == LEAST || (band == 0 && one_in(maker, 4))) {
        return open_key(maker, domain, high, false);
    }
    if (high == MOST || (is_last && one_in(maker, 4))) {
        return open_key(maker, domain, low, true);
    }
    const char *first = literal(maker, domain, low);
    const char *dash = DASHES[between(maker, 0, low < 0 ? 1 : 3)];
    return low == high ? first
                       : arena_format(maker->arena, "%s%s%s", first, dash, literal(maker, domain, high));
}

const char *key_text(Maker *maker, const Split *split, size_t group) {
    if (split->by_parity) {
        return group ? "odd" : "even";
    }
    Buffer text = {.arena = maker->arena};
    for (size_t band = 0; band < split->band_count; band++) {
        if (split->groups[band] == group) {
            buffer_add(&text, text.length ? ", " : "");
            buffer_add(&text, band_text(maker, split, band));
        }
    }
    return buffer_text(&text);
}
