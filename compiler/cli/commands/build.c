// houserule build
#include <string.h>

#include "cli/command.h"
#include "emit/c_pack.h"

static const Flag FLAG_FOLDER = {"output", 'o', "DIR", "the folder to write in; it is made if need be"};
static const Flag FLAG_RUNTIME = {"with-runtime", 0, NULL, "write houserule.c and houserule.h too"};
static const Flag FLAG_DEPFILE = {"depfile", 0, "FILE", "write a rule for Make that lists every source"};

static Status run_build(Call *call) {
    const char *folder = flag_value(call, &FLAG_FOLDER);
    const char *depfile = flag_value(call, &FLAG_DEPFILE);
    if (call->operands.count != 1) {
        return wrong_call(call, "name one file to build");
    }
    if (!folder || !*folder || strcmp(folder, "-") == 0) {
        return wrong_call(call, "name the folder to write in, with -o DIR");
    }
    Status status = STATUS_FINE;
    const Model *model = compile_pack(call, call->operands.items[0], &status);
    if (!model) {
        return status;
    }
    FileList files = emit_c_pack(call->arena, model, folder);
    status = print_diagnostics(call, model->context);
    if (files.count == 0) {
        return status;
    }
    FileList own = files;
    if (has_flag(call, &FLAG_RUNTIME)) {
        emit_c_runtime(call->arena, folder, &files);
    }
    if (depfile) {
        PUSH(call->arena, files, emit_dependencies(call->arena, model, own, depfile));
    }
    int error = folder_make(call->arena, folder);
    if (error != 0) {
        return print_error(call, "can't make the folder '%s': %s", folder, strerror(error));
    }
    return write_products(call, model, files.items, files.count);
}

const Command build_command = {
    .name = "build",
    .operands = "FILE -o DIR",
    .summary = "Compile a pack to C tables, as PACK.c and PACK.h",
    .description = "A build that fails leaves earlier files as they were.",
    .example = "houserule build my_rules.rules -o generated --with-runtime",
    .flags = (const Flag *const[]){&FLAG_FOLDER, &FLAG_RUNTIME, &FLAG_DEPFILE, PACK_FLAGS, NULL},
    .run = run_build,
};
