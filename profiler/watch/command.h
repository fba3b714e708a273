// What a process is running: its part in the build, and a name that its owner would know.
#ifndef PROFILER_WATCH_COMMAND_H
#define PROFILER_WATCH_COMMAND_H

#include "platform/watch.h"
#include "toolchain/programs.h"

typedef enum {
    COMMAND_UTILITY,   // Housekeeping, such as mkdir or sed.
    COMMAND_SHELL,     // It only runs other commands, as env and libtool do too.
    COMMAND_PROGRAM,   // A generator, a test, or anything else.
    COMMAND_DRIVER,    // make, Ninja, Cargo.
    COMMAND_CONFIGURE, // One job, even though it runs make.
    COMMAND_COMPILER,  // Or a linker or an archiver, perhaps behind a launcher.
    COMMAND_WRAPPER,   // procstat-cc.
    COMMAND_OPAQUE,    // One job whatever it runs, because we cannot or must not look inside.
} CommandRole;

typedef struct {
    CommandRole role;
    KnownProgram known; // What the table says of the program, or of the script.
    // The file name of the program, or of the script that it interprets. Never another argument,
    // since those may be secret.
    const char *name;
    const char *job_name; // A better one for its job, as for Cargo's build scripts; or NULL.
    const char *path;     // Of that file.
    bool is_emulated; // Only the kernel can start it as it was started, so never start it again.
    bool is_script;
    bool is_runner;           // It is known to run the command in its arguments, as libtool does.
    bool is_bare_interpreter; // As in `python -c`, whose name says little.
    const char *const *arguments; // From the program or script on. Ends with NULL.
    const char *folder;
    // Of a compiler or a wrapper: the words from the tool's name on, and what precedes them.
    const char *const *tool;
    ToolFamily family;
    const char *tool_name;
    const char *launcher;
} Command;

// The result is all in the arena. Under sampling, the program's path may be a bare name.
Command command_read(Arena *arena, const OsProgram *program);

// The path of what the process would run by that name, or NULL.
const char *command_search(Arena *arena, const OsProgram *program, const char *name);

// The index of the first argument that is in the list, as for list_has; or 0.
size_t command_find(const Command *command, const char *list);

// A hash that tells one command from another. `folder` may be NULL.
uint64_t command_key(const char *folder, const char *const *arguments);

#endif
