// Reading the sense of one rule: rules.c reads rules, and code.c what stands in them.
#ifndef DIFF_SENSE_READING_H
#define DIFF_SENSE_READING_H

#include "diff/comparison.h"

// Taking a rule apart needs the sense of each part. A new local would move all later ones, so then they go
// by name.
typedef enum { WHOLE_ONLY, PARTS_BY_PLACE, PARTS_BY_NAME } Noting;

typedef struct {
    Comparison *comparison;
    int side;
    const Rule *rule;
    Noting noting;
    Sense *locals; // by index
    Sense depth;   // how many locals are in scope
} Reading;

// Words that open a sense which is no expression's.
enum { MAY_LEAVE = -1, A_STATEMENT = -2, A_RULE = -3 };

Sense form_sense(Comparison *comparison, int side, const Rule *rule, Noting noting);

// Brings it into scope.
void read_local(Reading *reading, const Local *local);

Sense reference_sense(const Reading *reading, const Rule *rule);
Sense expr_sense(Reading *reading, const Expr *expr); // 0 for NULL
Sense result_sense(Reading *reading, const Expr *expr, const Type *type);
Sense message_sense(Reading *reading, Message message);
Sense block_sense(Reading *reading, Block block);

#endif
