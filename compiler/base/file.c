// Files and paths, on POSIX.
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"

int file_read(Arena *arena, FileContents *file, size_t most) {
    bool is_input = strcmp(file->path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(file->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    Buffer contents = {.arena = arena};
    int error = 0;
    while (contents.length <= most && !error) {
        char piece[65536];
        size_t wanted = most + 1 - contents.length;
        ssize_t got = read(descriptor, piece, wanted < sizeof piece ? wanted : sizeof piece);
        if (got == 0) {
            break;
        }
        if (got > 0) {
            buffer_bytes(&contents, piece, (size_t)got);
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (!is_input) {
        close(descriptor);
    }
    file->bytes = buffer_text(&contents);
    file->length = contents.length;
    return error;
}

static int write_and_close(int descriptor, const FileContents *file) {
    int error = 0;
    for (size_t done = 0; done < file->length && !error;) {
        ssize_t written = write(descriptor, file->bytes + done, file->length - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

typedef struct {
    const char *target;
    const char *draft; // NULL once moved in, or if written directly
} Replacement;

static int write_draft(Arena *arena, const FileContents *file, Replacement *replacement) {
    struct stat status;
    bool exists = stat(file->path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        int device = open(file->path, O_WRONLY | O_CLOEXEC);
        return device < 0 ? errno : write_and_close(device, file);
    }
    if (exists && access(file->path, W_OK) != 0) {
        return errno;
    }
    const char *resolved = exists ? path_resolve(arena, file->path) : NULL;
    replacement->target = resolved ? resolved : file->path;
    for (unsigned attempt = 0;; attempt++) {
        const char *name = arena_format(arena, ".houserule-%ld-%u", (long)getpid(), attempt);
        const char *draft = path_join(arena, path_folder(arena, replacement->target), name);
        int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            replacement->draft = draft;
            if (exists) {
                (void)fchmod(descriptor, status.st_mode & 07777); // some file systems have no modes
            }
            return write_and_close(descriptor, file);
        }
        if (errno != EEXIST) {
            return errno;
        }
    }
}

int files_replace(Arena *arena, const FileContents *files, size_t count, const char **failed) {
    Replacement *replacements = NEW_ARRAY(arena, Replacement, count);
    int error = 0;
    for (size_t i = 0; i < count && !error; i++) {
        *failed = files[i].path;
        error = write_draft(arena, &files[i], &replacements[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!replacements[i].draft) {
            continue;
        }
        if (!error && rename(replacements[i].draft, replacements[i].target) != 0) {
            *failed = files[i].path;
            error = errno;
        }
        if (error) {
            unlink(replacements[i].draft);
        }
    }
    return error;
}

int folder_make(Arena *arena, const char *path) {
    size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if ((end == length || path[end] == '/') && mkdir(arena_text(arena, path, end), 0777) != 0 &&
            errno != EEXIST) {
            return errno;
        }
    }
    return 0;
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? "" : slash == path ? "/" : arena_text(arena, path, (size_t)(slash - path));
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (!*folder || *name == '/') {
        return name;
    }
    return arena_format(arena, "%s%s%s", folder, path_has_ending(folder, "/") ? "" : "/", name);
}

bool path_has_ending(const char *path, const char *ending) {
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

const char *path_resolve(Arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? arena_text(arena, resolved, strlen(resolved)) : NULL;
    free(resolved);
    return copy;
}
