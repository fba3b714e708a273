// Telling tests, and whatever may be one, from the tools of a build.
//
// A traced program can tell that it is: it sees a debugger, cannot trace its own children, and is
// woken by the signals that it ignores. Tools do not mind, but a test may.
#include "profiler/watch/letting_go.h"

#include "toolchain/variables.h"

static bool is_named_for_tests(Slice goal)
{
    static const char WORDS[] = "check distcheck installcheck test tests unittest unittests "
                                "selftest selftests kselftest runtest runtests";
    if (os_path_is_absolute(goal) || slice_contains(goal, ".") || slice_contains(goal, "=")) {
        return false;
    }
    while (goal.size) {
        Slice part = slice_take(goal, strcspn(goal.data, "-_/"));
        if (list_has(WORDS, part)) {
            return true;
        }
        goal = slice_skip(goal, part.size + 1);
    }
    return false;
}

// As in `make check` or `ninja unit-tests`.
static bool was_asked_for_tests(const Process *driver)
{
    for (const char *const *word = driver->execution->command.arguments + 1; *word; word++) {
        if (**word != '-' && is_named_for_tests(slice_of(*word))) {
            return true;
        }
    }
    return false;
}

// A build may be run from the root folder, as in many containers.
static bool holds_as_its_own(const char *folder, const char *file)
{
    return folder && file && os_path_is_within(slice_of(file), slice_of(folder)) &&
           !os_path_is_within(SLICE("/usr/bin"), slice_of(folder));
}

// Not the folder that it started in: `make -C` has moved since.
static const char *folder_of(Process *driver)
{
    Execution *execution = driver->execution;
    if (!execution->later_folder && !driver->has_ended) {
        execution->later_folder = os_trace_folder(&execution->arena, driver->id);
    }
    return execution->later_folder;
}

static bool is_installed(const OsProgram *program)
{
    Slice file = slice_skip(slice_of(program->file), 1);
    if (list_has("usr bin sbin lib lib64 opt nix gnu snap", slice_split(&file, '/'))) {
        return true;
    }
    Slice folder =
        os_path_folder(slice_of(program->interpreter ? program->interpreter : program->path));
    for (Slice rest = slice_of(variable_in(program->environment.items, "PATH")); rest.size;) {
        if (slice_equals(slice_split(&rest, ':'), folder)) {
            return true;
        }
    }
    return false;
}

// A build may put its products anywhere, as under `make O=/scratch`. But above every driver, an
// unknown program may itself be the build's tool.
static bool is_product_elsewhere(const Process *process, const OsProgram *program)
{
    return !is_installed(program) &&
           (process->is_below_driver ||
            holds_as_its_own(process->execution->command.folder, program->file));
}

// `role` is that of the running file, which for a script is its interpreter.
static bool may_be_test(const Tree *tree, Process *process, const OsProgram *program,
                        ProgramRole role)
{
    // A project may well name a program of its own `test` or `sort`.
    bool may_be_own = role == ROLE_UNKNOWN || role == ROLE_UTILITY;
    bool is_relative = !program->interpreter && !os_path_is_absolute(slice_of(program->path));
    // The file is the dynamic loader's or QEMU's, so neither its place nor its symbols tell.
    bool is_hidden = may_be_own && program_loads_another(tool_name(program->path));
    if (may_be_own &&
        (is_relative || is_hidden || holds_as_its_own(tree->log->directory, program->file))) {
        return true;
    }
    if (role == ROLE_UNKNOWN && is_product_elsewhere(process, program)) {
        return true;
    }
    for (Process *above = process->parent; above; above = above->parent) {
        if (above->execution->command.role != COMMAND_DRIVER) {
            continue;
        }
        if ((may_be_own && holds_as_its_own(folder_of(above), program->file)) ||
            ((role == ROLE_UNKNOWN || role == ROLE_INTERPRETER) && was_asked_for_tests(above))) {
            return true;
        }
    }
    return false;
}

bool should_let_go(const Tree *tree, Process *process, const OsProgram *program)
{
    const Command *command = &process->execution->command;
    if (process->is_in_test || command->known.role == ROLE_EMULATOR) {
        return true;
    }
    if (command->known.role == ROLE_TEST_RUNNER) {
        // One such as pytest runs its tests within itself.
        return command->role == COMMAND_PROGRAM && !(command->known.traits & TRAIT_BUILDS);
    }
    // The parts of a compiler that is traced, such as the cc1 of one that has just been built.
    if (process->is_build_step || (process->job && process->job->kind == JOB_COMPILE)) {
        return false;
    }
    const char *running = program->interpreter ? program->interpreter : program->path;
    ProgramRole role =
        command->is_script ? program_named(tool_name(running)).role : command->known.role;
    return may_be_test(tree, process, program, role);
}
