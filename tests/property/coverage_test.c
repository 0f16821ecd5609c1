// The gap and overlap checks against brute force, on random tables of up to four axes.
#include <string.h>

#include "base/buffer.h"
#include "support/compile.h"
#include "support/testing.h"

enum { TABLES = 6000, MOST_AXES = 4, MOST_VALUES = 7, MOST_LINES = 400 };

typedef enum { NUMBERS, MEMBERS, TRUTHS, HOLED_DICE, KIND_COUNT } TestAxisKind;

// An axis's values are told by position, and a key is a bit for each.
typedef struct {
    TestAxisKind kind;
    int count, low;
} TestAxis;

typedef struct {
    TestAxis axes[MOST_AXES];
    int axis_count;
    unsigned lines[MOST_LINES][MOST_AXES];
    int line_count;
} TestEdge;

static int value_at(const TestAxis *axis, int position) {
    return axis->kind == HOLED_DICE ? 3 * position / 2 : axis->low + position;
}

static unsigned all_of(const TestAxis *axis) {
    return (1U << axis->count) - 1;
}

static void write_value(Buffer *out, const TestAxis *axis, int position) {
    if (axis->kind == TRUTHS) {
        buffer_add(out, position ? "yes" : "no");
    } else {
        buffer_format(out, axis->kind == MEMBERS ? "m%d" : "%d", value_at(axis, position));
    }
}

static unsigned of_parity(const TestAxis *axis, int odd) {
    unsigned key = 0;
    for (int i = 0; i < axis->count; i++) {
        key |= (unsigned)((value_at(axis, i) % 2 != 0) == odd) << i;
    }
    return key;
}

static void write_run(Buffer *out, uint64_t *seed, const TestAxis *axis, int first, int last) {
    bool open = (axis->kind == NUMBERS || axis->kind == HOLED_DICE) && random_between(seed, 0, 1);
    if (open && first == 0) {
        bool strict = random_between(seed, 0, 1);
        buffer_format(out, strict ? "<%d" : "%d or less", value_at(axis, last) + strict);
    } else if (open && last == axis->count - 1) {
        bool strict = random_between(seed, 0, 1);
        buffer_format(out, strict ? ">%d" : "%d+", value_at(axis, first) - strict);
    } else {
        write_value(out, axis, first);
        if (last > first) {
            buffer_add(out, axis->kind == TRUTHS ? ", " : "..");
            write_value(out, axis, last);
        }
    }
}

static void write_key(Buffer *out, uint64_t *seed, const TestAxis *axis, unsigned key) {
    bool has_parity = axis->kind == NUMBERS || axis->kind == HOLED_DICE;
    if (key == all_of(axis) && random_between(seed, 0, 1)) {
        buffer_add(out, "any");
    } else if (has_parity && (key == of_parity(axis, 0) || key == of_parity(axis, 1))) {
        buffer_add(out, key == of_parity(axis, 1) ? "odd" : "even");
    } else {
        for (int first = 0, runs = 0; first < axis->count; first++) {
            int last = first;
            while (key >> first & 1 && key >> (last + 1) & 1) {
                last++;
            }
            if (key >> first & 1) {
                buffer_add(out, runs++ ? ", " : "");
                write_run(out, seed, axis, first, last);
            }
            first = last;
        }
    }
    buffer_add(out, " | ");
}

static void write_axes(Buffer *out, const TestEdge *edge, char letter) {
    for (int i = 0; i < edge->axis_count; i++) {
        const TestAxis *axis = &edge->axes[i];
        buffer_format(out, "%s%c%d: ", i ? ", " : "", letter, i);
        if (axis->kind == NUMBERS) {
            buffer_format(out, "%d..%d", axis->low, axis->low + axis->count - 1);
        } else if (axis->kind == TRUTHS) {
            buffer_add(out, "bool");
        } else {
            for (int position = 0; position < axis->count; position++) {
                buffer_add(out, position ? ", " : axis->kind == MEMBERS ? "{ " : "1d{");
                write_value(out, axis, position);
            }
            buffer_add(out, "}");
        }
    }
}

// Starts from a sound table, by cutting lines in two, and then may spoil it.
static TestEdge make_edge(uint64_t *seed, int axis_count) {
    TestEdge edge = {.axis_count = axis_count, .line_count = 1};
    for (int i = 0; i < axis_count; i++) {
        TestAxisKind kind = (TestAxisKind)random_between(seed, 0, KIND_COUNT - 1);
        edge.axes[i] = (TestAxis){kind, kind == TRUTHS ? 2 : random_between(seed, 2, MOST_VALUES),
                                  kind == NUMBERS ? random_between(seed, -4, 3) : 0};
        edge.lines[0][i] = all_of(&edge.axes[i]);
    }
    for (int tries = axis_count ? random_between(seed, 0, 14) : 0; tries > 0; tries--) {
        unsigned *line = edge.lines[random_between(seed, 0, edge.line_count - 1)];
        int i = random_between(seed, 0, axis_count - 1);
        unsigned part = line[i] & (random_between(seed, 0, 3) ? (unsigned)random_between(seed, 1, 127)
                                                              : of_parity(&edge.axes[i], 1));
        if (part && part != line[i]) {
            memcpy(edge.lines[edge.line_count], line, sizeof edge.lines[0]);
            edge.lines[edge.line_count++][i] = part;
            line[i] &= ~part;
        }
    }
    for (int slips = axis_count ? random_between(seed, -2, 2) : 0; slips > 0; slips--) {
        int i = random_between(seed, 0, axis_count - 1);
        unsigned *key = &edge.lines[random_between(seed, 0, edge.line_count - 1)][i];
        unsigned slipped = *key ^ 1U << random_between(seed, 0, edge.axes[i].count - 1);
        *key = slipped ? slipped : *key;
    }
    return edge;
}

static const char *write_table(Arena *arena, uint64_t *seed, const TestEdge *rows, const TestEdge *columns,
                               bool first) {
    Buffer out = {.arena = arena};
    buffer_add(&out, "pack random\ntable t(");
    write_axes(&out, rows, 'r');
    buffer_add(&out, columns->axis_count ? "; " : "");
    write_axes(&out, columns, 'c');
    buffer_format(&out, ") -> 0..1 %s {\n", first ? "first" : "");
    for (int tier = 0; tier < (columns->axis_count ? columns->axis_count : 1); tier++) {
        buffer_add(&out, "| ");
        for (int i = 0; i < rows->axis_count; i++) {
            buffer_add(&out, "Caption | ");
        }
        for (int column = 0; columns->axis_count && column < columns->line_count; column++) {
            write_key(&out, seed, &columns->axes[tier], columns->lines[column][tier]);
        }
        buffer_add(&out, columns->axis_count ? "\n" : "Value |\n");
    }
    for (int row = 0; row < rows->line_count; row++) {
        buffer_add(&out, "| ");
        for (int i = 0; i < rows->axis_count; i++) {
            write_key(&out, seed, &rows->axes[i], rows->lines[row][i]);
        }
        for (int column = 0; column < columns->line_count; column++) {
            buffer_add(&out, "0 | ");
        }
        buffer_add(&out, "\n");
    }
    buffer_add(&out, "}\n");
    return buffer_text(&out);
}

typedef struct {
    bool gap, overlap;
} Verdict;

// Tries every combination. With a checked edge, also holds its index to the first line that matches.
static Verdict brute_force(const TestEdge *edge, const Edge *checked) {
    Verdict verdict = {0};
    int combinations = 1;
    for (int i = 0; i < edge->axis_count; i++) {
        combinations *= edge->axes[i].count;
    }
    for (int combination = 0; combination < combinations; combination++) {
        int matches = 0;
        int winner = -1;
        size_t slot = 0;
        for (int line = edge->line_count - 1; line >= 0; line--) {
            bool covers = true;
            for (int i = 0, rest = combination; i < edge->axis_count; rest /= edge->axes[i++].count) {
                covers &= (edge->lines[line][i] >> rest % edge->axes[i].count & 1) != 0;
            }
            matches += covers;
            winner = covers ? line : winner;
        }
        verdict = (Verdict){verdict.gap || matches == 0, verdict.overlap || matches > 1};
        for (int i = 0, rest = combination; checked && i < edge->axis_count; rest /= edge->axes[i++].count) {
            const Axis *axis = &checked->axes[i];
            int value = value_at(&edge->axes[i], rest % edge->axes[i].count);
            size_t band = axis_band(axis, value);
            slot = slot * axis_slot_count(axis) + (axis->by_parity ? 2 * band + (value % 2 != 0) : band);
        }
        if (checked) {
            assert_int_equal(checked->index[slot], winner);
        }
    }
    return verdict;
}

TEST(gaps_and_overlaps_are_those_that_brute_force_finds) {
    uint64_t seed = 31;
    int sound = 0;
    int with_gaps = 0;
    int with_overlaps = 0;
    for (int round = 0; round < TABLES; round++) {
        Context *context = context_new();
        int axis_count = random_between(&seed, 1, MOST_AXES);
        TestEdge rows = make_edge(&seed, random_between(&seed, 1, axis_count));
        TestEdge columns = make_edge(&seed, axis_count - rows.axis_count);
        bool first = random_between(&seed, 0, 3) == 0;
        const char *text = write_table(context->arena, &seed, &rows, &columns, first);
        const Model *model = try_compile(context, text);
        const Table *table = model ? model_find(model, SPACE_VALUES, "t")->table : NULL;
        Verdict of_rows = brute_force(&rows, table ? &table->rows : NULL);
        Verdict of_columns = brute_force(&columns, table ? &table->columns : NULL);
        bool gap = of_rows.gap || of_columns.gap;
        bool overlap = (of_rows.overlap && !first) || of_columns.overlap;
        if (gap != (count_diagnostics(context, "gap") > 0) ||
            overlap != (count_diagnostics(context, "overlap") > 0) || (model != NULL) != (!gap && !overlap)) {
            fail_msg("gap %d, overlap %d expected in\n%s", gap, overlap, text);
        }
        sound += model != NULL;
        with_gaps += gap;
        with_overlaps += overlap;
        context_free(context);
    }
    assert_true(sound > TABLES / 10 && with_gaps > TABLES / 10 && with_overlaps > TABLES / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(gaps_and_overlaps_are_those_that_brute_force_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
