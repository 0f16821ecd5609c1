// Comparing two tables cell by cell, by their values.
#include "diff/table/overlay.h"

enum { MOST_BANDS_SHOWN = 16 };

// A spot that differs.
typedef struct {
    size_t spot;
    Sense sense[2];
    bool merged;
} Blot;

typedef struct {
    Overlay overlay;
    Arena *arena;
    TableChange *change;
    LIST(Blot) blots;
    uint32_t *blot_at; // by spot, counted from 1
    Map names[2];      // of cells, by sense
    bool has_echoes;   // cells that read the same and mean something else
} Sweep;

// Like cells are many, and share their names.
static Naming named_cell(Sweep *sweep, int side, int32_t cell, Sense sense) {
    void **slot = map_slot(sweep->arena, &sweep->names[side], &sense, sizeof sense);
    if (!*slot) {
        *slot = NEW(sweep->arena, Naming);
        *(Naming *)*slot = cell_naming(&sweep->overlay, side, cell);
    }
    return *(Naming *)*slot;
}

// Of several results with a column each, only those that differ.
static void keep_changed_results(const Sweep *sweep, const int32_t cell[2], Naming value[2]) {
    const Expr *record[2];
    for (int side = BEFORE; side <= AFTER; side++) {
        const Table *table = sweep->overlay.rule[side]->table;
        if (cell[side] < 0 || table->spans_per_cell == 1 ||
            table->spans_per_cell != sweep->overlay.rule[!side]->table->spans_per_cell) {
            return;
        }
        record[side] = table->cells[cell[side]].value;
    }
    Buffer text[2] = {{.arena = sweep->arena}, {.arena = sweep->arena}};
    for (size_t i = 0; i < record[AFTER]->operands.count && i < record[BEFORE]->operands.count; i++) {
        const size_t at[2] = {
            earlier_result(sweep->overlay.comparison, AFTER, sweep->overlay.rule[AFTER]->type.record, i), i};
        const char *part[2] = {expr_naming(sweep->arena, record[BEFORE]->operands.items[at[BEFORE]]).label,
                               expr_naming(sweep->arena, record[AFTER]->operands.items[i]).label};
        for (int side = BEFORE; side <= AFTER && !same_words(part[BEFORE], part[AFTER]); side++) {
            buffer_format(&text[side], "%s%s %s", text[side].length ? ", " : "",
                          record[side]->type.record->fields.items[at[side]].name.text, part[side]);
        }
    }
    for (int side = BEFORE; side <= AFTER && text[side].length; side++) {
        value[side].label = buffer_text(&text[side]);
    }
}

static void doubt_members(const Sweep *sweep, size_t spot) {
    EACH (shared, sweep->overlay.axes) {
        const Enum *members = shared->axis[BEFORE] ? shared->axis[BEFORE]->argument->type.enumeration : NULL;
        int32_t member = shared->pieces.items[piece_at(shared, spot)].member[BEFORE];
        if (members && member >= 0) {
            doubt_rename(sweep->overlay.comparison, members, member);
        }
    }
}

static void compare_spot(Sweep *sweep, size_t spot) {
    const Overlay *overlay = &sweep->overlay;
    int32_t cell[2] = {cell_at(overlay, BEFORE, spot, NULL, 0), cell_at(overlay, AFTER, spot, NULL, 0)};
    Blot blot = {
        spot, {cell_sense(overlay, BEFORE, cell[BEFORE]), cell_sense(overlay, AFTER, cell[AFTER])}, false};
    if (blot.sense[BEFORE] == blot.sense[AFTER]) {
        return;
    }
    CellChange change = {.value = {named_cell(sweep, BEFORE, cell[BEFORE], blot.sense[BEFORE]),
                                   named_cell(sweep, AFTER, cell[AFTER], blot.sense[AFTER])}};
    if (same_words(change.value[BEFORE].name, change.value[AFTER].name)) {
        sweep->has_echoes = true;
        return;
    }
    keep_changed_results(sweep, cell, change.value);
    bool same_label = same_words(change.value[BEFORE].label, change.value[AFTER].label);
    for (int side = BEFORE; side <= AFTER; side++) {
        change.value[side].label = same_label ? change.value[side].name : change.value[side].label;
    }
    for (int side = BEFORE; side <= AFTER; side++) {
        const char **other = cell[side] < 0 ? NULL : &sweep->change->other[side][cell[side]];
        const char *label = change.value[!side].label ? change.value[!side].label : "";
        if (other) {
            *other = !*other || same_words(*other, label) ? label : "…";
        }
    }
    change.keys = spot_keys(overlay, spot, NULL);
    doubt_members(sweep, spot);
    PUSH(sweep->arena, sweep->change->cells, change);
    PUSH(sweep->arena, sweep->blots, blot);
    sweep->blot_at[spot] = (uint32_t)sweep->blots.count;
}

// Whether every spot of a box, from axis `from` on, is a change like `model` that no run has yet. With `take`
// they are marked as merged.
static bool sweep_box(Sweep *sweep, const Blot *model, size_t spot, const size_t *sizes, size_t from,
                      bool take) {
    if (from == sweep->overlay.axes.count) {
        Blot *blot = sweep->blot_at[spot] ? &sweep->blots.items[sweep->blot_at[spot] - 1] : NULL;
        bool alike = blot && !blot->merged && blot->sense[BEFORE] == model->sense[BEFORE] &&
                     blot->sense[AFTER] == model->sense[AFTER];
        if (alike) {
            blot->merged = take;
        }
        return alike;
    }
    for (size_t step = 0; step < sizes[from]; step++) {
        if (!sweep_box(sweep, model, spot + step * sweep->overlay.axes.items[from].stride, sizes, from + 1,
                       take)) {
            return false;
        }
    }
    return true;
}

// Grows a box from each change, along each axis in turn, for as long as the changes are alike.
static void merge_runs(Sweep *sweep) {
    const Overlay *overlay = &sweep->overlay;
    size_t *sizes = NEW_ARRAY(sweep->arena, size_t, overlay->axes.count);
    EACH (blot, sweep->blots) {
        if (blot->merged) {
            continue;
        }
        for (size_t i = 0; i < overlay->axes.count; i++) {
            sizes[i] = 1;
        }
        size_t last = blot->spot;
        for (size_t i = 0; i < overlay->axes.count; i++) {
            const SharedAxis *shared = &overlay->axes.items[i];
            size_t first = piece_at(shared, blot->spot);
            size_t size = 1;
            while (first + size < shared->pieces.count && shared->pieces.items[first + size].follows &&
                   sweep_box(sweep, blot, blot->spot + size * shared->stride, sizes, 0, false)) {
                size++;
            }
            sizes[i] = size;
            last += (size - 1) * shared->stride;
        }
        sweep_box(sweep, blot, blot->spot, sizes, 0, true);
        const CellChange *cell = &sweep->change->cells.items[blot - sweep->blots.items];
        PUSH(sweep->arena, sweep->change->runs,
             (CellRun){box_text(overlay, blot->spot, last, NULL),
                       {cell->value[BEFORE].label, cell->value[AFTER].label}});
    }
}

static bool is_shifted(const Overlay *overlay, int side, const Axis *axis) {
    const Rule *rule = overlay->rule[side];
    EACH (lookup, pairing_of(overlay->comparison, side, rule)->lookups) {
        if ((*lookup)->arguments[axis - rule->table->axes].shift_count) {
            return true;
        }
    }
    return false;
}

static const char *bands_text(Arena *arena, const Axis *axis, size_t from) {
    Buffer out = {.arena = arena};
    buffer_add(&out, from ? "…" : "");
    for (size_t i = from; i < axis->bands.count && i <= from + MOST_BANDS_SHOWN; i++) {
        const Band *band = &axis->bands.items[i];
        buffer_format(
            &out, "%s%s", out.length ? ", " : "",
            i == from + MOST_BANDS_SHOWN ? "…"
            : axis->kind == AXIS_RATIO
                ? arena_format(arena, "%d:%d", (int)band->ratio.attack, (int)band->ratio.defence)
                : keys_text(arena, &axis->argument->type, values_range(arena, band->low, band->high)));
    }
    return buffer_text(&out);
}

// A shift counts bands, so with one it matters how the values are cut.
static bool same_shifts(const Overlay *overlay, Difference *difference, const SharedAxis *shared) {
    const Axis *before = shared->axis[BEFORE];
    const Axis *after = shared->axis[AFTER];
    if (!before || !after || !(is_shifted(overlay, BEFORE, before) || is_shifted(overlay, AFTER, after))) {
        return true;
    }
    Arena *arena = overlay->comparison->arena;
    EACH (piece, shared->pieces) {
        int32_t lowest = piece->slot[BEFORE] < piece->slot[AFTER] ? piece->slot[BEFORE] : piece->slot[AFTER];
        bool starts_apart = piece->slot[BEFORE] == 0 && before->kind == AXIS_RATIO &&
                            ratio_compare(before->bands.items[0].ratio, after->bands.items[0].ratio) != 0;
        if (piece->slot[BEFORE] != piece->slot[AFTER] || starts_apart) {
            size_t from = lowest >= MOST_BANDS_SHOWN / 2 ? (size_t)lowest - 1 : 0;
            const char *bands[2] = {bands_text(arena, before, from), bands_text(arena, after, from)};
            // The same bands take other values where a `clamp` came or went, which is told with the axis.
            if (!same_words(bands[BEFORE], bands[AFTER])) {
                add_code(overlay->comparison, difference,
                         arena_format(arena, "bands of %s that a shift counts", shared->name), bands[BEFORE],
                         bands[AFTER]);
            }
            return false;
        }
    }
    return true;
}

bool compare_tables(Comparison *comparison, Difference *difference, const Rule *const rule[2]) {
    Arena *arena = comparison->arena;
    Sweep sweep = {.arena = arena, .change = NEW(arena, TableChange)};
    const Overlay *overlay = &sweep.overlay;
    if (!overlay_tables(comparison, rule, &sweep.overlay)) {
        return false;
    }
    bool same =
        signature_sense(comparison, BEFORE, rule[BEFORE]) == signature_sense(comparison, AFTER, rule[AFTER]);
    EACH (shared, overlay->axes) {
        PUSH(arena, sweep.change->axes, shared->name);
        same &= same_shifts(overlay, difference, shared) &&
                shared->axis[BEFORE] == &rule[BEFORE]->table->axes[shared - overlay->axes.items];
    }
    for (int side = BEFORE; side <= AFTER; side++) {
        const Table *table = rule[side]->table;
        sweep.change->rule[side] = rule[side];
        sweep.change->other[side] =
            NEW_ARRAY(arena, const char *, table->rows.lines.count * table->columns.lines.count);
    }
    sweep.blot_at = NEW_ARRAY(arena, uint32_t, overlay->spot_count);
    for (size_t spot = 0; spot < overlay->spot_count; spot++) {
        compare_spot(&sweep, spot);
    }
    if (sweep.blots.count && !difference->table) {
        IndexList spots = {0};
        EACH (blot, sweep.blots) {
            PUSH(arena, spots, blot->spot);
        }
        merge_runs(&sweep);
        add_column_chances(overlay, sweep.change, spots);
        difference->table = sweep.change;
        difference->level = difference->level > LEVEL_PLAY ? difference->level : LEVEL_PLAY;
    }
    return same && sweep.blots.count == 0 && !sweep.has_echoes;
}
