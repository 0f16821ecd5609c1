// What a cell's text could mean as a key and as a value, in the ways that people write them.
#ifndef IMPORT_CELLS_FACTS_H
#define IMPORT_CELLS_FACTS_H

#include "import/cells/dates.h"
#include "import/cells/spread.h"

// An open end is infinite. A strict end is left out, as 30 is of `>30`.
typedef struct {
    double low, high;
    bool low_strict, high_strict;
} Interval;

// Spellings are the language's, with any footnote mark. A reading that does not fit is NULL.
typedef struct KeyFacts {
    const char *as_numbers;
    LIST(Interval) intervals;
    int64_t denominator;
    Mend mend;      // what the respelling is told as
    unsigned units; // a bit for each that the respelling leaves out
    bool backward;  // `12-10`, or odds such as `2-1`
    bool is_point;  // one number, perhaps with a plus after it
    bool is_wild;   // `odd`, `even` or `any`
    bool is_truth;

    const char *as_ratio;
    double attack, defence;
    bool or_less; // "1-3 or less"
    bool slashed; // `1/2`, which is first of all a fraction
} KeyFacts;

typedef enum {
    VALUE_LABEL,
    VALUE_NUMBER, // dice too
    VALUE_TRUTH,
    VALUE_NEVER,
    VALUE_NOTHING, // `NE` or a dash
    VALUE_BARRED,  // `P` or `NA`
    VALUE_KIND_COUNT
} ValueKind;

typedef struct ValueFacts {
    ValueKind kind;
    const char *bare;       // without its footnote mark, which is
    const char *mark;       // "" if there is none
    const char *spelling;   // of a number, as the language reads it, with the mark
    const char *stands_for; // the value, if the language does not know the text: "0" for `NE`
    Mend mend;
    double low, high;
    int64_t denominator;
    bool has_unit; // `50%`, or the `4+` that a roll must reach
    // `1/2` or `0-3` may be two results. Its sign is then set, with the two numbers; a dash is 0.
    char pair_sign;
    int32_t pair[2];
    bool pair_has_dash;
} ValueFacts;

const KeyFacts *key_facts(Spread *spread, Word *word);
const ValueFacts *value_facts(Spread *spread, Word *word);

// Whether it is a band of numbers or odds, or a date that may have been one.
bool looks_like_key(Spread *spread, Word *word);

// The totals that dice such as "2d6" can show. False for anything else.
bool dice_totals(Spread *spread, const char *text, Interval *totals);

// The footnote mark that the text starts with, or ends with; "" if there is none.
const char *opening_mark(const char *text);
const char *closing_mark(const char *text);

// ---- For reading keys and values alike

// A context for the parser's garbage, and a span of the text in it. Both last until the next call.
Span scratch_span(Spread *spread, const char *text);

// Reads bare digits, which most cells are, without the parser.
bool read_whole_number(const char *text, Interval *value);

// Whether it is short and simple enough to be worth parsing.
bool may_be_notation(const char *text);

// In lower case, with ASCII for full-width signs and for every kind of dash.
const char *plain_signs(Arena *arena, const char *text);

// Takes out separators of thousands and turns decimal commas into points. Sets `mend` if it did either.
const char *plain_digits(const Spread *spread, const char *text, Mend *mend);

// Past this a denominator is of no use in a chart, and could overflow.
enum { LARGEST_DENOMINATOR = 1000000 };
int64_t joint_denominator(int64_t a, int64_t b);

#endif
