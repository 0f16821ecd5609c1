// Making one pack of a stack: every name has one meaning, and `replace`, `remove` and `extend` are applied.
#ifndef RESOLVE_RESOLVE_H
#define RESOLVE_RESOLVE_H

#include "resolve/enums.h"

// The separate name spaces. Actions take in procedures.
typedef enum {
    SPACE_VALUES,
    SPACE_ACTIONS,
    SPACE_TRIGGERS,
    SPACE_QUESTIONS,
    SPACE_TYPES,
    SPACE_COUNT
} NameSpace;

// A declaration with the pack that it stands in.
typedef struct {
    const Declaration *declaration;
    const Pack *pack;
} Declared;
typedef LIST(Declared) DeclaredList;

// One form of a rule: as declared, or as a `replace` left it.
typedef struct Form {
    Declared origin;
    struct Form *earlier; // the form that it put aside
    struct Form *base;    // the latest that its pack could see, which differs where two packs clash
    DeclaredList amendments;
    bool built_in;
} Form;

// A change that no later pack has built on.
typedef struct {
    Declared origin;
    bool whole; // it is, or rests on, more than an amendment
} OpenChange;

// What a name means.
typedef struct {
    Name name;
    Declared first;
    Form *form;
    Declared removal; // has a declaration once it is removed
    bool broken;      // an error has been reported, and its uses need no more
    LIST(OpenChange) changes;
    Enum *enumeration; // in SPACE_TYPES, unless it is a `type`
    void *checked;     // the checker's
} Entry;

typedef struct {
    Context *context;
    SymbolMap spaces[SPACE_COUNT];
    LIST(Entry *) rules; // in order; with top-level requires and the own packs' examples, which have no name
    LIST(Entry *) types;
    EnumList enums;
    ZoneMapList maps;
    Enum *sides, *phases;
    Declared turns;
    Map excused; // the words at syntax errors: any may be a name that failed to be declared
} Resolution;

Resolution *resolve_stack(Context *context, const Stack *stack);

// NULL if there is none. A removed one is still found.
Entry *resolution_find(const Resolution *resolution, NameSpace space, const Symbol *symbol);

// Makes an enum and adds it to the resolution's.
Enum *enum_new(Resolution *resolution, EnumKind kind, Name name, const Pack *pack);

// Reports a member that is there already, or one too many, and says whether it was added.
bool enum_add(Context *context, Enum *enumeration, MemberSyntax member, const Pack *pack);

// A name that the compiler supplies, placed at what gave rise to it.
Name made_up_name(Context *context, const char *text, Span span);

// The keyword: "table", "def", …
const char *declaration_word(DeclarationKind kind);

#endif
