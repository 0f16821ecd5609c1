// Locals and their scopes, and finding rules by name.
#include "check/checker.h"

// Calls and the expressions around them nest in the checker's own stack, which this bounds.
enum { MOST_NESTING = 6 * LIMIT_DEPTH };

typedef struct Binding {
    Local *local;
    const Frame *frame;
    size_t position; // among its frame's bindings
    struct Binding *hidden;
    void **slot;
} Binding;

static void bind(Checker *checker, Local *local) {
    Frame *frame = checker->frame;
    if (!local->name.symbol) {
        return;
    }
    void **slot = map_slot_at(checker->arena, &checker->locals, local->name.symbol);
    Binding *binding = NEW(checker->arena, Binding);
    *binding = (Binding){local, frame, frame->bindings.count, *slot, slot};
    *slot = binding;
    PUSH(checker->arena, frame->bindings, binding);
}

static void unbind_to(Frame *frame, size_t count) {
    while (frame->bindings.count > count) {
        Binding *binding = frame->bindings.items[--frame->bindings.count];
        *binding->slot = binding->hidden;
    }
}

void enter_frame(Checker *checker, Frame *frame, Work *work) {
    *frame = (Frame){.work = work, .outer = checker->frame};
    checker->frame = frame;
    EACH (parameter, work->rule.parameters) {
        bind(checker, *parameter);
    }
    frame->scope_start = frame->bindings.count;
}

void leave_frame(Checker *checker) {
    unbind_to(checker->frame, 0);
    checker->frame = checker->frame->outer;
}

size_t open_scope(Checker *checker) {
    size_t outer = checker->frame->scope_start;
    checker->frame->scope_start = checker->frame->bindings.count;
    return outer;
}

void close_scope(Checker *checker, size_t outer) {
    unbind_to(checker->frame, checker->frame->scope_start);
    checker->frame->scope_start = outer;
}

static const Binding *find_binding(const Checker *checker, const Symbol *symbol) {
    const Binding *binding = map_get_at(&checker->locals, symbol);
    return binding && binding->frame == checker->frame ? binding : NULL;
}

Local *find_local(const Checker *checker, const Symbol *symbol) {
    const Binding *binding = find_binding(checker, symbol);
    return binding ? binding->local : NULL;
}

Local *new_local(Checker *checker, Rule *rule, LocalKind kind, Name name, Type type) {
    Local *local = NEW(checker->arena, Local);
    *local = (Local){.kind = kind, .name = name, .type = type, .index = rule->locals.count};
    PUSH(checker->arena, rule->locals, local);
    return local;
}

Local *declare_local(Checker *checker, LocalKind kind, Name name, Type type) {
    const Binding *earlier = find_binding(checker, name.symbol);
    if (earlier && earlier->position >= checker->frame->scope_start) {
        Diagnostic *twice = FAIL(checker, "name", name.span, "'%s' is declared twice", name.text);
        NOTE_AT(checker, twice, earlier->local->name.span, "here it is declared first");
        NOTE(checker, twice, "give this another name; or make the first a 'var' and write '%s = …' here",
             name.text);
    }
    Local *local = new_local(checker, &checker->frame->work->rule, kind, name, type);
    bind(checker, local);
    return local;
}

void consider_locals(const Checker *checker, Speller *speller) {
    for (size_t i = 0; checker->frame && i < checker->frame->bindings.count &&
                       checker->context->error_count <= LIMIT_MESSAGES;
         i++) {
        speller_consider(speller, checker->frame->bindings.items[i]->local->name.text);
    }
}

Work *find_rule(const Checker *checker, NameSpace space, const Symbol *symbol) {
    const Entry *entry = resolution_find(checker->resolution, space, symbol);
    return entry ? entry->checked : NULL;
}

void note_use(Checker *checker, Rule *used) {
    Rule *user = &checker->frame->work->rule;
    const Rule *pair[] = {user, used};
    void **slot = map_slot(checker->arena, &checker->uses, pair, sizeof pair);
    if (!*slot) {
        *slot = used;
        PUSH(checker->arena, user->uses, used);
    }
}

bool go_deeper(Checker *checker, Span span) {
    if (checker->nesting < MOST_NESTING) {
        checker->nesting++;
        return true;
    }
    if (!checker->too_deep) {
        NOTE(checker, FAIL(checker, "limit", span, "rules that need each other nest too deeply here"),
             "declare each before the rules that need it, or shorten the chain");
    }
    checker->too_deep = true;
    return false;
}
