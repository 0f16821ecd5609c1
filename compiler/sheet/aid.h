// A play aid: sections of cards, in no one format.
//
//     const Aid *aid = aid_compose(arena, model, &(AidRequest){.sections = ALL_SECTIONS, .seconds =
//     AID_SECONDS}); aid_html(out, aid);
#ifndef SHEET_AID_H
#define SHEET_AID_H

#include "chart/chart.h"

typedef enum {
    SECTION_SETUP,
    SECTION_CHARTS,
    SECTION_MAPS,
    SECTION_TRIGGERS,
    SECTION_ACTIONS,
    SECTION_TERMS,
    SECTION_ODDS,
    SECTION_RULINGS,
    SECTION_SOURCES,
    SECTION_COUNT
} SectionKind;

enum { ALL_SECTIONS = (1 << SECTION_COUNT) - 1, AID_SECONDS = 20 };

// Each is one word, by which --only knows it too.
extern const char *const SECTION_TITLES[SECTION_COUNT];

// One step of a rule. It stands under the last line before it that is less deep.
typedef struct {
    size_t depth;
    const char *key;    // the rolls or values that lead here; may be NULL
    const char *chance; // may be NULL
    Prose words;
} Line;
typedef LIST(Line) LineList;

typedef enum {
    PART_TEXT,    // words
    PART_NOTE,    // words, in small print
    PART_RULING,  // words
    PART_CAPTION, // words, over what follows
    PART_LINES,   // lines
    PART_CHART,   // chart
    PART_PICTURE, // html and markdown, ready to write; `breadth` in pixels
} PartKind;

typedef struct {
    PartKind kind;
    Prose words;
    LineList lines;
    const Chart *chart;
    const char *html, *markdown;
    size_t breadth;
} Part;

typedef struct {
    const char *anchor, *title;
    const char *case_number; // may be NULL
    Prose byline;            // what kind of rule it is, and whose
    LIST(Part) parts;
} Card;
typedef LIST(Card *) CardList;

typedef struct {
    const char *title;
    TextList credits, introduction;
    CardList sections[SECTION_COUNT];
} Aid;

typedef struct {
    unsigned sections; // a bit for each SectionKind
    const Rule *table; // if not NULL, the aid has this chart alone
    double seconds;    // for working out odds and prices, all together
} AidRequest;

// It may add questions of its own to the model. What it has to leave out is a warning in the model's context.
const Aid *aid_compose(Arena *arena, Model *model, const AidRequest *request);

void aid_html(Buffer *out, const Aid *aid);
void aid_markdown(Buffer *out, const Aid *aid);

#endif
