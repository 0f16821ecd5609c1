// Saying what is wrong where the parser stopped.
#include "mistakes.h"

void report_mistake(Parser *parser, const Expected *expected) {
    Span place = token_span(parser, parser->token);
    bool is_stuck = parser->failed && parser->reached == place.begin;
    parser->reached = place.begin;
    if (!is_stuck) {
        complain(parser, "syntax", place,
                 expected->has[TOKEN_END] ? "the line should end here" : "this does not fit here");
    }
    if (is_stuck || parser->quiet) {
        abandon_declaration(parser, place.end);
    }
}
