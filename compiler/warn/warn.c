// The proofreader's passes, in order.
#include "warn/proofreader.h"

void find_warnings(const Model *model) {
    Arena *arena = model->context->arena;
    Proofreader reader = {.model = model,
                          .context = model->context,
                          .arena = arena,
                          .notes = NEW_ARRAY(arena, Notes, model->rules.count)};
    EACH (rule, model->rules) {
        Notes *notes = notes_of(&reader, *rule);
        notes->locals = NEW_ARRAY(arena, LocalNotes, (*rule)->locals.count);
        notes->axes = (*rule)->table ? NEW_ARRAY(arena, AxisUse, (*rule)->table->axis_count) : NULL;
    }
    read_allowances(&reader);
    find_shifts(&reader);
    find_audiences(&reader);
    follow_rules(&reader);
    EACH (item, model->callees_first) {
        const Rule *rule = reader.rule = reader.cited = *item;
        warn_of_slips(&reader, rule);
        warn_of_late_refusals(&reader, rule);
        warn_of_trigger_order(&reader, rule);
        if (rule->table) {
            warn_of_idle_lines(&reader, rule);
        }
    }
    warn_of_unused_options(&reader);
    report_idle_allowances(&reader);
}
