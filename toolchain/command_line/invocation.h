// What a command line says that a tool will do. Reading it changes nothing, and looks at no state
// of this process, so the command may be another's. Arenas must have an `exhausted` handler.
#ifndef TOOLCHAIN_COMMAND_LINE_INVOCATION_H
#define TOOLCHAIN_COMMAND_LINE_INVOCATION_H

#include "base/words.h"
#include "record/row.h"
#include "toolchain/tool.h"

typedef struct {
    const char *const *arguments;   // The tool's name comes first. Ends with NULL.
    const char *folder;             // The working directory, or NULL if it is unknown.
    const char *const *environment; // NAME=VALUE words that end with NULL; or NULL.
} CommandLine;

// Paths are as the command names them, so a relative one starts from `folder`.
typedef struct {
    RowKind kind;
    ToolFamily family;
    // Without the tool's name, and with response files expanded. Ends with NULL.
    const char *const *arguments;
    const char *folder; // The command's, or the one that it tells the tool to work in.
    const char *output; // As named, or the default that the tool picks. NULL if unknown.
    // Where gcc and clang, or their versions, differ over that: the other file that it may be.
    const char *alternative_output;
    const char *dependency_file; // In Make's syntax. NULL unless the build asked for one.
    Words other_outputs;         // Further objects, modules, import libraries, maps.
    const char *name;            // What to call the job, or NULL if its output will do.
    const char *source;          // The first source file, or NULL.
    const char *input;           // The first source, object or archive, or NULL.
    Words inputs;    // All of those, and forced headers, modules and linker scripts as well.
    Words libraries; // The values of -l. One that starts with a colon is a file's whole name.
    Words library_folders;
    size_t source_count;    // For a gcc-style driver.
    bool makes_only_module; // gcc's -fmodule-only.
    bool is_guessed;        // We do not know the tool, so what we take for a path may be any text.
    bool query;             // It asks about the tool and builds nothing.
    bool data_on_stdout;    // Standard output carries a product, which nothing may alter or add to.
    bool stdout_unknown;    // It may: we cannot tell where the product goes.
    bool partly_read;       // A response file was a pipe, or past the limits.
    bool diagnoses_on_stdout; // As cl and link do.
    bool wants_raw;           // The user asked for mangled names, or for output that programs read.
    bool links;               // A linker runs, which may be many processes.
    bool preprocesses;        // The output is preprocessed text.
    bool skips_preprocessor;  // The source is assembly, or has been preprocessed already.
    bool writes_afresh;       // The tool is known to replace its outputs, and never to update them.
    bool has_own_wrapper;     // gcc's -wrapper.
    bool pipes;               // gcc's -pipe.
} Invocation;

// The result borrows from the command's strings.
Invocation invocation_read(Arena *arena, ToolFamily family, CommandLine command);

// The kind for the job's row. A compile that keeps no output builds nothing, and so is logged as a
// probe. `kind` itself stays, since people also run such commands to read the diagnostics.
RowKind invocation_row_kind(const Invocation *invocation);

// Whether the package that Cargo runs a program for comes from a registry, from git or from
// `cargo vendor`.
bool cargo_is_third_party(Arena *arena, const char *const *environment);

// What to call the run of a Cargo package's build script or test, or NULL if `program` is neither.
const char *cargo_name_run(Arena *arena, Slice program, const char *const *environment);

// Whether it has any of the options, which are separated by spaces.
bool invocation_has(const Invocation *invocation, const char *options);

// The values of those options, be they joined or the next argument.
Words invocation_values(Arena *arena, const Invocation *invocation, const char *options);

// The rest look at the files themselves, and so are done only on request.

// The path of `name` in the first of the folders that has it, or NULL.
const char *invocation_find_in(Arena *arena, const Invocation *invocation, Words folders,
                               const char *name);

// The files that `libraries` lead to in `library_folders`. The system's own are not searched for.
Words invocation_find_libraries(Arena *arena, const Invocation *invocation);

// Once the tool has run: `output`, or `alternative_output` if that is the one that it wrote. Like
// the next, it is fit for the log: a guess is NULL unless the file exists.
const char *invocation_find_output(Arena *arena, const Invocation *invocation);
const char *invocation_find_source(Arena *arena, const Invocation *invocation);

// Whether the job can be killed at any moment and started again, with the same result. It cannot if
// it uses standard input or output, a pipe or a device, or if it changes a file in place.
bool invocation_can_restart(Arena *arena, const Invocation *invocation);

#endif
