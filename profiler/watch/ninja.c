// Noting what each Ninja starts.
#include "profiler/watch/ninja.h"

#include "platform/processes.h"
#include "profiler/support/memory.h"
#include "toolchain/ancestors.h"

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
    Arena scratch = {.exhausted = memory_exhausted};
    OsProcessCommand now;
    if (os_process_command(&scratch, (uint64_t)run->process, &now) && now.folder) {
        run->directory = arena_string(arena, slice_of(now.folder));
    }
    arena_free(&scratch);
}

static void add_command(WatchedNinja *ninja, NinjaProcess process, Words arguments)
{
    NinjaCommands *commands = &ninja->run.commands;
    for (size_t i = 0; i < ninja->running.count; i++) {
        if (commands->items[ninja->running.items[i]].process == process.id) {
            return;
        }
    }
    // Off Windows, Ninja starts `/bin/sh -c COMMAND`. Sampling may first see what that has become.
    bool is_shell = arguments.count == 3 && slice_is(tool_name(arguments.items[0]), "sh") &&
                    strcmp(arguments.items[1], "-c") == 0;
    uint64_t key = HASH_START;
    for (size_t i = is_shell ? 2 : 0; i < arguments.count; i++) {
        key = ninja_command_key(key, slice_of(arguments.items[i]));
    }
    ARRAY_PUSH(&ninja->running, commands->count);
    ARRAY_PUSH(commands,
               (NinjaCommand){process.id, process.start_us, OS_UNKNOWN, key, DECLARED_NONE});
}

static void end_ninja(NinjaWatch *watch, size_t index, bool was_traced, int64_t end_us)
{
    WatchedNinja *ninja = &watch->alive.items[index];
    for (size_t i = 0; i < ninja->running.count; i++) {
        ninja->run.commands.items[ninja->running.items[i]].end_us = end_us;
    }
    // Files' dates are held against this, and a sampled end may be before the log's last line.
    ninja->run.end_us = was_traced ? end_us : os_utc_us();
    ninja->run.was_traced = was_traced;
    if (ninja->run.commands.count) {
        ARRAY_PUSH(&watch->ended, ninja->run);
    }
    ARRAY_FREE(&ninja->running);
    *ninja = watch->alive.items[--watch->alive.count];
}

void ninja_watch_executed(NinjaWatch *watch, NinjaProcess process, const Command *command,
                          Words arguments)
{
    for (size_t i = watch->alive.count; i--;) {
        if (watch->alive.items[i].run.process == process.parent) {
            if (!watch->alive.items[i].run.commands.count) {
                read_directory(&watch->arena, &watch->alive.items[i].run);
            }
            add_command(&watch->alive.items[i], process, arguments);
        } else if (watch->alive.items[i].run.process == process.id) {
            end_ninja(watch, i, false, process.start_us); // It only stood in for this program.
        }
    }
    if (!process.is_driver || !(command->known.traits & TRAIT_NINJA) || command->is_script ||
        !command->folder) {
        return;
    }
    watch->arena.exhausted = memory_exhausted;
    WatchedNinja ninja = {.run = {.process = process.id,
                                  .start_us = process.start_us,
                                  .slots = process.slots == SLOTS_UNLIMITED ? INT32_MAX
                                           : process.slots > 0              ? process.slots
                                                                            : OS_UNKNOWN}};
    if (read_options(&watch->arena, command, &ninja.run)) {
        ARRAY_PUSH(&watch->alive, ninja);
    }
}

void ninja_watch_ended(NinjaWatch *watch, int64_t id, bool was_traced, int64_t end_us)
{
    for (size_t index = watch->alive.count; index--;) {
        WatchedNinja *ninja = &watch->alive.items[index];
        for (size_t i = ninja->running.count; i--;) {
            NinjaCommand *command = &ninja->run.commands.items[ninja->running.items[i]];
            if (command->process == id) {
                command->end_us = end_us;
                ninja->running.items[i] = ninja->running.items[--ninja->running.count];
            }
        }
        if (ninja->run.process == id) {
            end_ninja(watch, index, was_traced, end_us);
        }
    }
}

void ninja_watch_finish(NinjaWatch *watch, RunLog *log, int64_t now_us)
{
    while (watch->alive.count) {
        end_ninja(watch, 0, false, now_us);
    }
    for (size_t i = 0; i < watch->ended.count; i++) {
        if (log->path) {
            DeclaredGraph graph = ninja_join(&watch->ended.items[i]);
            run_log_add_graph(log, &graph);
            declared_graph_free(&graph);
        }
        ARRAY_FREE(&watch->ended.items[i].commands);
    }
    ARRAY_FREE(&watch->alive);
    ARRAY_FREE(&watch->ended);
    arena_free(&watch->arena);
}
