// Claiming a file's name before writing it, so that nothing is ever overwritten.
#include "cli/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Status write_new_file(const Call *call, const FileContents *file) {
    struct stat status;
    if (strcmp(file->path, "-") == 0 ||
        (stat(file->path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)))) {
        return write_files(call, file, 1);
    }
    int descriptor = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return errno == EEXIST
                   ? print_error(call, "'%s' already exists, and is left as it is; choose another name",
                                 file->path)
                   : print_error(call, "can't write '%s': %s", file->path, strerror(errno));
    }
    close(descriptor);
    Status written = write_files(call, file, 1);
    if (written != STATUS_FINE) {
        unlink(file->path);
    }
    return written;
}
