// Reading files, and writing them so that a failure leaves what was there.
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct {
    const char *path;
    const char *bytes;
    size_t length;
} FileContents;

// Reads `file->path` ("-" is standard input), but no more than one byte past `most`, so the caller can tell
// that it is too long. Returns 0 or an errno.
int file_read(Arena *arena, FileContents *file, size_t most);

// Writes every file beside its place first, then moves them all in. Returns 0, or an errno with the path at
// fault in `failed`. A link is followed, permissions are kept, and a device or pipe is written directly.
int files_replace(Arena *arena, const FileContents *files, size_t count, const char **failed);

// Makes the folder and those above it. Returns 0 or an errno.
int folder_make(Arena *arena, const char *path);

// "" for a bare file name.
const char *path_folder(Arena *arena, const char *path);
const char *path_join(Arena *arena, const char *folder, const char *name);

// Ignores ASCII case.
bool path_has_ending(const char *path, const char *ending);

// Absolute, with links followed. NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);

#endif
