// Writing to the terminal and to files.
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"

void print_buffer(const Buffer *buffer) {
    if (buffer->length) {
        (void)fwrite(buffer->bytes, 1, buffer->length, stdout);
    }
}

void print_text(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs(text_printable(call->arena, arena_vformat(call->arena, format, arguments)), stdout);
    va_end(arguments);
}

Status print_error(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_clip(call->arena, arena_vformat(call->arena, format, arguments), 1000);
    va_end(arguments);
    (void)fflush(stdout);
    (void)fprintf(stderr, "houserule: %s %s\n", call->color_errors ? "\033[1;31merror:\033[0m" : "error:",
                  text_printable(call->arena, message));
    return STATUS_TROUBLE;
}

static void dump_json(json_t *value, size_t flags) {
    Buffer out = {.arena = arena_new()};
    (void)json_dump_callback(value, buffer_printable_json, &out, flags);
    buffer_char(&out, '\n');
    print_buffer(&out);
    arena_free(out.arena);
    json_decref(value);
}

void print_json(json_t *value) {
    dump_json(value, JSON_INDENT(2));
}

void print_json_line(json_t *value) {
    dump_json(value, 0);
}

json_t *json_text(Arena *arena, const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_string(text_printable(arena, text));
}

Status write_files(const Call *call, const FileContents *files, size_t count) {
    if (count == 1 && strcmp(files->path, "-") == 0) {
        (void)fwrite(files->bytes, 1, files->length, stdout);
        return STATUS_FINE;
    }
    const char *failed = NULL;
    int error = files_replace(call->arena, files, count, &failed);
    return error ? print_error(call, "can't write '%s': %s", failed, strerror(error)) : STATUS_FINE;
}

Status write_products(const Call *call, const Model *model, const FileContents *files, size_t count) {
    for (const FileContents *file = files; file < files + count; file++) {
        const char *place = path_resolve(call->arena, file->path);
        for (size_t index = 0; place && index < model->packs.count; index++) {
            const Pack *pack = model->packs.items[index];
            const char *source = pack->from_file ? path_resolve(call->arena, pack->source->path) : NULL;
            if (source && strcmp(source, place) == 0) {
                return print_error(
                    call, "'%s' holds the rules, and would be lost; name another file to write", file->path);
            }
        }
    }
    return write_files(call, files, count);
}

Status read_file(const Call *call, FileContents *file) {
    int error = file_read(call->arena, file, LIMIT_SOURCE_BYTES);
    return error ? print_error(call, "can't read '%s': %s", file->path, strerror(error)) : STATUS_FINE;
}
