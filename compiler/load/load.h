// Finding and parsing a pack and all the packs that it uses.
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "base/file.h"
#include "base/limits.h"
#include "syntax/tree.h"

typedef struct Pack {
    Name name;
    const char *title, *version, *author; // each may be NULL
    Preamble preamble;
    const Source *source;
    const Tree *tree;
    bool from_file; // and not from standard input or made up
    bool is_own;    // its examples and pins count: it was asked for, not just used
    size_t index;
    uint8_t used[LIMIT_PACKS / 8 + 1]; // a bit for each pack that it uses, however indirectly
} Pack;
typedef LIST(Pack *) PackList;

// Where files come from, if not from the disk: a commit, or a test's memory.
typedef struct {
    // Fills in `file` from its path, and gives it an identity that is the same for every path to that file.
    // Returns 0 or an errno, ENOENT if there is none.
    int (*read)(void *data, Arena *arena, FileContents *file, const char **identity);
    void *data;
} Reader;

typedef struct {
    const char *path;   // "-" is standard input; NULL is a pack with nothing in it
    TextList with;      // variants, each as if it used `path`: a file, or else looked for like a `use`
    TextList folders;   // where `use` looks after the using file's own folder: -I, then the installed packs
    bool keep_examples; // `path` stays an own pack under `with` variants, which may otherwise outdate its
                        // examples
    Reader reader;
} LoadRequest;

typedef struct {
    PackList packs; // each after those that it uses
    Pack *main;
} Stack;

// False if a pack is missing, so that checking could only give false errors.
bool load_stack(Context *context, const LoadRequest *request, Stack *stack);

// The Reader that is used when none is given.
int read_from_disk(void *data, Arena *arena, FileContents *file, const char **identity);

// The name that `use` would need for each pack in a folder and the folders below it.
TextList list_packs(Arena *arena, const char *folder);

static inline bool pack_uses(const Pack *user, const Pack *used) {
    return (user->used[used->index / 8] >> used->index % 8 & 1) != 0;
}

#endif
