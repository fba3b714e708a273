// A command joins the statement that expands to it. Where several do, they are taken in the order
// in which Ninja's log says that they started.
#include "profiler/watch/ninja_join.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    FILE_CLOCK_US = 20000, // File systems date a file by a clock that lags this much.
};

typedef struct {
    NinjaRun *run;
    NinjaManifest manifest;
    NinjaCommands logged; // Empty unless the last build in Ninja's log is this one.
    int64_t logged_origin_us;
    int64_t written_us; // When the manifest was, if that was during the build; else 0.
    Arena arena;
} NinjaJoin;

uint64_t ninja_command_key(uint64_t key, Slice text)
{
    // Windows' Ninja keeps each path's slashes as they were written.
    const char slash = OS_TRAITS.windows_conventions ? '/' : '\\';
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if ((unsigned char)c > ' ' && c != '"' && c != '\'' && c != '\\' && c != slash) {
            key = hash_add(key, (Slice){&c, 1});
        }
    }
    return key;
}

static void read_log(NinjaJoin *join)
{
    const NinjaRun *run = join->run;
    NinjaDates dates = {file_modified_us(run->directory, join->manifest.log),
                        file_modified_us(run->directory, run->manifest), run->directory};
    const char *path = os_path_join(&join->arena, run->directory, join->manifest.log);
    NinjaLines lines = {0};
    Slice text;
    if (dates.log_us <= run->end_us && !file_read_whole(&join->arena, path, &text)) {
        ninja_log_parse(text, dates, &(LogVisitor){0}, &lines);
    }
    // The log was last written as its last command ended.
    join->logged_origin_us = lines.count ? dates.log_us - lines.items[lines.count - 1].end_us : 0;
    if (join->logged_origin_us >= run->start_us - FILE_CLOCK_US) {
        ninja_commands_in_log(&join->manifest, &lines, &join->logged);
        ninja_note_earlier_builds(&join->manifest, &lines);
    }
    ARRAY_FREE(&lines);
}

typedef struct {
    Names keys;      // Of the commands that were seen.
    uint32_t *first; // For each key, the next node to give out,
    uint32_t *next;  // and for each node, the one after it.
} Candidates;

static void put_first(Candidates *candidates, NinjaManifest *manifest, uint32_t node)
{
    uint64_t key = ninja_command_key(HASH_START, ninja_manifest_command(manifest, node));
    uint32_t number = names_find(&candidates->keys, (Slice){(const char *)&key, sizeof key});
    if (number != NAME_NOT_FOUND) {
        candidates->next[node] = candidates->first[number];
        candidates->first[number] = node;
    }
}

static Candidates find_candidates(NinjaJoin *join)
{
    const NinjaCommands *seen = &join->run->commands;
    const DeclaredGraph *graph = &join->manifest.graph;
    Candidates candidates = {.first = arena_array(&join->arena, seen->count, sizeof(uint32_t)),
                             .next =
                                 arena_array(&join->arena, graph->nodes.count, sizeof(uint32_t))};
    for (size_t i = 0; i < seen->count; i++) {
        Slice key = {(const char *)&seen->items[i].key, sizeof(uint64_t)};
        candidates.first[names_add(&candidates.keys, key)] = DECLARED_NONE;
    }
    bool *is_logged = arena_array(&join->arena, graph->nodes.count, sizeof *is_logged);
    for (size_t i = 0; i < join->logged.count; i++) {
        is_logged[join->logged.items[i].node] = true;
    }
    for (uint32_t node = (uint32_t)graph->nodes.count; node--;) {
        if (!is_logged[node] && !(graph->nodes.items[node].flags & DECLARED_PHONY)) {
            put_first(&candidates, &join->manifest, node);
        }
    }
    for (size_t i = join->logged.count; i--;) {
        put_first(&candidates, &join->manifest, join->logged.items[i].node);
    }
    return candidates;
}

// Returns whether every command of the present manifest has found its node.
static bool find_nodes(NinjaJoin *join)
{
    Candidates candidates = find_candidates(join);
    bool has_all = true;
    for (size_t i = 0; i < join->run->commands.count; i++) {
        NinjaCommand *command = &join->run->commands.items[i];
        Slice key = {(const char *)&command->key, sizeof command->key};
        uint32_t *first = &candidates.first[names_find(&candidates.keys, key)];
        command->node = *first;
        // With a new manifest Ninja starts afresh, and may run a command again.
        if (command->start_us >= join->written_us) {
            has_all &= *first != DECLARED_NONE;
            *first = *first == DECLARED_NONE ? DECLARED_NONE : candidates.next[*first];
        }
    }
    names_free(&candidates.keys);
    return has_all;
}

// Sampling tells which process a command had, and the log when it ran. A command that failed is
// not in the log, nor are those from before Ninja started afresh with a new manifest.
static void add_what_was_seen(NinjaJoin *join)
{
    NinjaCommands *seen = &join->run->commands;
    size_t *places = arena_array(&join->arena, join->manifest.graph.nodes.count, sizeof *places);
    // Neither kind of start is exact, so one just before the writing came after it.
    int64_t before_us = join->written_us - FILE_CLOCK_US;
    for (size_t i = 0; i < join->logged.count; i++) {
        NinjaCommand *command = &join->logged.items[i];
        command->start_us += join->logged_origin_us;
        command->end_us += join->logged_origin_us;
        places[command->node] = i + 1;
    }
    NinjaCommands all = {0};
    for (size_t i = 0; i < seen->count; i++) {
        size_t place = seen->items[i].node == DECLARED_NONE ? 0 : places[seen->items[i].node];
        if (seen->items[i].start_us < before_us &&
            (!place || join->logged.items[place - 1].start_us >= before_us)) {
            ARRAY_PUSH(&all, seen->items[i]);
        } else if (place) {
            join->logged.items[place - 1].process = seen->items[i].process;
        } else if (seen->items[i].node != DECLARED_NONE) {
            ARRAY_PUSH(&join->logged, seen->items[i]);
        }
    }
    for (size_t i = 0; i < join->logged.count; i++) {
        NinjaCommand command = join->logged.items[i];
        if (command.start_us >= before_us) {
            command.start_us = figure_max(command.start_us, join->written_us);
        }
        ARRAY_PUSH(&all, command);
    }
    ARRAY_FREE(&join->logged);
    join->logged = all;
}

static const char *join_commands(NinjaJoin *join)
{
    NinjaRun *run = join->run;
    int64_t written_us = file_modified_us(run->directory, run->manifest);
    if (written_us > run->end_us && written_us <= os_utc_us()) {
        return arena_join(&join->arena, run->manifest, " was written again after that build", "");
    }
    // Ninja starts nothing for a while after it has had the manifest written.
    join->written_us = written_us > run->start_us && written_us <= run->end_us ? written_us : 0;
    read_log(join);
    bool has_all = find_nodes(join);
    if (!run->was_traced) {
        has_all |= join->logged.count > 0;
        add_what_was_seen(join);
    }
    return has_all || join->manifest.graph.problem
               ? join->manifest.graph.problem
               : arena_join(&join->arena, "it ran a command that is not in ", run->manifest, "");
}

DeclaredGraph ninja_join(NinjaRun *run)
{
    NinjaJoin join = {.run = run,
                      .manifest = ninja_manifest_read(run->directory, run->manifest),
                      .arena = memory_arena()};
    if (!join.manifest.graph.problem) {
        join.manifest.graph.problem = join_commands(&join);
    }
    DeclaredGraph graph =
        ninja_graph_that_ran(&join.manifest, run->manifest,
                             run->was_traced ? &run->commands : &join.logged, join.written_us);
    graph.process = run->process;
    graph.start_us = run->start_us;
    graph.slots = run->slots;
    ARRAY_FREE(&join.logged);
    ninja_manifest_free(&join.manifest);
    arena_free(&join.arena);
    return graph;
}
