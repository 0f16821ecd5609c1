// The values of tokens: names, numbers, dice, strings and the lines of a table.
#ifndef GRAMMAR_LITERALS_H
#define GRAMMAR_LITERALS_H

#include "parsing.h"

// ---- numbers.c

Node *read_number(Parser *parser, Span text, bool negative);

// Lets 2147483648 through after a minus, for `operation` to judge.
Node *read_number_in_expression(Parser *parser, Span text);
void report_large_number(Parser *parser, Span place);

// As PinEntry holds it.
const char *read_pin(Parser *parser, Span text, bool negative);

bool is_spelled_as_dice(const char *name);
Node *read_dice(Parser *parser, Span text);
Node *read_dice_with_faces(Parser *parser, Span opening, Keys faces, Span closing);

// ---- strings.c

bool is_name_character(int32_t character);
bool is_spelled_with_letters(const char *text, size_t length);
Name read_name(Parser *parser, Span text);
Quoted read_string(Parser *parser, Span text);
Phrase read_phrase(Parser *parser, Span text);

// ---- grid.c

// How much of a line, after its first `|`, belongs to the row.
size_t row_length(const char *text, size_t length);

// Every cell, those of a `---` line too.
GridLine split_row(Arena *arena, Span row);
bool is_rule_line(const GridLine *line);

void add_row(Parser *parser, Span row);
void add_footnote(Parser *parser, Span line);

#endif
