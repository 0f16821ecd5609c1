// Stands in for libFuzzer: gives a target each file that is named, once. It needs no special compiler.
#include <stdio.h>

#include "fuzz/fuzz.h"

int main(int count, char **paths) {
    PROMISE(count > 1);
    for (int index = 1; index < count; index++) {
        Arena *arena = arena_new();
        FileContents file = {.path = paths[index]};
        PROMISE(file_read(arena, &file, LIMIT_SOURCE_BYTES) == 0);
        (void)fprintf(stderr, "%s\n", file.path);
        LLVMFuzzerTestOneInput((const uint8_t *)file.bytes, file.length);
        arena_free(arena);
    }
    return 0;
}
