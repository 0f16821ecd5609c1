// A first pack, and a first variant with samples from the pack that it changes.
#include "import/starter.h"

#include <string.h>

#include "base/text.h"
#include "import/import.h"
#include "syntax/format.h"

enum { NAMES_LISTED = 6 };

static const char FIRST_PACK[] =
    "# The results that the chart can give: a name, and then what the chart prints.\n"
    "enum Result { miss \"-\", pinned \"P\", hit \"H\" }\n"
    "\n"
    "# The players agree on an option before the game.\n"
    "option cover_counts: bool = yes\n"
    "\n"
    "# Every roll and every range needs a cell: take out a row, and `check` tells what is missing.\n"
    "# With `clamp`, a roll that is modified past an end is read as that end.\n"
    "## Fire\n"
    "table fire(die: 1..6 clamp; range: 1..) -> Result {\n"
    "  | Die | 1-2 | 3-5 | 6+  |\n"
    "  |-----|-----|-----|-----|\n"
    "  | 1-2 | -   | -   | -   |\n"
    "  | 3-4 | P   | -   | -   |\n"
    "  | 5   | H   | P   | -   |\n"
    "  | 6   | H   | H   | P   |\n"
    "}\n"
    "\n"
    "## Modifiers to the roll\n"
    "modifiers fire_bonus(in_cover: bool) {\n"
    "  -1 when in_cover and cover_counts \"Target in cover\"\n"
    "}\n"
    "\n"
    "def shoot(range: 1.., in_cover: bool = no) = fire(1d6 + fire_bonus(in_cover), range)\n"
    "\n"
    "## What does a shot do at each range?\n"
    "question one_shot(range: 1..6) {\n"
    "  report shoot(range)\n"
    "}\n"
    "\n"
    "# An example plays with the dice that you give it, and says what must come of them.\n"
    "example \"cover turns a hit into a pin\" {\n"
    "  dice 5, 5\n"
    "  expect shoot(2) == hit\n"
    "  expect shoot(2, in_cover = yes) == pinned\n"
    "}\n";

static const Rule *first_of(const Model *base, RuleKind kind) {
    // The last pack is the one that was named; those before it are what that one uses.
    const Rule *found = NULL;
    EACH (rule, base->rules) {
        if ((*rule)->kind == kind && !(*rule)->built_in && !(*rule)->replaced &&
            (!found || (*rule)->pack->index > found->pack->index)) {
            found = *rule;
        }
    }
    return found;
}

static void list_names(Buffer *out, const Model *base, RuleKind kind) {
    size_t count = 0;
    EACH (rule, base->rules) {
        if ((*rule)->kind == kind && !(*rule)->built_in && !(*rule)->replaced && count++ < NAMES_LISTED) {
            buffer_add(out, count == 1 ? arena_format(out->arena, "#   %s ", rule_kind_word(kind)) : ", ");
            buffer_add(out, (*rule)->name.text);
        }
    }
    if (count) {
        buffer_format(out, count > NAMES_LISTED ? " and %zu more\n" : "\n", count - NAMES_LISTED);
    }
}

static const char *cell_text(Arena *arena, Span span) {
    return text_printable(arena, span_text(arena, span));
}

// The table's first cell, laid out as an amendment that changes nothing yet.
static void write_amendment(Buffer *out, const Rule *rule) {
    Arena *arena = out->arena;
    const Table *table = rule->table;
    size_t corners = table->rows.axis_count ? table->rows.axis_count : 1;
    size_t tiers = table->columns.axis_count ? table->columns.axis_count : 1;
    buffer_format(out, "amend table %s {\n", rule->name.text);
    for (size_t line = 0; line <= tiers; line++) {
        buffer_add(out, "|");
        for (size_t i = 0; i < corners; i++) {
            const char *text = !table->rows.axis_count ? ""
                               : line == tiers         ? cell_text(arena, table->rows.lines.items[0][i].span)
                               : line + 1 == tiers     ? text_printable(arena, table->rows.axes[i].caption)
                                                       : "";
            buffer_format(out, " %s |", text);
        }
        for (size_t i = 0; i < table->spans_per_cell; i++) {
            const char *text = line == tiers ? cell_text(arena, table->cells->spans[i])
                               : table->columns.axis_count
                                   ? cell_text(arena, table->columns.lines.items[0][line].span)
                                   : text_printable(arena, table->captions.items[i]);
            buffer_format(out, " %s |", text);
        }
        buffer_char(out, '\n');
    }
    buffer_add(out, "}\n");
}

static void sample_amendment(Buffer *out, const Model *base, const Rule *rule) {
    Buffer draft = {.arena = out->arena};
    write_amendment(&draft, rule);
    const char *text = format_text(base->context, buffer_text(&draft));
    buffer_add(out,
               text ? "\n# To change a cell, take the # off these lines and write the new value:\n" : "");
    for (const char *line = text; line && *line; line = strchr(line, '\n') + 1) {
        buffer_format(out, "# %.*s\n", (int)strcspn(line, "\n"), line);
    }
}

static const char *free_name(Arena *arena, const Model *base, const char *wanted) {
    const char *name = wanted;
    for (size_t number = 2; model_find(base, SPACE_VALUES, name); number++) {
        name = arena_format(arena, "%s_%zu", wanted, number);
    }
    return name;
}

static void write_variant(Buffer *out, const Model *base) {
    static const RuleKind kinds[] = {RULE_TABLE,  RULE_MODIFIERS, RULE_COST, RULE_TRIGGER,
                                     RULE_ACTION, RULE_OPTION,    RULE_DEF};
    Buffer names = {.arena = out->arena};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        list_names(&names, base, kinds[i]);
    }
    if (names.length) {
        buffer_format(
            out,
            "\n# Write only what your table plays differently. `replace` or `remove` takes any of these:\n%s",
            buffer_text(&names));
    }
    const Rule *table = first_of(base, RULE_TABLE);
    if (table) {
        sample_amendment(out, base, table);
    }
    const Rule *trigger = first_of(base, RULE_TRIGGER);
    if (trigger) {
        buffer_format(out, "\n# To play without a rule:\n# remove trigger %s\n", trigger->name.text);
    }
    const char *option = free_name(out->arena, base, "second_chance");
    const char *roll = free_name(out->arena, base, "house_roll");
    buffer_format(out,
                  "\n# New rules stand beside the old ones. Put yours in the place of this one.\n"
                  "option %s: bool = yes\n\n"
                  "## Roll two dice and keep the better\n"
                  "def %s = if %s then 2d6kh1 else 1d6\n\n"
                  "example \"the better die counts\" {\n  dice 2, 5\n  expect %s == 5\n}\n",
                  option, roll, option, roll);
}

void write_starter(Buffer *out, const Starter *starter, const Model *base) {
    const char *path = import_quote(out->arena, starter->path);
    bool is_plain = !strpbrk(starter->path, " \t\n\"'()&;$");
    buffer_format(
        out,
        "# Lines like this one are comments. After each change, run `houserule check` and `houserule test`\n"
        "# on this file; `houserule sheet %s -o card.html` prints its charts.\n"
        "pack %s %s\n",
        is_plain ? text_printable(out->arena, starter->path) : path, starter->name,
        import_quote(out->arena, starter->title));
    if (!starter->used) {
        buffer_format(out, "version \"0.1\"\n\n%s", FIRST_PACK);
        return;
    }
    bool is_name = strcmp(import_name(out->arena, starter->used, ""), starter->used) == 0;
    buffer_format(out, "version \"0.1\"\nuse %s\n",
                  is_name ? starter->used : import_quote(out->arena, starter->used));
    if (base) {
        write_variant(out, base);
    }
}
