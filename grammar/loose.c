// Messages for a line that works out a value where it should do something.
#include "mistakes.h"

// The text after the `)` that closes the `(` where the parser stopped; empty if its line has none.
static Span after_brackets(const Parser *parser) {
    Span rest = rest_of_line(parser, parser->token.begin);
    size_t depth = 0;
    do {
        depth = depth + (*span_start(rest) == '(') - (*span_start(rest) == ')');
        rest.begin++;
    } while (depth && span_length(rest));
    return span_trim(rest);
}

static bool starts_with(Span text, const char *sign) {
    return span_length(text) >= strlen(sign) && memcmp(span_start(text), sign, strlen(sign)) == 0;
}

static bool is_assignment(Span text) {
    return (starts_with(text, "=") && !starts_with(text, "==")) || starts_with(text, "+=") ||
           starts_with(text, "-=");
}

bool explain_loose_value(Parser *parser, const Expected *expected) {
    Token found = parser->token;
    bool is_paid = innermost_braces(parser)->item.kind == TOKEN_PAY && expected->has[TOKEN_OPEN_SQUARE];
    bool is_call = found.kind == TOKEN_OPEN_ROUND && (expected->has[TOKEN_ADD] || is_paid);
    Span rest = is_call ? after_brackets(parser) : token_span(parser, found);
    if (is_call && (is_paid || is_assignment(rest))) {
        return explain(parser, token_span(parser, found), "state takes square brackets, not round ones",
                       WORDS(parser, "write %s[…]", token_text(parser, parser->previous)));
    }
    const Declaration *rule = parser->declaration;
    bool is_compared = (found.kind >= TOKEN_EQUAL && found.kind <= TOKEN_AT_LEAST) || found.kind == TOKEN_IN;
    bool goes_on = is_call && span_length(rest) && !strchr("#;}", *span_start(rest));
    bool starts_value = found.kind == TOKEN_NUMBER || found.kind == TOKEN_ROLLED || found.kind == TOKEN_NOT;
    if (!rule || !(goes_on || (is_compared && expected->has[TOKEN_ADD]) ||
                   (starts_value && expected->has[TOKEN_LET]))) {
        return false;
    }
    const char *fix = rule->kind == DECLARE_QUESTION  ? "put 'report' before it to ask for its odds"
                      : rule->kind == DECLARE_EXAMPLE ? "put 'expect' before it to test it"
                      : rule->kind == DECLARE_DEF     ? "put 'return' before it to make it the result"
                                                      : NULL;
    if (fix && found.kind == TOKEN_EQUAL) {
        fix = WORDS(parser, "%s; or write '=' to give a new value", fix);
    }
    Token first = innermost_braces(parser)->item;
    Span place = {parser->text.source, starts_value ? found.begin : first.begin, found.end};
    return fix && explain(parser, place, "this works out a value, but nothing is done with it", fix);
}
