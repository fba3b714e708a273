// The one table of programs: what each known name stands for, to the wrapper, the watcher and the
// analysis alike.
#ifndef TOOLCHAIN_PROGRAMS_H
#define TOOLCHAIN_PROGRAMS_H

#include "toolchain/tool.h"

typedef enum {
    ROLE_UNKNOWN,
    ROLE_UTILITY,     // Housekeeping, such as mkdir or sed.
    ROLE_SHELL,       // It runs commands one after another.
    ROLE_LAUNCHER,    // It runs the command in its arguments: env, libtool, ccache.
    ROLE_INTERPRETER, // It runs the script in its arguments.
    ROLE_EMULATOR,    // It runs a program that was made for another system.
    ROLE_COMPILER,
    ROLE_LINKER,
    ROLE_ARCHIVER,
    ROLE_CONFIGURE,   // It prepares a build.
    ROLE_DRIVER,      // It schedules a build's jobs: make, Ninja, Cargo.
    ROLE_TEST_RUNNER, // It runs tests, often with time limits.
    ROLE_PROFILER,    // One of our own programs.
} ProgramRole;

enum {
    // Its name may follow a target or a vendor: `x86_64-w64-mingw32-gcc`, `llvm-ar`.
    TRAIT_TARGETED = 1 << 0,
    TRAIT_MAKE = 1 << 1,
    TRAIT_NINJA = 1 << 2,
    TRAIT_CARGO = 1 << 3,
    TRAIT_TAKES_J = 1 << 4,   // It runs as many jobs as -j says, and does not just pass that on.
    TRAIT_DAEMON = 1 << 5,    // It hands its work to a daemon.
    TRAIT_CACHE = 1 << 6,     // It may serve an earlier compile's object.
    TRAIT_MICROSOFT = 1 << 7, // Off Windows the name is another program's, such as link(1).
    // Of a test runner: each test is a process of its own; it builds the tests before it runs them.
    TRAIT_SCHEDULES = 1 << 8,
    TRAIT_BUILDS = 1 << 9,
    TRAIT_WHOLE = 1 << 10,      // It schedules work of its own that we cannot tell apart: one job.
    TRAIT_PYTHON = 1 << 11,     // -m names a module.
    TRAIT_TIME_LIMIT = 1 << 12, // It ends its command after a time.
};

typedef struct {
    ProgramRole role;
    ToolFamily family;
    unsigned traits;
    const char *subcommand; // The argument that gave it its role, or NULL.
    size_t prefix_size;     // Of the target or vendor before its name.
} KnownProgram;

// `name` has no folder and no suffix such as ".exe". Case, a target before the name and a version
// after it are seen through. All is zero for a name that the table lacks.
KnownProgram program_named(Slice name);

// The same for a path, and by its arguments too where they change the role, as in `cargo test`.
// `arguments` are those after the program's own name, and end with NULL.
KnownProgram program_called(const char *path, const char *const *arguments);

// Cargo runs a package's build script under such a name.
static inline bool program_is_build_script(Slice name)
{
    return slice_starts_with(name, "build-script-");
}

static inline bool role_schedules_jobs(ProgramRole role)
{
    return role == ROLE_DRIVER || role == ROLE_TEST_RUNNER;
}

// Whether it runs the program in its arguments within its own process, as the dynamic loader does;
// and whether it is an emulator that does so, such as those that binfmt_misc starts.
bool program_loads_another(Slice name);
bool program_emulates_processor(Slice name);

// As the log spells it. A word that is no role's gives ROLE_UNKNOWN.
const char *role_name(ProgramRole role);
ProgramRole role_named(Slice word);

// `gcc-12` and `python3.11` without their versions.
Slice program_without_version(Slice name);

#endif
