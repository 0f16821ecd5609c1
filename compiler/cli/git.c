// Running git, and turning paths on the disk into paths in a commit.
#include "cli/git.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"

extern char **environ;

// A question for `git cat-file` fits in a pipe, so it can be written before git starts.
enum { LONGEST_QUESTION = 4000, LONGEST_HEADING = 2 * LONGEST_QUESTION };

// Stops one byte past the longest source, which is enough to tell that it is too long.
static void drain(int from, Buffer *output) {
    char chunk[1 << 16];
    while (output->length <= LIMIT_SOURCE_BYTES + LONGEST_HEADING) {
        ssize_t count = read(from, chunk, sizeof chunk);
        if (count > 0) {
            buffer_bytes(output, chunk, (size_t)count);
        } else if (count == 0 || errno != EINTR) {
            return;
        }
    }
}

static int start_git(const char *const *arguments, int input, int output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    error = error ? error : posix_spawnp(child, "git", &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Returns 0, or an errno if git can't be run, or -1 if it fails. Its own messages go to standard error.
static int run_git(const char *const *arguments, const char *question, Buffer *output) {
    int ends[4] = {-1, -1, -1, -1};
    int error =
        pipe(ends) == 0 && pipe(ends + 2) == 0 && write(ends[1], question, strlen(question)) >= 0 ? 0 : errno;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        (void)fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    pid_t child = 0;
    error = error ? error : start_git(arguments, ends[0], ends[3], &child);
    close(ends[0]);
    close(ends[1]);
    close(ends[3]);
    if (!error) {
        drain(ends[2], output);
    }
    close(ends[2]);
    int status = 0;
    while (!error && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return error ? error : status != 0 && output->length <= LIMIT_SOURCE_BYTES ? -1 : 0;
}

static const char *without_line_end(Buffer *output) {
    output->length -= output->length && output->bytes[output->length - 1] == '\n';
    return arena_text(output->arena, buffer_text(output), output->length);
}

// Links are followed in as much of the path's folder as is on the disk: the rest may be only in the commit.
static const char *absolute_path(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *above = !slash ? "." : slash == path ? "/" : arena_text(arena, path, (size_t)(slash - path));
    const char *folder = path_resolve(arena, above);
    folder = folder ? folder : slash && slash != path ? absolute_path(arena, above) : above;
    if (strcmp(name, "..") == 0) {
        return path_folder(arena, folder);
    }
    return !*name || strcmp(name, ".") == 0 ? folder : path_join(arena, folder, name);
}

// NULL unless it is inside the folder.
static const char *path_below(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

int read_from_commit(void *data, Arena *arena, FileContents *file, const char **identity) {
    const Commit *commit = data;
    if (strlen(file->path) > LONGEST_QUESTION) {
        return ENAMETOOLONG;
    }
    const char *absolute = absolute_path(arena, file->path);
    const char *inside = path_below(absolute, commit->top);
    if (!inside) {
        return read_from_disk(NULL, arena, file, identity);
    }
    const char *question = arena_format(arena, "%s:%s\n", commit->id, inside);
    if (strlen(question) > LONGEST_QUESTION || strchr(inside, '\n')) {
        return ENAMETOOLONG;
    }
    Buffer answer = {.arena = arena};
    const char *arguments[] = {
        "git", "-C", commit->top, "cat-file", "--batch=%(objecttype)", "--follow-symlinks", NULL};
    if (run_git(arguments, question, &answer) != 0) {
        return EIO;
    }
    static const char FOUND[] = "blob\n";
    const char *text = buffer_text(&answer);
    if (strncmp(text, FOUND, strlen(FOUND)) == 0 && answer.length > strlen(FOUND)) {
        *file = (FileContents){file->path, text + strlen(FOUND), answer.length - strlen(FOUND) - 1};
        const char *resolved = path_resolve(arena, absolute);
        *identity = resolved ? resolved : absolute;
        return 0;
    }
    bool leads_outside = strncmp(text, "symlink ", strlen("symlink ")) == 0;
    if (leads_outside || (commit->installed && path_below(absolute, commit->installed))) {
        return read_from_disk(NULL, arena, file, identity);
    }
    return strncmp(text, "tree\n", strlen("tree\n")) == 0 ? EISDIR : ENOENT;
}

const char *git_find_commit(Arena *arena, const char *path, const char *revision, Commit *commit) {
    const char *folder = *path_folder(arena, path) ? path_folder(arena, path) : ".";
    Buffer top = {.arena = arena};
    int error =
        run_git((const char *[]){"git", "-C", folder, "rev-parse", "--show-toplevel", NULL}, "", &top);
    if (error > 0) {
        return arena_format(arena, "can't run git: %s", strerror(error));
    }
    commit->top = error ? NULL : path_resolve(arena, without_line_end(&top));
    if (!commit->top) {
        return arena_format(arena, "'%s' is not in a git work tree", path);
    }
    Buffer id = {.arena = arena};
    const char *peeled = arena_format(arena, "%s^{commit}", revision);
    if (*revision == '-' || *revision == '^' ||
        run_git((const char *[]){"git", "-C", folder, "rev-parse", "--verify", "--quiet", peeled, NULL}, "",
                &id) != 0) {
        return arena_format(arena, "git knows no commit '%s'", revision);
    }
    commit->id = without_line_end(&id);
    Commit strict = {commit->top, commit->id, NULL};
    const char *identity = NULL;
    if (read_from_commit(&strict, arena, &(FileContents){.path = path}, &identity) != 0) {
        return arena_format(arena, "the commit '%s' has no file '%s'", revision, path);
    }
    return NULL;
}
