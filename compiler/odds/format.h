// Writing answered questions. Users' text is escaped for each format.
#ifndef ODDS_FORMAT_H
#define ODDS_FORMAT_H

#include "odds/odds.h"

typedef LIST(const Odds *) OddsList;

typedef struct {
    bool color;         // in text
    bool every_outcome; // and not a long list of numbers gathered into bands
} OddsStyle;

// One question, for people.
void odds_text(Buffer *out, const Odds *odds, OddsStyle style);
void odds_markdown(Buffer *out, const Odds *odds, OddsStyle style);

// One <svg> element with a question's charts, to stand in a web page. It leaves out the question's title, has
// no background, ids or style sheet, takes the colour of the text round it, and shrinks to fit.
void odds_chart(Buffer *out, const Odds *odds);

// Whole files.
void odds_svg(Buffer *out, OddsList list, OddsStyle style);

// These can run to hundreds of megabytes. `drain`, unless it is NULL, is given what has been written from
// time to time, which is then dropped from `out`.
typedef void OddsDrain(const Buffer *written);
void odds_json(Buffer *out, OddsList list, OddsDrain *drain);
void odds_csv(Buffer *out, OddsList list, OddsDrain *drain);

static inline void drain_if_full(Buffer *out, OddsDrain *drain) {
    if (drain && out->length >= 60000) {
        drain(out);
        out->length = 0;
    }
}

#endif
