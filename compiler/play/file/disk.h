// A game file on disk: locked while it is played, and only ever added to.
#ifndef PLAY_FILE_DISK_H
#define PLAY_FILE_DISK_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

typedef struct {
    const char *path;
    const char *bytes; // as it was when it was opened
    size_t length;
    int descriptor;
    bool created; // and nothing has been written yet
} GameFile;

// Makes the file, for its owner alone, if there is none. Returns 0 or an errno: EAGAIN if it is being played,
// and EINVAL if it is not a plain file.
int game_file_open(GameFile *file, const char *path);

// Puts bytes after the first `kept`, which are all of the file but an entry that was cut off, and returns
// once they are on the disk. After a failure, whose errno it returns, the file holds just what was kept.
int game_file_append(GameFile *file, size_t kept, const char *bytes, size_t length);

// A file that was made and never written is removed.
void game_file_close(GameFile *file);

// The way to `path` from the folder of a game file, so that the two can be moved together. A path that leads
// nowhere stays as it is.
const char *path_from_game(Arena *arena, const char *game, const char *path);

#endif
