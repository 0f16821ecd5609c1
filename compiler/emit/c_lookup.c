// The functions in PACK.h that read a constant table straight from its arrays, as lower/lookup.c does through
// the machine. A test holds the two to the same results.
#include "emit/c_text.h"

typedef struct {
    Emitter *emitter;
    Buffer *out;
    const Table *table;
    const TableArrays *arrays;
    const char *const *arguments; // those not yet used
    const char *const *shifts;
    const char *never; // what to return
} Lookup;

static const char *number(const Lookup *lookup, int64_t value) {
    Buffer text = {.arena = lookup->emitter->arena};
    add_c_number(&text, value);
    return buffer_text(&text);
}

static const char *array(const Lookup *lookup, int32_t index) {
    return lookup->emitter->array_names[index];
}

static void give_up_if(const Lookup *lookup, const char *test) {
    ADD_TEXTS(lookup->out, "    if (", test, ") return ", lookup->never, ";\n");
}

static void write_bound(const Lookup *lookup, const char *name, const char *past, int32_t bound) {
    const char *text = number(lookup, bound);
    ADD_TEXTS(lookup->out, "    ", name, " = ", name, past, text, " ? ", text, " : ", name, ";\n");
}

static void write_clamp(const Lookup *lookup, const char *name, int32_t low, int32_t high,
                        ValueSet possible) {
    if (values_low(possible) < low) {
        write_bound(lookup, name, " < ", low);
    }
    if (values_high(possible) > high) {
        write_bound(lookup, name, " > ", high);
    }
}

static void write_admission(const Lookup *lookup, const char *name, ValueSet values) {
    Buffer test = {.arena = lookup->emitter->arena};
    if (values_low(values) > INT32_MIN) {
        buffer_format(&test, "%s < %s", name, number(lookup, values_low(values)));
    }
    if (values_high(values) < INT32_MAX) {
        buffer_format(&test, "%s%s > %s", test.length ? " || " : "", name,
                      number(lookup, values_high(values)));
    }
    if (test.length > 0) {
        give_up_if(lookup, buffer_text(&test));
    }
}

// For the values that dice cannot show.
static void write_holes(const Lookup *lookup, const char *name, ValueSet values) {
    Arena *arena = lookup->emitter->arena;
    ValueSet holes =
        values_without(arena, values_range(arena, values_low(values), values_high(values)), values);
    EACH (hole, holes) {
        const char *parity =
            hole->parity == PARITY_ANY
                ? ""
                : arena_format(arena, " && %s %% 2 %s 0", name, hole->parity == PARITY_EVEN ? "==" : "!=");
        give_up_if(lookup, arena_format(arena, "%s >= %s && %s <= %s%s", name, number(lookup, hole->low),
                                        name, number(lookup, hole->high), parity));
    }
}

static void write_keyed_band(Lookup *lookup, const Axis *axis, const AxisArrays *arrays, const char *name) {
    Arena *arena = lookup->emitter->arena;
    const Type *type = &axis->argument->type;
    if (axis->clamp && type->kind != TYPE_TRUTH) {
        write_clamp(lookup, name, values_low(type->values), values_high(type->values),
                    values_range(arena, INT32_MIN, INT32_MAX));
    } else if (type->kind != TYPE_TRUTH) {
        write_admission(lookup, name, type->values);
    }
    write_holes(lookup, name, type->values);
    if (arrays->bounds >= 0) {
        buffer_format(lookup->out, "    band = hr_find_band(%s, %s, 0, false);\n",
                      array(lookup, arrays->bounds), name);
        return;
    }
    buffer_format(lookup->out, "    band = %s;\n", name);
    write_clamp(lookup, "band", arrays->low, arrays->high, type->values);
    const char *offset =
        arrays->low == 0
            ? "band"
            : arena_format(arena, "band %c %s", arrays->low < 0 ? '+' : '-',
                           number(lookup, arrays->low < 0 ? -(int64_t)arrays->low : arrays->low));
    if (arrays->bands >= 0) {
        buffer_format(lookup->out, "    band = %s[%s];\n", array(lookup, arrays->bands), offset);
    } else if (arrays->low != 0) {
        buffer_format(lookup->out, "    band = %s;\n", offset);
    }
}

static void write_slot(Lookup *lookup, size_t position) {
    const Axis *axis = &lookup->table->axes[position];
    const AxisArrays *arrays = &lookup->arrays->axes[position];
    const char *name = *lookup->arguments++;
    if (axis->kind == AXIS_RATIO) {
        const char *defence = *lookup->arguments++;
        give_up_if(lookup, arena_format(lookup->emitter->arena, "(%s | %s) <= 0", name, defence));
        buffer_format(lookup->out, "    band = hr_find_band(%s, %s, %s, true);\n",
                      array(lookup, arrays->bounds), name, defence);
        if (axis->clamp) {
            buffer_add(lookup->out, "    band = band < 0 ? 0 : band;\n");
        } else {
            give_up_if(lookup, "band < 0");
        }
    } else {
        write_keyed_band(lookup, axis, arrays, name);
    }
    if (lookup->shifts[position]) {
        buffer_format(lookup->out, "    band = hr_shift_band(band, %s, %zu);\n", lookup->shifts[position],
                      axis->bands.count - 1);
    }
    if (axis->by_parity) {
        buffer_format(lookup->out, "    band = 2 * band + (%s %% 2 != 0);\n", name);
    }
}

static void write_line(Lookup *lookup, bool columns) {
    const Table *table = lookup->table;
    const Edge *edge = columns ? &table->columns : &table->rows;
    const char *line = columns ? "column" : "row";
    size_t first = columns ? table->rows.axis_count : 0;
    int32_t index = columns ? lookup->arrays->columns : lookup->arrays->rows;
    for (size_t axis = 0; axis < edge->axis_count; axis++) {
        write_slot(lookup, first + axis);
        if (axis == 0) {
            buffer_format(lookup->out, "    %s = band;\n", line);
        } else {
            buffer_format(lookup->out, "    %s = %s * %zu + band;\n", line, line,
                          axis_slot_count(&edge->axes[axis]));
        }
    }
    if (index >= 0) {
        buffer_format(lookup->out, "    %s = %s[%s];\n", line, array(lookup, index), line);
    }
    if (columns ? lookup->arrays->lacks_columns : lookup->arrays->lacks_rows) {
        give_up_if(lookup, columns ? "column < 0" : "row < 0");
    }
}

void write_c_lookup(Emitter *emitter, Buffer *out, const Rule *table, const char *const *arguments,
                    const char *const *shifts, const char *results) {
    const TableArrays *arrays = lowered(emitter->program, table)->table;
    Lookup lookup = {emitter, out, table->table, arrays, arguments, shifts, results ? "result" : "HR_NEVER"};
    int32_t width = type_width(&table->type);
    buffer_format(out, "    int32_t %srow = 0, column = 0;\n", table->table->axis_count ? "band, " : "");
    if (results) {
        buffer_format(out, "    %s result = {HR_NEVER", results);
        for (int32_t field = 1; field < width; field++) {
            buffer_add(out, ", HR_NEVER");
        }
        buffer_add(out, "};\n");
    }
    write_line(&lookup, false);
    write_line(&lookup, true);
    size_t columns = table->table->columns.lines.count;
    if (!results) {
        buffer_format(out, "    return %s[row * %zu + column];\n", array(&lookup, arrays->results[0]),
                      columns);
        return;
    }
    TextList fields = {0};
    for (int32_t field = 0; field < width; field++) {
        buffer_format(out, "    result.%s = %s[row * %zu + column];\n",
                      c_local(emitter, &fields, table->type.record->fields.items[field].name.text),
                      array(&lookup, arrays->results[field]), columns);
    }
    buffer_add(out, "    return result;\n");
}
