// From a call to a checked pack.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/render.h"
#include "cli/command.h"

Context *call_context(Call *call) {
    Context *context = context_new();
    PUSH(call->arena, call->contexts, context);
    return context;
}

static const char *find_program(const Call *call) {
    const char *path = path_resolve(call->arena, "/proc/self/exe");
    if (path || strchr(call->program, '/')) {
        return path ? path : path_resolve(call->arena, call->program);
    }
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        size_t length = strcspn(folder, ":");
        path = path_join(call->arena, arena_text(call->arena, folder, length), call->program);
        if (access(path, X_OK) == 0) {
            return path_resolve(call->arena, path);
        }
        folder += length + (folder[length] == ':');
    }
    return NULL;
}

// Found from the program's own place, so that a prefix can be moved.
static const char *installed_packs(const Call *call) {
    static const char *const places[] = {"../share/houserule/rulesets", "rulesets"};
    const char *program = find_program(call);
    for (size_t i = 0; program && i < COUNT_OF(places); i++) {
        const char *folder =
            path_resolve(call->arena, path_join(call->arena, path_folder(call->arena, program), places[i]));
        if (folder) {
            return folder;
        }
    }
    return NULL;
}

CheckRequest call_request(const Call *call, const char *path) {
    CheckRequest request = {.load = {.path = path,
                                     .with = flag_values(call, &FLAG_WITH),
                                     .folders = flag_values(call, &FLAG_INCLUDE)},
                            .settings = flag_values(call, &FLAG_SET)};
    const char *installed = installed_packs(call);
    if (installed) {
        PUSH(call->arena, request.load.folders, installed);
    }
    return request;
}

Status diagnostics_status(const Context *context) {
    bool trouble = context->unreadable;
    EACH (diagnostic, context->diagnostics) {
        trouble |= strcmp((*diagnostic)->code, "setting") == 0;
    }
    return trouble ? STATUS_TROUBLE : context->error_count ? STATUS_FAILED : STATUS_FINE;
}

Status print_diagnostics(const Call *call, Context *context) {
    Status status = diagnostics_status(context);
    Buffer out = {.arena = context->arena};
    render_diagnostics(&out, context, call->color_errors);
    (void)fflush(stdout);
    (void)fputs(buffer_text(&out), stderr);
    context_clear_diagnostics(context);
    return status;
}

Model *compile_request(Call *call, const CheckRequest *request, Status *status) {
    Context *context = call_context(call);
    Model *model = check_pack(context, request);
    Status found = print_diagnostics(call, context);
    if (!model) {
        *status = found;
    }
    return model;
}

Model *compile_pack(Call *call, const char *path, Status *status) {
    CheckRequest request = call_request(call, path);
    return compile_request(call, &request, status);
}

Rule *compile_script(const Call *call, Model *model, const char *code, RuleKind kind) {
    const Source *source = source_decode(model->context, "<code>", code, strlen(code));
    Rule *script = source ? check_script(model, source, kind) : NULL;
    print_diagnostics(call, model->context);
    return script;
}
