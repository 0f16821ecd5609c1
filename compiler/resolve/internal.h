// What the files of resolve/ share.
#ifndef RESOLVE_INTERNAL_H
#define RESOLVE_INTERNAL_H

#include "resolve/resolve.h"

// Gives a name its meaning. NULL, with an error, if it has one already.
Entry *declare_name(Resolution *resolution, NameSpace space, Name name, Declared origin);

// What `replace`, `remove`, `amend` or `extend` names. NULL, with an error, unless the pack may change it.
Entry *find_to_change(Resolution *resolution, NameSpace space, Name name, Declared change);

// "name" within packs that know each other, otherwise "clash".
const char *code_for_twice(const Pack *later, const Pack *earlier);

// Declares every enum, map and type, and applies every `extend`.
void resolve_types(Resolution *resolution, const Stack *stack);

void map_declare(Resolution *resolution, Enum *zones);
void map_add_links(Resolution *resolution, ZoneMap *map, DeclaredList parts);

void phases_add(Resolution *resolution, Declared origin);

// The declarations that `turns` and `phases` stand for. NULL, with an error, if one comes without the other.
const Tree *expand_turns(Resolution *resolution);

#endif
