// Noting what each Ninja starts.
#include "profiler/watch/ninja.h"

#include "profiler/support/memory.h"

// Takes -C and -f. False for `ninja -t`, which builds nothing.
static bool read_options(Arena *arena, const Command *command, NinjaRun *run)
{
    const char *folder = "";
    run->manifest = NINJA_MANIFEST;
    for (const char *const *next = command->arguments + 1; *next && strcmp(*next, "--") != 0;
         next++) {
        const char *word = *next;
        const char *letter = word + 1;
        if (*word != '-' || *(letter += strspn(letter, "nv")) == '\0' || *letter == '-') {
            continue;
        }
        const char *value = letter[1] || !next[1] ? letter + 1 : *++next;
        if (*letter == 't') {
            return false;
        }
        folder = *letter == 'C' ? value : folder;
        run->manifest = *letter == 'f' ? arena_string(arena, slice_of(value)) : run->manifest;
    }
    const char *directory =
        *folder ? os_path_join(arena, command->folder, folder) : command->folder;
    run->directory = arena_string(arena, slice_of(directory));
    return true;
}

// Sampling may first see a Ninja before or after it has obeyed -C. By its first command, it has.
static void read_directory(Arena *arena, NinjaRun *run)
{
    Arena scratch = memory_arena();
    OsProcessCommand now;
    if (os_process_command(&scratch, (uint64_t)run->process, &now) && now.folder) {
        run->directory = arena_string(arena, slice_of(now.folder));
    }
    arena_free(&scratch);
}

static void add_command(Tree *tree, NinjaRun *run, Process *process, Words arguments)
{
    if (!run->commands.count) {
        read_directory(&tree->arena, run);
    }
    // Off Windows, Ninja starts `/bin/sh -c COMMAND`. Sampling may first see what that has become.
    bool is_shell = arguments.count == 3 && slice_is(tool_name(arguments.items[0]), "sh") &&
                    strcmp(arguments.items[1], "-c") == 0;
    uint64_t key = HASH_START;
    for (size_t i = is_shell ? 2 : 0; i < arguments.count; i++) {
        key = ninja_command_key(key, slice_of(arguments.items[i]));
    }
    ARENA_PUSH(
        &tree->arena, &run->commands,
        (NinjaCommand){(int64_t)process->id, process->start_us, OS_UNKNOWN, key, DECLARED_NONE});
    process->ninja_command = run->commands.count;
}

// NULL unless the Ninja that its parent is now has started it.
static NinjaCommand *command_of(const Process *process)
{
    const NinjaRun *run = process->ninja_command ? process->parent->ninja : NULL;
    size_t index = process->ninja_command - 1;
    bool is_listed = run && index < run->commands.count &&
                     run->commands.items[index].process == (int64_t)process->id;
    return is_listed ? &run->commands.items[index] : NULL;
}

static void end_run(Tree *tree, Process *process, bool was_traced, int64_t end_us)
{
    NinjaRun *run = process->ninja;
    process->ninja = NULL;
    if (!run || !run->commands.count) {
        return;
    }
    for (size_t i = 0; i < run->commands.count; i++) {
        NinjaCommand *command = &run->commands.items[i];
        command->end_us = command->end_us == OS_UNKNOWN ? end_us : command->end_us;
    }
    // Files' dates are held against this, and a sampled end may be before the log's last line.
    run->end_us = was_traced ? end_us : os_utc_us();
    run->was_traced = was_traced;
    ARENA_PUSH(&tree->arena, &tree->ninjas, run);
}

void ninja_note_program(Tree *tree, Process *process, Words arguments)
{
    if (process->parent && process->parent->ninja && !command_of(process)) {
        add_command(tree, process->parent->ninja, process, arguments);
    }
    end_run(tree, process, false, process->start_us); // It only stood in for this program.
    const Command *command = &process->execution->command;
    if (command->role != COMMAND_DRIVER || process->job || !(command->known.traits & TRAIT_NINJA) ||
        command->is_script || !command->folder) {
        return;
    }
    NinjaRun *run = arena_allocate(&tree->arena, sizeof *run);
    *run = (NinjaRun){.process = (int64_t)process->id,
                      .start_us = process->start_us,
                      .slots =
                          process->slots > 0 ? figure_min(process->slots, INT32_MAX) : OS_UNKNOWN};
    process->ninja = read_options(&tree->arena, command, run) ? run : NULL;
}

void ninja_note_end(Tree *tree, Process *process, bool was_traced, int64_t end_us)
{
    if (command_of(process)) {
        command_of(process)->end_us = end_us;
    }
    end_run(tree, process, was_traced, end_us);
}
