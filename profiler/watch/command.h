// What a process is running: its part in the build, and a name that its owner would know.
#ifndef PROFILER_WATCH_COMMAND_H
#define PROFILER_WATCH_COMMAND_H

#include "base/words.h"
#include "toolchain/programs.h"

// A program as the system shows it when it starts.
typedef struct {
    const char *path;   // Its last part is the name that the program was called by.
    const char *file;   // The file that this leads to, or NULL.
    const char *folder; // The working directory, or NULL.
    // For a script that was run by its #! line, `path` and the first argument are the script.
    const char *interpreter;
    Words arguments;
    Words environment;
} Launch;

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
    const char
        *job_name;    // A better one for its job, as for a Cargo package's build script; or NULL.
    const char *path; // Of that file.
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
    const char *daemon; // The name of a daemon that this command hands its work to, or NULL.
} Command;

// The result is all in the arena.
Command command_read(Arena *arena, const Launch *launch);

#endif
