// The files that `build` writes.
#include "emit/c_pack.h"

#include <string.h>

#include "emit/c_text.h"

// runtime/runtime.mk makes these from the runtime's sources.
extern const unsigned char RUNTIME_SOURCE[], RUNTIME_HEADER[];

static void add_file(Arena *arena, FileList *files, const char *folder, const char *name, const char *text) {
    PUSH(arena, *files, (FileContents){path_join(arena, folder, name), text, strlen(text)});
}

// Room that is never written costs nothing, whereas growing leaves each smaller copy behind in the arena.
static Buffer roomy_buffer(Arena *arena, size_t likely) {
    return (Buffer){.arena = arena, .bytes = arena_alloc(arena, likely + 1, 1), .capacity = likely + 1};
}

static bool has_usable_name(const Emitter *emitter) {
    static const char *const TAKEN[] = {"hr", "houserule", "stdbool", "stddef", "stdint"};
    const Model *model = emitter->program->model;
    for (size_t index = 0; index < COUNT_OF(TAKEN); index++) {
        if (strcmp(emitter->prefix, TAKEN[index]) == 0) {
            add_note(model->context,
                     report_error(model->context, "collision", model->main->name.span,
                                  "in C, the name '%s' is taken by the runtime", model->main->name.text),
                     "give the pack another name");
            return false;
        }
    }
    return true;
}

FileList emit_c_pack(Arena *arena, const Model *model, const char *folder) {
    FileList files = {0};
    Emitter emitter = {.arena = arena, .lasting = arena, .program = lower_model(arena, model, 0)};
    if (!emitter.program) {
        return files;
    }
    const char *name = emitter.program->pack.name;
    emitter.prefix = c_word(arena, name);
    emitter.upper_prefix = c_upper(arena, emitter.prefix);
    if (!has_usable_name(&emitter)) {
        return files;
    }
    const Program *program = emitter.program;
    Buffer source = roomy_buffer(arena, 100 * (program->instruction_count + program->arrays.count));
    Buffer header = roomy_buffer(arena, 600 * model->rules.count);
    name_arrays(&emitter);
    write_c_header(&emitter, &header);
    if (!emitter.collided) {
        write_c_source(&emitter, &source);
        add_file(arena, &files, folder, arena_format(arena, "%s.c", name), buffer_text(&source));
        add_file(arena, &files, folder, arena_format(arena, "%s.h", name), buffer_text(&header));
    }
    return files;
}

void emit_c_runtime(Arena *arena, const char *folder, FileList *files) {
    add_file(arena, files, folder, "houserule.c", (const char *)RUNTIME_SOURCE);
    add_file(arena, files, folder, "houserule.h", (const char *)RUNTIME_HEADER);
}

static void add_make_path(Buffer *out, const char *path) {
    for (; *path; path++) {
        if (*path == '$') {
            buffer_char(out, '$');
        } else if (strchr(" \t#:", *path)) {
            buffer_char(out, '\\');
        }
        buffer_char(out, *path);
    }
}

FileContents emit_dependencies(Arena *arena, const Model *model, FileList files, const char *path) {
    Buffer rule = {.arena = arena};
    Buffer sources = {.arena = arena};
    EACH (file, files) {
        buffer_add(&rule, rule.length ? " " : "");
        add_make_path(&rule, file->path);
    }
    buffer_char(&rule, ':');
    EACH (pack, model->packs) {
        if ((*pack)->from_file) {
            buffer_add(&rule, " \\\n  ");
            add_make_path(&rule, (*pack)->source->path);
            // With a rule of its own, a source that has gone does not stop Make.
            buffer_char(&sources, '\n');
            add_make_path(&sources, (*pack)->source->path);
            buffer_add(&sources, ":\n");
        }
    }
    buffer_format(&rule, "\n%s", buffer_text(&sources));
    const char *text = buffer_text(&rule);
    return (FileContents){path, text, rule.length};
}
