// State, lookups and calls in plain words. English is guessed from the shape of a name, so that
// `is_vehicle(unit)` is "unit is vehicle" and `broken[line]` is "line is broken".
#include <string.h>

#include "sheet/author.h"

static bool starts_with(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0 && name[strlen(start)];
}

static bool ends_with(const char *name, const char *end) {
    size_t length = strlen(name);
    return length > strlen(end) + 2 && strcmp(name + length - strlen(end), end) == 0;
}

// NULL if it was left to its default.
static const Expr *argument_of(const Expr *call, size_t parameter) {
    if (call->kind == EXPR_STATE) {
        return call->operands.items[parameter];
    }
    const Expr *argument = unscaled(call->operands.items[call->arguments[parameter].operand]);
    bool is_written = argument->span.source == call->span.source &&
                      argument->span.begin >= call->span.begin && argument->span.end <= call->span.end;
    return is_written || !call->rule->parameters.items[parameter]->fallback ? argument : NULL;
}

static size_t parameter_count(const Expr *call) {
    return call->kind == EXPR_LOOKUP ? call->rule->table->axis_count : call->rule->parameters.count;
}

static size_t argument_count(const Expr *call) {
    size_t count = 0;
    for (size_t i = 0; i < parameter_count(call); i++) {
        count += argument_of(call, i) != NULL;
    }
    return count;
}

// A number, or one of many arguments, needs its parameter's name to be understood.
static bool needs_name(const Expr *call, const Local *parameter, const Expr *argument) {
    if (!parameter->name.symbol ||
        (argument->kind == EXPR_LOCAL && argument->local->name.symbol == parameter->name.symbol)) {
        return false;
    }
    return call->kind == EXPR_LOOKUP || parameter->fallback ||
           (argument->kind == EXPR_CONSTANT && argument->type.kind != TYPE_ENUM);
}

static void write_axis_extras(Author *author, Prose *prose, const Expr *call, size_t axis) {
    Expr *const *next = call->operands.items + call->arguments[axis].operand + 1;
    if (call->rule->table->axes[axis].kind == AXIS_RATIO) {
        speak(author, prose, " to %a", *next++);
    }
    for (size_t i = 0; i < call->arguments[axis].shift_count; i++) {
        speak(author, prose, ", shifted by %a", next[i]);
    }
}

void write_arguments(Author *author, Prose *prose, const Expr *call, size_t first) {
    size_t written = 0;
    for (size_t i = first; i < parameter_count(call); i++) {
        const Local *parameter = call->rule->parameters.items[i];
        const Expr *argument = argument_of(call, i);
        if (!argument) {
            continue;
        }
        bool is_lookup = call->kind == EXPR_LOOKUP;
        speak(author, prose, written++ == 0 ? " (" : is_lookup ? "; " : ", ");
        if (needs_name(call, parameter, argument)) {
            speak(author, prose, "%q",
                  arena_format(author->arena, "%s: ", spoken_name(author->arena, parameter->name.text)));
        }
        write_value(author, prose, argument,
                    is_lookup && call->rule->table->axes[i].kind == AXIS_RATIO ? GRIP_TERM
                    : parameter_count(call) == 1 && !is_lookup                 ? GRIP_NONE
                                                                               : GRIP_CLAUSE);
        if (is_lookup) {
            write_axis_extras(author, prose, call, i);
        }
    }
    speak(author, prose, written ? ")" : "");
}

// The argument, if there is just one and it speaks for itself.
static const Expr *lone_argument(const Expr *call) {
    bool is_plain = call->kind == EXPR_STATE || call->rule->kind == RULE_DEF;
    const Expr *argument =
        is_plain && parameter_count(call) && argument_count(call) == 1 ? argument_of(call, 0) : NULL;
    return argument && argument->type.kind != TYPE_TRUTH ? argument : NULL;
}

void write_call(Author *author, Prose *prose, const Expr *expr) {
    enum { FROM = 1, TO, OWN }; // a cost's parameters
    const Rule *rule = expr->rule;
    if (expr->kind == EXPR_ROUTE || expr->kind == EXPR_ROUTE_STEP) {
        speak(author, prose,
              expr->kind == EXPR_ROUTE ? "the cheapest %r from %a to %a" : "the %r of one link from %a to %a",
              rule, argument_of(expr, FROM), argument_of(expr, TO));
        write_arguments(author, prose, expr, OWN);
        return;
    }
    if (rule->replaced) {
        speak(author, prose,
              rule->kind == RULE_MODIFIERS ? "the earlier total" : "what the earlier rule gives");
        return;
    }
    const Expr *lone = lone_argument(expr);
    if (lone) {
        bool has_own_word = ends_with(brief(author->arena, rule->name.symbol->folded), "_of");
        bool would_mislead = ends_with(brief(author->arena, rule->name.symbol->folded), "_by");
        speak(author, prose, has_own_word ? "%r %a" : would_mislead ? "%r (for %a)" : "%r of %a", rule, lone);
        return;
    }
    speak(author, prose,
          expr->kind == EXPR_LOOKUP   ? "the %r chart"
          : rule->kind == RULE_CHOICE ? "the answer to %r"
                                      : "%r",
          rule);
    write_arguments(author, prose, expr, 0);
}

// Whether it can follow "is".
static bool is_participle(const char *name) {
    static const char *const irregular[] = {"afloat", "alive", "blown", "built", "burnt", "cut",   "dead",
                                            "held",   "hit",   "known", "lost",  "ready", "spent", "sunk"};
    for (size_t i = 0; i < COUNT_OF(irregular); i++) {
        if (strcmp(name, irregular[i]) == 0) {
            return true;
        }
    }
    return !strchr(name, '_') && (ends_with(name, "ed") || ends_with(name, "en"));
}

bool write_attribute(Author *author, Prose *prose, const Expr *call, const char *format) {
    const Expr *subject = call->rule->replaced ? NULL : lone_argument(call);
    const char *name = brief(author->arena, call->rule->name.symbol->folded);
    bool has_verb = starts_with(name, "is_");
    if (!subject ||
        (!has_verb && !is_participle(name) && !starts_with(name, "on_") && !starts_with(name, "in_"))) {
        return false;
    }
    speak(author, prose, format, subject, call->rule);
    LAST(*prose).text += has_verb ? strcspn(LAST(*prose).text, " ") + 1 : 0;
    return true;
}

void write_flag(Author *author, Prose *prose, Prose flag, bool holds) {
    static const char *const verbs[] = {" is ",  " are ",  " was ", " were ",
                                        " has ", " have ", " may ", " can "};
    static const char *const openings[] = {"in ", "on ", "at ", "under ", "out "};
    const char *name = flag.items[0].text;
    const char *form = holds ? "%p" : "%p is false";
    for (size_t i = 0; !holds && i < COUNT_OF(openings); i++) {
        form =
            starts_with(name, openings[i]) || !strchr(name, ' ') || ends_with(name, " in") ? "not %p" : form;
    }
    for (size_t i = 0; !holds && i < COUNT_OF(verbs); i++) {
        const char *verb = strstr(name, verbs[i]);
        // "side has guns" is not denied by "has not".
        if (verb && (verbs[i][1] != 'h' || ends_with(name, "ed") || ends_with(name, " come"))) {
            int length = (int)(verb + strlen(verbs[i]) - name);
            flag.items[0].text = arena_format(author->arena, "%.*snot %s", length, name, name + length);
            form = "%p";
        }
    }
    speak(author, prose, form, flag);
}

void write_predicate(Author *author, Prose *prose, const Expr *call, bool holds) {
    const Rule *rule = call->rule;
    const Expr *lone = rule->replaced ? NULL : lone_argument(call);
    if (rule->replaced) {
        speak(author, prose, "the earlier rule says %s", holds ? "yes" : "no");
    } else if (rule->kind == RULE_CHOICE) {
        speak(author, prose, "%a is %s", call, holds ? "yes" : "no");
    } else if (rule->kind == RULE_OPTION) {
        speak(author, prose, "%a is %s", call, holds ? "on" : "off");
    } else if (parameter_count(call) == 0 && starts_with(rule->name.symbol->folded, "is_")) {
        speak(author, prose, holds ? "it is %r" : "it is not %r", rule);
        LAST(*prose).text += strcspn(LAST(*prose).text, " ") + 1;
    } else if (!lone) {
        write_flag(author, prose, phrase(author, "%a", call), holds);
    } else if (!write_attribute(author, prose, call, holds ? "%a is %r" : "%a is not %r")) {
        speak(author, prose, holds ? "%r is true of %a" : "%r is not true of %a", rule, lone);
    }
}
