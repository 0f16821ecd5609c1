// Mistakes of shape: a bracket or brace left open, a line left unfinished, a table without its bars.
#include "mistakes.h"

static bool report_open(Parser *parser, Token opener, Token noticed) {
    opener.begin = opener.end - 1;
    const char *sign = token_text(parser, opener);
    const char *closer = *sign == '(' ? ")" : *sign == '[' ? "]" : "}";
    Diagnostic *error =
        complain(parser, "syntax", token_span(parser, opener), "this '%s' is never closed", sign);
    if (noticed.begin == noticed.end) {
        add_note(parser->context, error, "add '%s' where it should end", closer);
    } else {
        add_note_at(parser->context, error, token_span(parser, noticed), "add '%s' somewhere before this",
                    closer);
    }
    return true;
}

// The rule ran into the next one, or into the end of the text.
static bool report_cut_short(Parser *parser, Token noticed, Token last) {
    Level *level = innermost_level(parser);
    if (level == &parser->outside) {
        const char *sign = token_text(parser, last);
        return explain(parser, token_span(parser, last),
                       WORDS(parser, "this rule stops short after '%s'", sign),
                       WORDS(parser, "write what should follow, or take the '%s' away", sign));
    }
    if (opens_brace(level->opener.kind) && parser->misclosed.kind) {
        return report_open(parser, parser->misclosed, parser->misclosing);
    }
    return report_open(parser, level->opener, noticed);
}

static bool braces_stay_open(Parser *parser) {
    size_t open = parser->levels.count - parser->bracket_depth;
    uint32_t begin = parser->token.begin;
    uint32_t end = (uint32_t)smaller(parser->text.end, begin + LONGEST_SEARCH);
    Scanner scanner;
    scanner_open(&scanner, (Span){parser->text.source, begin, end});
    scanner.line_is_fresh = false;
    Token token = scanner_next(&scanner);
    for (; open && token.kind != TOKEN_YYEOF && !is_next_declaration(parser, token);
         token = scanner_next(&scanner)) {
        open = open + opens_brace(token.kind) - closes_brace(token.kind);
    }
    scanner_close(&scanner);
    return open && (token.kind != TOKEN_YYEOF || end == parser->text.end);
}

static bool explain_open_bracket(Parser *parser, const Expected *expected) {
    Token found = parser->token;
    bool could_close = expected->has[TOKEN_CLOSE_ROUND] || expected->has[TOKEN_CLOSE_SQUARE];
    bool is_back_at_margin = found.starts_line && found.indent <= innermost_braces(parser)->item.indent;
    bool is_outside = closes_bracket(found.kind) || closes_brace(found.kind) ||
                      found.kind == TOKEN_OPEN_BRACE || found.kind == TOKEN_ARROW;
    if (!could_close || !(is_back_at_margin || is_outside)) {
        return false;
    }
    return report_open(parser, innermost_level(parser)->opener, found);
}

bool explain_unclosed(Parser *parser, const Expected *expected) {
    Token found = parser->token;
    if (is_next_declaration(parser, parser->line_first)) {
        report_cut_short(parser, parser->line_first, parser->before_line);
        abandon_declaration(parser, parser->before_line.end);
        return true;
    }
    if (!parser->levels.count) {
        return closes_brace(found.kind) && !expects_value(expected) &&
               explain(parser, token_span(parser, found), "this '}' closes nothing",
                       "take it away, or add the '{' that belongs to it");
    }
    if (found.kind == TOKEN_YYEOF) {
        return report_cut_short(parser, found, parser->previous);
    }
    if (opens_bracket(innermost_level(parser)->opener.kind)) {
        return explain_open_bracket(parser, expected);
    }
    const Level *level = innermost_level(parser);
    bool has_stepped_out = level->item.starts_line && level->item.indent <= level->opener.indent;
    bool is_one_line = !level->is_indented && found.kind == TOKEN_OPEN_BRACE;
    if (((has_stepped_out && level->is_indented) || is_one_line || parser->misclosed.kind) &&
        braces_stay_open(parser)) {
        report_cut_short(parser, has_stepped_out ? level->item : found, parser->previous);
        abandon_declaration(parser, found.end);
        return true;
    }
    return false;
}

// The other lines of the table are most likely written the same way, so it gets one message.
bool explain_grid(Parser *parser, const Expected *expected) {
    Token found = parser->token;
    Span line = span_trim(rest_of_line(parser, found.begin));
    if ((parser->previous.kind == TOKEN_ROW && !found.starts_line) ||
        (expected->has[TOKEN_ROW] && *span_start(line) == '|')) {
        explain(parser, line, "this row does not end with '|'",
                "close every row's last cell with '|'; a remark after it starts with '#'");
    } else if (!expected->has[TOKEN_ROW]) {
        return found.kind == TOKEN_ROW &&
               explain(parser, (Span){line.source, found.begin, found.begin + 1},
                       expected->has[TOKEN_OPEN_BRACE] ? "'{' is missing before the table's rows"
                                                       : "a line of cells can stand only in a table",
                       "rows go between the braces of a table, as in: table hits(die: 1d6) -> 0..3 { … }");
    } else if (span_holds(line, '|')) {
        explain(parser, line, "this row does not start with '|'", "put a '|' at both ends of every row");
    } else if (span_holds(line, '\t')) {
        explain(parser, line, "the cells of this row are parted by tabs, but a table needs '|'",
                "write | 1 | 2 | 3 |, or let 'houserule import' turn the pasted chart into a table");
    } else {
        explain(
            parser, line, "this line is neither a row nor a footnote",
            "a row is written | 1 | 2 | 3 |, a footnote starts with *, **, † or ‡, and a remark with '#'");
    }
    abandon_declaration(parser, line.end);
    return true;
}
