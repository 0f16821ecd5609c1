// houserule new
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "base/decode.h"
#include "cli/new_file.h"
#include "import/import.h"
#include "import/starter.h"
#include "syntax/format.h"

static const Flag USE = {"use", 0, "PACK", "start a variant of PACK: an installed pack, or a file"};

// The new file is checked before it exists.
static int read_with_draft(void *data, Arena *arena, FileContents *file, const char **identity) {
    const FileContents *draft = data;
    if (strcmp(file->path, draft->path) != 0) {
        return read_from_disk(NULL, arena, file, identity);
    }
    *file = *draft;
    *identity = draft->path;
    return 0;
}

static const char *packs_at_hand(Arena *arena, TextList folders) {
    Buffer list = {.arena = arena};
    EACH (folder, folders) {
        TextList names = list_packs(arena, *folder);
        EACH (name, names) {
            buffer_format(&list, "%s%s", list.length ? ", " : "; --use takes a file, or one of ", *name);
        }
    }
    return buffer_text(&list);
}

static const Model *check_base(Call *call, const Starter *starter) {
    Buffer text = {.arena = call->arena};
    write_starter(&text, starter, NULL);
    FileContents draft = {starter->path, buffer_text(&text), text.length};
    CheckRequest request = call_request(call, starter->path);
    request.load.reader = (Reader){read_with_draft, &draft};
    Context *context = call_context(call);
    const Model *base = check_pack(context, &request);
    if (!base) {
        print_diagnostics(call, context);
        print_error(call, "no variant of '%s' was started%s", starter->used,
                    packs_at_hand(call->arena, request.load.folders));
    }
    return base;
}

// `use` looks beside the new file, so a file that the call names from here is named from there.
static const char *used_from(Arena *arena, const char *used, const char *folder) {
    const char *file = path_has_ending(used, ".rules") ? used : arena_format(arena, "%s.rules", used);
    const char *to = *folder && *used != '/' ? path_resolve(arena, file) : NULL;
    const char *from = to ? path_resolve(arena, folder) : NULL;
    if (!from) {
        return used;
    }
    from = path_join(arena, from, "");
    size_t shared = 0;
    for (size_t at = 0; from[at] && from[at] == to[at]; at++) {
        shared = from[at] == '/' ? at + 1 : shared;
    }
    Buffer path = {.arena = arena};
    for (const char *at = from + shared; *at; at++) {
        buffer_add(&path, *at == '/' ? "../" : "");
    }
    buffer_add(&path, to + shared);
    return buffer_text(&path);
}

// "night_rules" is titled "Night rules".
static const char *title_of(Arena *arena, const char *stem) {
    char *title = decode_text(arena, stem, strlen(stem)).text;
    for (char *at = strchr(title, '_'); at; at = strchr(at, '_')) {
        *at = ' ';
    }
    *title = (char)toupper((unsigned char)*title);
    return title;
}

static Status run_new(Call *call) {
    Arena *arena = call->arena;
    if (call->operands.count != 1) {
        return wrong_call(call, "give the new pack one name, such as my_rules");
    }
    const char *given = call->operands.items[0];
    const char *path = path_has_ending(given, ".rules") ? given : arena_format(arena, "%s.rules", given);
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *title = title_of(arena, arena_text(arena, file, strlen(file) - strlen(".rules")));
    Starter starter = {path, import_name(arena, title, NULL), title, flag_value(call, &USE)};
    if (!starter.name) {
        return wrong_call(call, "a pack's name needs a letter or a digit, as in my_rules");
    }
    const Model *base = NULL;
    if (starter.used && access(path, F_OK) != 0) {
        starter.used = used_from(arena, starter.used, path_folder(arena, path));
        base = check_base(call, &starter);
        if (!base) {
            return STATUS_TROUBLE;
        }
    }
    Buffer draft = {.arena = arena};
    write_starter(&draft, &starter, base);
    const char *text = format_text(call_context(call), buffer_text(&draft));
    text = text ? text : buffer_text(&draft);
    Status status = write_new_file(call, &(FileContents){path, text, strlen(text)});
    if (status == STATUS_FINE) {
        print_text(call, "Started %s. Open it in a text editor, and try it with 'houserule test'.\n", path);
    }
    return status;
}

const Command new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "Start a commented pack, or a variant of one",
    .description = "Writes NAME.rules, and never overwrites a file.",
    .example = "houserule new my_rules\nhouserule new our_table --use skirmish/optional",
    .flags = (const Flag *const[]){&USE, &FLAG_INCLUDE, NULL},
    .run = run_new,
};
