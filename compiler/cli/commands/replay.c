// houserule replay
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "cli/remarks.h"
#include "play/referee.h"
#include "play/replay.h"

enum { LONGEST_GAME = 1024 * 1024 * 1024 };

static const Flag FLAG_RULES = {"rules", 0, "FILE",
                                "check against these rules, and not those that the game names"};

static void hear(void *data, const Remark *remark) {
    print_remark(data, remark);
}

// A game file may come from anyone, so the paths in it must not lead to a device or a pipe.
static int read_plain_file(void *data, Arena *arena, FileContents *file, const char **identity) {
    struct stat status;
    bool is_plain = strcmp(file->path, "-") != 0 && stat(file->path, &status) == 0 && S_ISREG(status.st_mode);
    return is_plain ? read_from_disk(data, arena, file, identity) : ENOENT;
}

static const char *beside_game(const Call *call, const char *path) {
    const char *joined = path_join(call->arena, path_folder(call->arena, call->operands.items[0]), path);
    return path_resolve(call->arena, joined) ? joined : path;
}

// Whatever is wrong with them is not shown: a game is printed all the same.
static Model *find_own_rules(Call *call, const Heading *heading) {
    CheckRequest request = call_request(call, beside_game(call, heading->file));
    TextList folders = {0};
    EACH (folder, heading->folders) {
        PUSH(call->arena, folders, beside_game(call, *folder));
    }
    EACH (folder, request.load.folders) {
        PUSH(call->arena, folders, *folder);
    }
    request.load.folders = folders;
    request.load.with = (TextList){0};
    EACH (variant, heading->with) {
        PUSH(call->arena, request.load.with, beside_game(call, *variant));
    }
    request.load.reader.read = read_plain_file;
    return check_pack(call_context(call), &request);
}

// NULL with a message.
static const char *find_viewer(const Call *call, const GameSurvey *survey) {
    const char *name = flag_value(call, &FLAG_AS);
    Buffer sides = {.arena = call->arena};
    for (size_t index = 0; name && index < survey->sides.count; index++) {
        const char *side = survey->sides.items[index];
        if (same_name(call->arena, name, side)) {
            return side;
        }
        buffer_format(&sides, "%s, ", side);
    }
    if (!name || same_name(call->arena, name, "referee") || strcmp(name, REFEREE) == 0) {
        return REFEREE;
    }
    wrong_call(call, "this game has no side %s: give %s%sreferee", quoted(call->arena, name),
               buffer_text(&sides), sides.length ? "or " : "");
    return NULL;
}

static void note(Printer *printer, const char *kind, const char *text) {
    print_remark(printer, &(Remark){.told = {.kind = kind, .text = text}});
}

// All but the damage is for the referee: even that there is something to say may be a secret.
static Status sum_up(Printer *printer, const Replay *replay, const char *viewer, bool has_rules) {
    const Call *call = printer->call;
    bool for_side = strcmp(viewer, REFEREE) != 0;
    if (replay->reader.damage) {
        note(printer, "error", damage_text(call->arena, call->operands.items[0], &replay->reader, for_side));
        return STATUS_TROUBLE;
    }
    if (for_side) {
        return STATUS_FINE;
    }
    if (replay->reader.cut) {
        note(printer, "note", "The last entry was cut off, and is left out.");
    }
    if (replay->waiting) {
        note(printer, "waiting", arena_format(call->arena, "%s is waiting for a reply.", replay->waiting));
    }
    if (replay->taken_on_trust > 0) {
        note(printer, "note",
             has_rules
                 ? "The rules have changed, so what was played before that is printed as it was recorded."
                 : "The rules can't be found or read, so the game is printed as it was recorded; --rules "
                   "names them.");
    }
    return STATUS_FINE;
}

static Status run_replay(Call *call) {
    if (call->operands.count != 1) {
        return wrong_call(call, "name one game file");
    }
    if (has_flag(call, &FLAG_WITH) && !has_flag(call, &FLAG_RULES)) {
        return wrong_call(call, "--with needs --rules, to say what it is stacked on");
    }
    FileContents game = {.path = call->operands.items[0]};
    int error = file_read(call->arena, &game, LONGEST_GAME);
    if (error || game.length > LONGEST_GAME) {
        return print_error(call, "can't read '%s': %s [%s]", game.path,
                           error ? strerror(error) : "it is larger than 1 GiB", error ? "file" : "limit");
    }
    GameSurvey survey = survey_game(call->arena, game.bytes, game.length);
    const char *viewer = survey.started ? find_viewer(call, &survey) : REFEREE;
    Status status = viewer ? STATUS_FINE : STATUS_TROUBLE;
    Model *model = NULL;
    if (viewer && has_flag(call, &FLAG_RULES)) {
        model = compile_pack(call, flag_value(call, &FLAG_RULES), &status);
    } else if (viewer && survey.started) {
        model = find_own_rules(call, &survey.heading);
    }
    if (status != STATUS_FINE) {
        return status;
    }
    const Program *program = model ? lower_model(call->arena, model, REFEREE_EXTRAS) : NULL;
    Printer printer = {.call = call};
    Replay replay =
        replay_game(call->arena, game.bytes, game.length, program, viewer, (Listener){hear, &printer});
    status = survey.started || replay.reader.damage
                 ? sum_up(&printer, &replay, viewer, program != NULL)
                 : print_error(call, "'%s' holds no game yet [game]", game.path);
    printer_end(&printer);
    return status;
}

const Command replay_command = {
    .name = "replay",
    .operands = "GAME",
    .summary = "Check and print a saved game",
    .description = "The game is played again under its rules, if they are at hand and have not changed.\n"
                   "It is printed in full either way.",
    .example = "houserule replay tuesday.game\n"
               "houserule replay tuesday.game --as blue",
    .flags = (const Flag *const[]){&FLAG_AS, &FLAG_RULES, &FLAG_INCLUDE, &FLAG_WITH, NULL},
    .formats = (const char *const[]){"text", "json", NULL},
    .run = run_replay,
};
