// What the parts of diff/ share.
//
// pair/ finds each thing's other version, and gives the two one identity. sense/ boils each rule down to a
// Sense, in which identities stand for names. Only rules whose senses differ are taken apart, by table/ and
// code/, to say how. effects/ finds what that does to other rules, routes and odds, and format/ writes it
// all.
#ifndef DIFF_COMPARISON_H
#define DIFF_COMPARISON_H

#include "base/text.h"
#include "diff/diff.h"
#include "odds/roll.h"

// Stands for a meaning. Senses are numbered, not hashed, so equal ones never mean different things.
typedef int64_t Sense;

typedef struct {
    const Enum *partner; // may be NULL
    int32_t *places;     // of each member in the partner, or -1
    bool steady;         // the partner has the same members in the same places
    const Rule *holder;  // an option or state that has it for a type or an index; may be NULL
    Sense identity;
} EnumPairing;

typedef struct {
    const Rule *partner; // may be NULL
    Sense identity;
    Sense sense;         // of a replaced form, once known
    RuleList users;      // that name it
    bool differs;        // from its partner
    ExprList lookups;    // of a table
    const void *visitor; // the last walk to pass it
} RulePairing;

typedef struct {
    const Model *model;
    EnumPairing *enums; // by index
    RulePairing *rules; // likewise
    Map lets;           // the value of each `let`
    Map first_tests;    // of each `let` that holds a roll
} Version;

typedef struct Comparison {
    Arena *arena;
    Diff *diff;
    Version version[2];
    Map senses, texts;
    Sense sense_count;
    LIST(Sense) words; // of the senses being built
    Map reworded;      // by `say` statement: the Sense of the text that it stands in for
    Map *said;         // by side: the text of every `say`, once that has been needed
    Map moved_results; // by a later Record: the earlier one, if that has its results in another order
    Map parts;         // by expression and statement: its Sense, in rules that are being taken apart
    Map *not_renamed;  // earlier members that turned out to be no rename
    bool pair_again;   // one was added to them
    // Differences that show in no text of their own, and so are normally the echo of another.
    LIST(Difference *) echoes;
} Comparison;

static inline RulePairing *pairing_of(const Comparison *comparison, int side, const Rule *rule) {
    return &comparison->version[side].rules[rule->index];
}

static inline EnumPairing *enum_pairing(const Comparison *comparison, int side, const Enum *enumeration) {
    return &comparison->version[side].enums[enumeration->index];
}

static inline bool is_stored(const Rule *rule) {
    return rule->kind == RULE_OPTION || rule->kind == RULE_STATE;
}

// As it was written, before it was brought to a common denominator. NULL for NULL.
static inline const Expr *without_scale(const Expr *expr) {
    return expr && expr->kind == EXPR_SCALE ? expr->operands.items[0] : expr;
}

// Whether it goes by a name of its own.
static inline bool is_named(const Rule *rule) {
    return !rule->replaced && rule->kind <= RULE_QUESTION && rule->kind != RULE_REQUIRE;
}

// ---- sense/numbering.c: a sense is built by noting where the words end, adding some, and sealing from there

void add_word(Comparison *comparison, Sense word);
void sort_words(Comparison *comparison, size_t from);
Sense seal_words(Comparison *comparison, size_t from);
Sense sense_of_words(Comparison *comparison, const Sense *words, size_t count);
#define SENSE(comparison, ...)                                                                               \
    sense_of_words(comparison, (const Sense[]){__VA_ARGS__}, COUNT_OF(((const Sense[]){__VA_ARGS__})))

Sense text_sense(Comparison *comparison, const char *text);
Sense value_sense(Comparison *comparison, int side, const Type *type, int32_t value);
Sense type_sense(Comparison *comparison, int side, const Type *type);

// What happens for some of a subject's values.
typedef struct {
    ValueSet values;
    bool is_else;
    Sense result;
} Branch;

// The same however the values are cut, spelled and ordered.
Sense branches_sense(Comparison *comparison, int side, const Type *subject, const Branch *branches,
                     size_t count);

// The Sense kept in a map under an address, or 0.
Sense kept_sense(const Map *map, const void *address);
void keep_sense(Arena *arena, Map *map, const void *address, Sense sense);

// ---- sense/rules.c

Sense rule_sense(Comparison *comparison, int side, const Rule *rule);
Sense parameter_sense(Comparison *comparison, int side, const Rule *rule, size_t position);

// Of its parameters, and of the type that it holds or asks for.
Sense signature_sense(Comparison *comparison, int side, const Rule *rule);

// For each cell of a table.
const Sense *cell_senses(Comparison *comparison, int side, const Rule *rule);

// Fills in `parts` for two versions of a rule and the forms that they replaced.
void note_parts(Comparison *comparison, const Rule *const rule[2]);

// The form that it names as `base`, or NULL.
const Rule *base_form(const Rule *rule);

// ---- pair/

void pair_enums(Comparison *comparison);
void pair_rules_by_name(Comparison *comparison);
void pair_renamed_rules(Comparison *comparison);

// Where the earlier version has one of several results.
size_t earlier_result(const Comparison *comparison, int side, const Record *record, size_t position);

// Says that an earlier member, if it is only taken to be renamed, differs too much for that.
void doubt_rename(Comparison *comparison, const Enum *earlier, int32_t member);

bool names_agree(Name a, Name b);
bool same_words(const char *a, const char *b); // either may be NULL

// ---- difference.c

Difference *new_difference(Comparison *comparison, const char *kind, const Name *before, const Name *after,
                           const Preamble *preamble);

// Lists it, unless it has nothing to say.
void keep_difference(Comparison *comparison, Difference *difference);

// The result lasts until the next detail is added.
Detail *add_detail(Comparison *comparison, Difference *difference, Level level, const char *what,
                   const char *before, const char *after);
Detail *add_code(Comparison *comparison, Difference *difference, const char *what, const char *before,
                 const char *after);
void add_break(Comparison *comparison, Difference *difference, const char *format, ...) PRINTF_LIKE(3);

// ---- quote.c: source text on one line, without comments, and cut short if it is long

const char *quote_span(Arena *arena, Span span);
const char *quote_expr(Arena *arena, const Expr *expr); // NULL for NULL

bool same_source(Span a, Span b);

// "6", "7-9", "31+", "rifle, pistol".
const char *keys_text(Arena *arena, const Type *type, ValueSet values);
Naming name_value(Arena *arena, const Type *type, int32_t value);

// ---- code/chances.c

typedef struct {
    RollOdds odds;
    const char *text;
    bool unmodified; // something that is not known is added to it
} KnownRoll;

// NULL unless the value comes of dice whose chances are plain.
KnownRoll *known_roll(Comparison *comparison, int side, const Expr *expr);

// Likewise, but NULL too for a kept roll that an earlier test may have narrowed. Tests are noted in order.
KnownRoll *untested_roll(Comparison *comparison, int side, const Expr *expr);
void note_test(Comparison *comparison, int side, Expr *test);

// Of a test that compares such a roll with a constant; otherwise NULL.
Rational passing_chance(Comparison *comparison, int side, const Expr *test, bool *unmodified);

// ---- effects/

// Notes each `let`, each rule's users and each table's lookups.
void survey_version(Comparison *comparison, int side);
void find_reach(Comparison *comparison);
void compare_routes(Comparison *comparison);

// ---- Comparing one kind of thing

void compare_types(Comparison *comparison);
void compare_links(Comparison *comparison, Difference *difference, const ZoneMap *const map[2]);
void compare_rules(Comparison *comparison);
void compare_interface(Comparison *comparison, Difference *difference, bool same_sense);
void compare_code(Comparison *comparison, Difference *difference, const Rule *const rule[2]);
void compare_modifiers(Comparison *comparison, Difference *difference, const Rule *const rule[2]);
void compare_trigger_order(Comparison *comparison);

// The other version of a parameter, by name or else by place; SIZE_MAX if there is none.
size_t later_parameter(const Rule *const rule[2], size_t position);

// Says whether the two are proved to give the same for every lookup.
bool compare_tables(Comparison *comparison, Difference *difference, const Rule *const rule[2]);

// ---- wording.c

// Either text may be NULL.
void compare_words(Comparison *comparison, Difference *difference, const char *what, const char *before,
                   const char *after);
void compare_preambles(Comparison *comparison, Difference *difference, const Preamble *before,
                       const Preamble *after);

// Lets each `say` whose text is new stand in for one whose text has gone. It comes before their senses.
void pair_messages(Comparison *comparison, const Rule *const rule[2]);
void compare_wording(Comparison *comparison, Difference *difference);
Sense message_text_sense(Comparison *comparison, Message message);

#endif
