// Locking, mapping and appending, on POSIX.
#include "play/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/file.h"

static int lock_and_map(GameFile *file) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(file->descriptor, F_SETLK, &lock) != 0 && (errno == EACCES || errno == EAGAIN)) {
        return EAGAIN;
    }
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) {
        return errno;
    }
    if (!S_ISREG(status.st_mode)) {
        return EINVAL;
    }
    // Whoever held the lock a moment ago may have removed the file.
    if (status.st_nlink == 0) {
        return EAGAIN;
    }
    if (status.st_size > 0) {
        // Mapped, so that only the parts that are read cost anything.
        void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file->descriptor, 0);
        if (bytes == MAP_FAILED) {
            return errno;
        }
        file->bytes = bytes;
        file->length = (size_t)status.st_size;
    }
    return 0;
}

int game_file_open(GameFile *file, const char *path) {
    int flags = O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
    *file = (GameFile){.path = path, .bytes = "", .descriptor = open(path, flags)};
    bool absent = file->descriptor < 0 && errno == ENOENT;
    if (absent) {
        file->descriptor = open(path, flags | O_CREAT, 0600);
    }
    if (file->descriptor < 0) {
        return errno;
    }
    // With a standard stream closed, the file could take its number and be printed into.
    if (file->descriptor <= STDERR_FILENO) {
        int low = file->descriptor;
        file->descriptor = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(low);
    }
    int error = lock_and_map(file);
    file->created = absent && !error && file->length == 0;
    if (error) {
        game_file_close(file);
    }
    return error;
}

// A new file's name is safe only once its folder is. Some file systems can't do this, and need not.
static void sync_folder(const char *path) {
    Arena *arena = arena_new();
    int folder = open(path_join(arena, path_folder(arena, path), "."), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
    arena_free(arena);
}

static int write_at(int descriptor, size_t offset, const char *bytes, size_t length) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return errno;
    }
    // Something else has removed, replaced or shortened it, and what is added now would be lost.
    if (status.st_nlink == 0 || status.st_size < (off_t)offset) {
        return ESTALE;
    }
    if (status.st_size > (off_t)offset && ftruncate(descriptor, (off_t)offset) != 0) {
        return errno;
    }
    int error = 0;
    for (size_t done = 0; done < length && !error;) {
        ssize_t written = pwrite(descriptor, bytes + done, length - done, (off_t)(offset + done));
        done += written > 0 ? (size_t)written : 0;
        error = written < 0 && errno != EINTR ? errno : 0;
    }
    if (!error && fsync(descriptor) != 0) {
        error = errno;
    }
    // If this fails as well, what is left reads as an entry that was cut off.
    return error && ftruncate(descriptor, (off_t)offset) != 0 ? errno : error;
}

int game_file_append(GameFile *file, size_t kept, const char *bytes, size_t length) {
    int error = write_at(file->descriptor, kept, bytes, length);
    if (!error && file->created) {
        sync_folder(file->path);
        file->created = false;
    }
    return error;
}

void game_file_close(GameFile *file) {
    if (file->created) {
        unlink(file->path);
    }
    if (file->length > 0) {
        munmap((void *)file->bytes, file->length);
    }
    close(file->descriptor);
}

const char *path_from_game(Arena *arena, const char *game, const char *path) {
    const char *from = path_resolve(arena, path_join(arena, path_folder(arena, game), "."));
    const char *to = path_resolve(arena, path);
    if (!from || !to) {
        return path;
    }
    from = path_join(arena, from, "");
    to = path_join(arena, to, "");
    size_t shared = 0;
    for (size_t at = 0; from[at] && from[at] == to[at]; at++) {
        shared = from[at] == '/' ? at + 1 : shared;
    }
    Buffer way = {.arena = arena};
    for (const char *at = from + shared; *at; at++) {
        buffer_add(&way, *at == '/' ? "../" : "");
    }
    buffer_add(&way, to + shared);
    return way.length ? arena_text(arena, way.bytes, way.length - 1) : ".";
}
