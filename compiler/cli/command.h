// What a command is, and what all commands share. Each file in commands/ defines one `const Command
// NAME_command`.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/buffer.h"
#include "check/check.h"

typedef enum { STATUS_FINE = 0, STATUS_FAILED = 1, STATUS_TROUBLE = 2 } Status;

typedef struct {
    const char *name;  // without its dashes
    char letter;       // of its short form, or 0
    const char *value; // what its value is called in help; NULL if it takes none
    const char *help;
} Flag;

// Flags that mean the same wherever they stand. Every command also takes --color, --help and --version.
extern const Flag FLAG_INCLUDE, FLAG_WITH, FLAG_SET, FLAG_SEED, FLAG_DICE, FLAG_TRACE;
#define PACK_FLAGS &FLAG_INCLUDE, &FLAG_WITH, &FLAG_SET

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *operands;     // "FILE…"
    const char *summary;      // one line, for the list of commands
    const char *description;  // may be NULL
    const char *example;      // lines, each a call
    const Flag *const *flags; // ends with NULL
    const char *const
        *formats; // what --format takes, the default first; ends with NULL. NULL for no --format
    Status (*run)(Call *call);
} Command;

typedef struct {
    const Flag *flag;
    const char *value;
} GivenFlag;

struct Call {
    const Command *command;
    const char *program; // argv[0]
    Arena *arena;        // lasts for the call
    TextList operands;
    LIST(GivenFlag) flags;
    const char *format; // one of the command's
    bool format_given;
    bool color_out, color_errors; // for standard output and standard error
    LIST(Context *) contexts;
};

// ---- Reading the call

bool has_flag(const Call *call, const Flag *flag);
const char *flag_value(const Call *call, const Flag *flag); // the last one given, or NULL
TextList flag_values(const Call *call, const Flag *flag);
bool format_is(const Call *call, const char *format);

// Leaves `number` alone if the flag is absent. False, with a message, unless it is a whole number in range.
bool flag_number(const Call *call, const Flag *flag, uint64_t low, uint64_t high, uint64_t *number);

// --seed, or else a seed from the system. False with a message.
bool call_seed(const Call *call, uint64_t *seed);

// Prints the message and where to find help. Returns STATUS_TROUBLE.
Status wrong_call(const Call *call, const char *format, ...) PRINTF_LIKE(2);

// ---- Packs

// A context that is freed when the call ends.
Context *call_context(Call *call);

// `path` with the call's -I, --with and --set, and the installed packs.
CheckRequest call_request(const Call *call, const char *path);

// Checks a pack in a new context and prints its errors. Without errors it prints only warnings about how the
// file was read. NULL sets `status`.
Model *compile_request(Call *call, const CheckRequest *request, Status *status);
Model *compile_pack(Call *call, const char *path, Status *status);

// Checks the text of -e against a model (see check_script) and prints its errors.
Rule *compile_script(const Call *call, Model *model, const char *code, RuleKind kind);

// Prints a context's diagnostics on standard error, forgets them, and gives the status that they call for.
Status print_diagnostics(const Call *call, Context *context);
Status diagnostics_status(const Context *context);

// ---- Output. A write to standard output that fails turns any status into STATUS_TROUBLE when the call ends.

// As it is: users' text in it must already be escaped for where it goes.
void print_buffer(const Buffer *buffer);

// Control characters are spelled out. print_error adds "houserule: error: " and a newline, and returns
// STATUS_TROUBLE.
void print_text(const Call *call, const char *format, ...) PRINTF_LIKE(2);
Status print_error(const Call *call, const char *format, ...) PRINTF_LIKE(2);

// Prints it and lets it go.
struct json_t;
void print_json(struct json_t *value);
void print_json_line(struct json_t *value);

// A JSON string from text that may hold stray bytes, as a path may.
struct json_t *json_text(Arena *arena, const char *text);

// All or nothing, with a message on failure. The path "-" is standard output.
Status write_files(const Call *call, const FileContents *files, size_t count);

// Likewise, for what was made from a model. It refuses to write over one of the model's sources.
Status write_products(const Call *call, const Model *model, const FileContents *files, size_t count);

// Reads up to LIMIT_SOURCE_BYTES + 1 bytes, with a message on failure.
Status read_file(const Call *call, FileContents *file);

#endif
