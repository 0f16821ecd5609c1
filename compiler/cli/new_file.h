// Writing a file that must not be there yet.
#ifndef CLI_NEW_FILE_H
#define CLI_NEW_FILE_H

#include "cli/command.h"

// As write_files, but it refuses to replace a file.
Status write_new_file(const Call *call, const FileContents *file);

#endif
