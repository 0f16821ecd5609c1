// Opening a sitting: a new game with its scenario, a saved one, or a saved one under new rules.
#include <string.h>

#include "play/table/table.h"

static const char *pack_words(const Sitting *sitting) {
    const Pack *pack = sitting->model->main;
    return arena_format(sitting->scratch, "%s%s%s", pack->title ? pack->title : pack->name.text,
                        pack->version ? ", version " : "", pack->version ? pack->version : "");
}

static Heading heading_of(const Sitting *sitting) {
    const hr_pack *pack = &sitting->program->pack;
    Heading heading = sitting->opening.files;
    heading.pack = sitting->model->main->name.text;
    heading.layout = pack->layout_fingerprint;
    heading.rules = pack->rules_fingerprint;
    heading.seed = sitting->opening.seed;
    heading.real_dice = sitting->opening.real_dice;
    for (int32_t side = 0; side < pack->side_count; side++) {
        PUSH(sitting->arena, heading.sides, audience_name(sitting->model, side));
    }
    return heading;
}

static bool read_settings(Sitting *sitting, SettingList *settings) {
    EACH (text, sitting->opening.settings) {
        Setting setting;
        const char *clean = bare_line(sitting->scratch, *text, strlen(*text));
        const char *problem = read_setting(sitting->model, sitting->scratch, clean ? clean : "", &setting);
        if (problem) {
            give_up(sitting, SITTING_TROUBLE, "houserule: error: in --set %s: %s",
                    quoted(sitting->scratch, *text), problem);
            return false;
        }
        PUSH(sitting->scratch, *settings, setting);
    }
    return true;
}

// A checkpoint that begins with a line for everyone, and tells each setting to those who can see it.
static GameEntry *first_entry(Sitting *sitting, EntryKind kind, const char *text, SettingList settings) {
    Arena *scratch = sitting->scratch;
    ToldList told = {0};
    PUSH(scratch, told, (Told){EVERYONE, ENTRY_WORDS[kind], NULL, text});
    EACH (setting, settings) {
        const char *audience =
            values_audience(scratch, sitting->program, sitting->referee->game, setting->target);
        PUSH(sitting->arena, sitting->heading.settings, setting_text(sitting->arena, *setting));
        PUSH(scratch, told, (Told){audience, "setting", NULL, LAST(sitting->heading.settings)});
    }
    GameEntry *entry = referee_checkpoint(sitting->referee, scratch, kind, &sitting->heading);
    entry->told = told;
    return entry;
}

// ---- A new game

typedef struct {
    const char *text;
    size_t number;
} ScenarioLine;
typedef LIST(ScenarioLine) ScenarioLines;

// Its lines that set options are taken out, since those come before all else.
static ScenarioLines read_scenario(Sitting *sitting, SettingList *settings) {
    ScenarioLines lines = {0};
    const char *at = sitting->opening.scenario.path ? sitting->opening.scenario.bytes : "";
    for (size_t number = 1; *at; number++) {
        size_t length = strcspn(at, "\n");
        const char *text = bare_line(sitting->arena, at, length);
        size_t word = text ? name_length(text) : 0;
        Setting setting;
        if (text && same_name(sitting->scratch, arena_text(sitting->scratch, text, word), "set") &&
            !read_setting(sitting->model, sitting->scratch, text + word, &setting) &&
            setting.target.state->kind == RULE_OPTION) {
            PUSH(sitting->scratch, *settings, setting);
        } else {
            PUSH(sitting->arena, lines, (ScenarioLine){text, number});
        }
        at += length + (at[length] == '\n');
    }
    return lines;
}

// As the referee, whoever is looking.
static void run_scenario(Sitting *sitting, ScenarioLines lines) {
    int32_t viewer = sitting->viewer;
    Arena *scratch = sitting->scratch;
    size_t number = 0;
    sitting->viewer = HR_REFEREE;
    for (size_t index = 0; index < lines.count && !sitting->objection && !sitting->state; index++) {
        number = lines.items[index].number;
        sitting->scratch = arena_new();
        obey(sitting, lines.items[index].text);
        arena_free(sitting->scratch);
    }
    sitting->scratch = scratch;
    sitting->viewer = viewer;
    if (sitting->objection) {
        const char *path = sitting->opening.scenario.path;
        give_up(sitting, SITTING_FAILED, "%s [scenario]\nnote: no game was started",
                viewer == HR_REFEREE
                    ? arena_format(scratch, "%s:%zu: error: %s", path, number, sitting->objection)
                    : arena_format(scratch, "%s: error: a line fails; the referee can see which", path));
    }
}

static void start_game(Sitting *sitting) {
    SettingList settings = {0};
    ScenarioLines lines = read_scenario(sitting, &settings);
    if (!read_settings(sitting, &settings)) {
        return;
    }
    const char *problem =
        referee_set_up(sitting->referee, sitting->scratch, sitting->opening.seed, NULL, settings, NULL);
    if (problem) {
        give_up(sitting, SITTING_FAILED, "houserule: error: the game can't be set up: %s", problem);
        return;
    }
    sitting->holding = true;
    record(sitting, first_entry(sitting, ENTRY_START, pack_words(sitting), settings));
    run_scenario(sitting, lines);
    if (sitting->holding) {
        release(sitting);
    }
}

// ---- A saved game

static void say_rules_changed(Sitting *sitting, const Heading *was) {
    Buffer files = {.arena = sitting->scratch};
    buffer_add(&files, quoted(sitting->scratch, was->file));
    for (size_t index = 0; index < was->with.count && index < LIMIT_MESSAGES; index++) {
        buffer_format(&files, " with %s", quoted(sitting->scratch, was->with.items[index]));
    }
    give_up(sitting, SITTING_TROUBLE,
            "%s: error: the rules have changed since this game began [game]\n"
            "note: it was played under %s, and has been left as it is\n"
            "note: the referee can carry it over to the present rules with --migrate",
            sitting->opening.saved.path, buffer_text(&files));
}

static void migrate(Sitting *sitting, const Position *position, SettingList settings) {
    Arena *scratch = sitting->scratch;
    ToldList differences = {0};
    const char *problem =
        referee_set_up(sitting->referee, scratch, position->heading.seed, position, settings, &differences);
    if (problem) {
        give_up(
            sitting, SITTING_FAILED,
            "houserule: error: the game can't be carried over: %s\nnote: --set gives an option another value",
            problem);
        return;
    }
    const char *text =
        arena_format(scratch, "The rules have changed. The game goes on under %s.", pack_words(sitting));
    GameEntry *entry = first_entry(sitting, ENTRY_MIGRATE, text, settings);
    if (differences.count == 0) {
        PUSH(scratch, differences, (Told){REFEREE, "note", NULL, "All options and state carry over."});
    }
    EntryReader reader = sitting->saved;
    GameEntry waiting;
    reader_seek(&reader, position->waiting ? position->waiting_at : reader.length);
    if (position->waiting && read_entry(&reader, scratch, &waiting)) {
        PUSH(scratch, differences,
             (Told){waiting.witnesses, "undo", NULL,
                    arena_format(scratch, "%s had not ended, and is taken back.", waiting.subject)});
    }
    EACH (told, differences) {
        PUSH(scratch, entry->told, *told);
    }
    sitting->older = 0;
    record(sitting, entry);
}

// Whether the game, restored if it is an option, has the setting already.
static bool has_setting(Sitting *sitting, Setting setting) {
    const Rule *state = setting.target.state;
    const int32_t *values =
        sitting->referee->settled + lowered(sitting->program, state)->cell + setting.target.first;
    bool has = state->kind == RULE_OPTION;
    for (size_t index = 0; has && index < setting.target.count; index++) {
        has = values[index] == setting.value;
    }
    const char *text = setting_text(sitting->scratch, setting);
    EACH (first, sitting->heading.settings) {
        has |= state->kind == RULE_STATE && same_name(sitting->scratch, *first, text);
    }
    return has;
}

// The call that began a game takes it up again, so the settings that it began with change nothing. Nor may a
// side learn anything by trying some.
static SettingList new_settings(Sitting *sitting, SettingList settings, bool restored) {
    SettingList fresh = {0};
    EACH (setting, settings) {
        const Rule *state = setting->target.state;
        if ((sitting->viewer == HR_REFEREE || !state->when) &&
            ((state->kind == RULE_OPTION && !restored) || !has_setting(sitting, *setting))) {
            PUSH(sitting->scratch, fresh, *setting);
        }
    }
    return fresh;
}

static bool restore(Sitting *sitting, const Position *position) {
    EntryReader reader = sitting->saved;
    if (!referee_restore(sitting->referee, sitting->scratch, position)) {
        reader_fail(&reader, position->checkpoint_at, "the state from here on does not fit the rules");
    } else if (position->waiting) {
        reader_seek(&reader, position->waiting_at);
        for (GameEntry entry; read_entry(&reader, sitting->scratch, &entry);) {
            if (entry.kind != ENTRY_CLOSED &&
                !referee_redo(sitting->referee, sitting->scratch, &entry, NULL)) {
                reader_fail(&reader, entry.offset, NOT_BY_THE_RULES);
            }
        }
    }
    if (reader.damage) {
        give_up_on_damage(sitting, &reader);
    }
    return !reader.damage;
}

static void say_resumed(Sitting *sitting) {
    const Opening *opening = &sitting->opening;
    say(sitting, "resume", "%s: the game goes on.", pack_words(sitting));
    if (sitting->saved.cut && sitting->viewer == HR_REFEREE) {
        say(sitting, "note", "The last entry was cut off, and is left out.");
    }
    if (opening->scenario.path) {
        say(sitting, "note", "The scenario is not run, since the game has begun.");
    }
    if (opening->seed_given && opening->seed != sitting->heading.seed && sitting->viewer == HR_REFEREE) {
        say(sitting, "note", "--seed is not used, since the game has its dice already.");
    }
}

static void resume_game(Sitting *sitting, const Position *position) {
    const EntryReader *saved = &sitting->saved;
    sitting->length = sitting->older = saved->at;
    sitting->check = saved->check;
    sitting->lacks_line_end = saved->bytes[saved->at - 1] != '\n';
    sitting->checkpoint_end = position->checkpoint_end;
    sitting->checkpoint_length = position->checkpoint_end - position->checkpoint_at;
    sitting->heading.seed = position->heading.seed;
    sitting->heading.real_dice = position->heading.real_dice;
    sitting->heading.settings = heading_copy(sitting->arena, &position->heading).settings;
    sitting->opening.real_dice |= position->heading.real_dice;

    bool same_rules = is_under_rules(&position->heading, sitting->program);
    SettingList settings = {0};
    if (!same_rules && !sitting->opening.migrates) {
        say_rules_changed(sitting, &position->heading);
        return;
    }
    if (!read_settings(sitting, &settings) || (same_rules && !restore(sitting, position))) {
        return;
    }
    settings = new_settings(sitting, settings, same_rules);
    if (same_rules && settings.count == 0) {
        say_resumed(sitting);
    } else if (sitting->opening.migrates) {
        migrate(sitting, position, settings);
    } else {
        give_up(sitting, SITTING_TROUBLE,
                "houserule: error: this game did not begin with %s\n"
                "note: the referee's 'set' corrects state, and --migrate with --set changes an option",
                setting_text(sitting->scratch, settings.items[0]));
    }
}

static void open_game(Sitting *sitting) {
    const Opening *opening = &sitting->opening;
    if (opening->viewer && !read_viewer(sitting, opening->viewer, &sitting->viewer)) {
        sitting->state = SITTING_TROUBLE;
        return;
    }
    if (opening->migrates && sitting->viewer != HR_REFEREE) {
        give_up(sitting, SITTING_TROUBLE,
                "houserule: error: --migrate is for the referee, and can't go with --as");
        return;
    }
    sitting->heading = heading_of(sitting);
    sitting->saved = reader_open(opening->saved.bytes, opening->saved.length);
    Position position = {.arena = sitting->scratch};
    if (sitting->saved.damage || !position_read_last(&position, &sitting->saved)) {
        give_up_on_damage(sitting, &sitting->saved);
    } else if (position.started) {
        resume_game(sitting, &position);
    } else {
        start_game(sitting);
    }
    if (sitting->state == SITTING_GOES_ON) {
        ask(sitting);
    }
}

Sitting *sitting_open(Arena *arena, Model *model, const Program *program, const Opening *opening, Host host) {
    Sitting *sitting = NEW(arena, Sitting);
    *sitting = (Sitting){.arena = arena,
                         .scratch = arena_new(),
                         .model = model,
                         .program = program,
                         .referee = referee_new(arena, program),
                         .opening = *opening,
                         .host = host,
                         .viewer = HR_REFEREE,
                         .held_bytes = {.arena = arena}};
    sitting->referee->witness->tells_all = opening->tells_all;
    open_game(sitting);
    arena_free(sitting->scratch);
    sitting->scratch = NULL;
    return sitting;
}

SittingState sitting_state(const Sitting *sitting) {
    return sitting->state;
}

bool sitting_met_fault(const Sitting *sitting) {
    return sitting->met_fault;
}

int32_t sitting_viewer(const Sitting *sitting) {
    return sitting->viewer;
}
