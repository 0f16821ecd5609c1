// houserule diff
#include <stdlib.h>
#include <string.h>

#include "cli/git.h"
#include "cli/watch.h"
#include "diff/format.h"

static const Flag FLAG_GIT = {"git", 0, "REV", "compare the file in this commit with the work tree"};
static const Flag FLAG_NO_ODDS = {"no-odds", 0, NULL, "do not answer the questions"};
static const Flag FLAG_FAIL_ON = {"fail-on", 0, "LEVEL",
                                  "give status 1 for: wording, play (the default) or breaking"};
static const Flag FLAG_ALL = {"all", 0, NULL, "list every cell, route and move, however many"};

// What git gives a diff driver. A rename adds the new path and a note.
enum {
    GIT_PATH,
    GIT_OLD_FILE,
    GIT_OLD_ID,
    GIT_OLD_MODE,
    GIT_NEW_FILE,
    GIT_NEW_ID,
    GIT_NEW_MODE,
    GIT_NEW_PATH
};
enum { GIT_OPERANDS = 7, GIT_RENAME_OPERANDS = 9 };

typedef struct {
    const Model *model[2];
    const char *source[2];
} Versions;

// One file that stands in the place of another, among packs that come from the disk or a commit.
typedef struct {
    FileContents file;
    Reader others;
} StandIn;

static int read_stand_in(void *data, Arena *arena, FileContents *file, const char **identity) {
    const StandIn *stand_in = data;
    if (strcmp(file->path, stand_in->file.path) != 0) {
        return stand_in->others.read(stand_in->others.data, arena, file, identity);
    }
    *file = stand_in->file;
    *identity = file->path;
    return 0;
}

// Reads `contents` once, to be taken for `path` as often as it is asked for.
static StandIn *stand_in_for(Call *call, CheckRequest *request, const char *contents) {
    StandIn *stand_in = NEW(call->arena, StandIn);
    *stand_in = (StandIn){{.path = contents}, {read_from_disk, NULL}};
    if (read_file(call, &stand_in->file) != STATUS_FINE) {
        return NULL;
    }
    stand_in->file.path = request->load.path;
    request->load.reader = (Reader){read_stand_in, stand_in};
    return stand_in;
}

static Commit *commit_for(const Call *call, const CheckRequest *request) {
    Commit *commit = NEW(call->arena, Commit);
    bool has_installed = request->load.folders.count > flag_values(call, &FLAG_INCLUDE).count;
    commit->installed = has_installed ? LAST(request->load.folders) : NULL;
    return commit;
}

// A setting need suit only one version: it may be for an option that the other has yet to gain.
static bool compile_both(Call *call, CheckRequest request[2], Versions *versions) {
    Status status = STATUS_FINE;
    TextList *unknown = NEW_ARRAY(call->arena, TextList, 2);
    for (int side = BEFORE; side <= AFTER; side++) {
        request[side].other_settings = &unknown[side];
        versions->model[side] = compile_request(call, &request[side], &status);
        if (!versions->model[side] && side == BEFORE && has_flag(call, &FLAG_GIT)) {
            print_error(call, "that is in the commit '%s'", flag_value(call, &FLAG_GIT));
        }
        if (!versions->model[side] && strcmp(request[BEFORE].load.path, request[AFTER].load.path) == 0) {
            return false;
        }
    }
    EACH (setting, unknown[AFTER]) {
        bool suits_earlier = request[BEFORE].settings.count > 0;
        EACH (other, unknown[BEFORE]) {
            suits_earlier &= *other != *setting;
        }
        if (!suits_earlier) {
            print_error(call, "--set %s: neither version has such an option or state", *setting);
            return false;
        }
    }
    return versions->model[BEFORE] && versions->model[AFTER];
}

static const char *with_flags(const Call *call, const char *path) {
    Buffer out = {.arena = call->arena};
    buffer_add(&out, path);
    EACH (given, call->flags) {
        if (given->flag == &FLAG_WITH || given->flag == &FLAG_SET) {
            buffer_format(&out, " --%s %s", given->flag->name, given->value);
        }
    }
    return buffer_text(&out);
}

static bool load_versions(Call *call, Versions *versions) {
    const char *path[2] = {call->operands.items[0], LAST(call->operands)};
    const char *revision = flag_value(call, &FLAG_GIT);
    CheckRequest request[2] = {call_request(call, path[BEFORE]), call_request(call, path[AFTER])};
    *versions = (Versions){.source = {with_flags(call, path[BEFORE]), with_flags(call, path[AFTER])}};
    if (revision) {
        Commit *commit = commit_for(call, &request[BEFORE]);
        const char *trouble = git_find_commit(call->arena, path[BEFORE], revision, commit);
        if (trouble) {
            print_error(call, "%s", trouble);
            return false;
        }
        request[BEFORE].load.reader = (Reader){read_from_commit, commit};
        versions->source[BEFORE] = arena_format(call->arena, "%s:%s", revision, versions->source[BEFORE]);
    } else if (call->operands.count == 1) {
        request[BEFORE].load.with = request[BEFORE].settings = (TextList){0};
        versions->source[BEFORE] = path[BEFORE];
    }
    if (strcmp(path[BEFORE], "-") == 0 && strcmp(path[AFTER], "-") == 0) {
        if (!stand_in_for(call, &request[BEFORE], "-")) {
            return false;
        }
        request[AFTER].load.reader = request[BEFORE].load.reader;
    }
    return compile_both(call, request, versions);
}

// Git hands over a copy of the one file, so the packs that it uses are those beside its place in the work
// tree. If it does not check with those, it may have been written for those of the last commit.
static const Model *load_for_git(Call *call, const char *path, const char *contents) {
    CheckRequest request = call_request(call, strcmp(contents, "/dev/null") == 0 ? NULL : path);
    StandIn *stand_in = request.load.path ? stand_in_for(call, &request, contents) : NULL;
    if (request.load.path && !stand_in) {
        return NULL;
    }
    Context *context = call_context(call);
    const Model *model = check_pack(context, &request);
    Commit *commit = commit_for(call, &request);
    if (!model && stand_in && !git_find_commit(call->arena, path, "HEAD", commit)) {
        stand_in->others = (Reader){read_from_commit, commit};
        model = check_pack(call_context(call), &request);
    }
    if (!model) {
        print_diagnostics(call, context);
    }
    return model;
}

static Status show_diff(Call *call, const Versions *versions, Level fail_on) {
    OddsRequest request = {0};
    if (!read_budget(call, &request)) {
        return STATUS_TROUBLE;
    }
    Diff *diff = diff_models(call->arena, versions->model[BEFORE], versions->model[AFTER]);
    memcpy(diff->source, versions->source, sizeof diff->source);
    if (!has_flag(call, &FLAG_NO_ODDS)) {
        Watch watch;
        request.watcher = watch_begin(&watch);
        diff_odds(call->arena, diff, &request);
        watch_clear(&watch);
        if (watch_end(&watch)) {
            return say_stopped();
        }
    }
    if (format_is(call, "json")) {
        print_json(diff_json(call->arena, diff));
    } else {
        Buffer out = {.arena = call->arena};
        DiffStyle style = {.color = call->color_out, .all = has_flag(call, &FLAG_ALL)};
        (format_is(call, "html")       ? diff_html
         : format_is(call, "markdown") ? diff_markdown
                                       : diff_text)(&out, diff, style);
        print_buffer(&out);
    }
    return count_differences(diff, fail_on) ? STATUS_FAILED : STATUS_FINE;
}

static bool is_file_mode(const char *text) {
    return strcmp(text, ".") == 0 || (strlen(text) == 6 && strspn(text, "01234567") == 6);
}

// Any status but 0 would make git give up on the files after this one.
static Status run_for_git(Call *call) {
    const char *const *operands = call->operands.items;
    const char *path[2] = {operands[GIT_PATH],
                           operands[call->operands.count > GIT_OPERANDS ? GIT_NEW_PATH : GIT_PATH]};
    Versions versions = {0};
    for (int side = BEFORE; side <= AFTER; side++) {
        const char *contents = operands[side ? GIT_NEW_FILE : GIT_OLD_FILE];
        versions.model[side] = load_for_git(call, path[side], contents);
        versions.source[side] = strcmp(contents, "/dev/null") == 0
                                    ? contents
                                    : arena_format(call->arena, "%c/%s", "ab"[side], path[side]);
        if (!versions.model[side]) {
            print_text(call,
                       "%s has errors, so it can't be compared; 'git diff --no-ext-diff' shows its text.\n\n",
                       versions.source[side]);
            return STATUS_FINE;
        }
    }
    Status status = show_diff(call, &versions, LEVEL_PLAY);
    print_text(call, "\n");
    return status == STATUS_FAILED ? STATUS_FINE : status;
}

static Status run_diff(Call *call) {
    size_t count = call->operands.count;
    bool compares_itself =
        has_flag(call, &FLAG_GIT) || has_flag(call, &FLAG_WITH) || has_flag(call, &FLAG_SET);
    if ((count == GIT_OPERANDS || count == GIT_RENAME_OPERANDS) &&
        is_file_mode(call->operands.items[GIT_OLD_MODE]) &&
        is_file_mode(call->operands.items[GIT_NEW_MODE])) {
        return run_for_git(call);
    }
    if (count == 1 && !compares_itself && getenv("GIT_DIFF_PATH_TOTAL")) {
        print_text(call, "%s has a merge conflict, so it can't be compared yet.\n\n",
                   call->operands.items[0]);
        return STATUS_FINE;
    }
    if (count == 0 || count > 2 || (count == 1 && !compares_itself)) {
        return wrong_call(call, "name the old and the new file, or one file with --git, --with or --set");
    }
    if (count == 2 && has_flag(call, &FLAG_GIT)) {
        return wrong_call(call, "--git compares one file with its own past, so name only one");
    }
    const char *word =
        has_flag(call, &FLAG_FAIL_ON) ? flag_value(call, &FLAG_FAIL_ON) : level_word(LEVEL_PLAY);
    for (Level level = LEVEL_WORDING; level <= LEVEL_BREAKING; level++) {
        if (strcmp(word, level_word(level)) == 0) {
            Versions versions;
            return load_versions(call, &versions) ? show_diff(call, &versions, level) : STATUS_TROUBLE;
        }
    }
    return wrong_call(call, "--fail-on takes wording, play or breaking, not '%s'", word);
}

const Command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Show what changed in play between two versions",
    .description = "With one file, --git compares it with its own past, and --with or --set with itself as "
                   "they change it.\n"
                   "The status is 0 if the two are the same in play, 1 if not, and 2 for trouble.",
    .example = "houserule diff rules_2024.rules rules_2025.rules\n"
               "houserule diff my_rules.rules --git HEAD --format markdown\n"
               "houserule diff my_rules.rules --set night_fighting=yes",
    .flags = (const Flag *const[]){&FLAG_GIT, PACK_FLAGS, &FLAG_NO_ODDS, &FLAG_BUDGET, &FLAG_FAIL_ON,
                                   &FLAG_ALL, NULL},
    .formats = (const char *const[]){"text", "json", "markdown", "html", NULL},
    .run = run_diff,
};
