// A command joins the statement that expands to it. Where several do, they are taken in the order
// in which Ninja's log says that they started.
#include "profiler/watch/ninja_join.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"

enum {
    FILE_CLOCK_US = 20000, // File systems date a file by a clock that lags this much.
};

typedef struct {
    NinjaRun *run;
    NinjaManifest manifest;
    NinjaCommands logged; // Empty unless the last build in Ninja's log is this one.
    size_t *places;       // For each node, its number in that, from 1; or 0.
    int64_t written_us;   // When the manifest was, if that was during the build; else 0.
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
    int64_t origin_us = lines.count ? dates.log_us - lines.items[lines.count - 1].end_us : 0;
    if (origin_us >= run->start_us - FILE_CLOCK_US) {
        ninja_commands_in_log(&join->manifest, &lines, &join->logged);
        ninja_note_earlier_builds(&join->manifest, &lines);
    }
    join->places = arena_array(&join->arena, join->manifest.graph.nodes.count, sizeof(size_t));
    for (size_t i = 0; i < join->logged.count; i++) {
        NinjaCommand *command = &join->logged.items[i];
        command->start_us += origin_us;
        command->end_us += origin_us;
        join->places[command->node] = i + 1;
    }
    ARRAY_FREE(&lines);
}

typedef struct {
    TABLE(uint32_t) first; // For the key of each command that was seen, the next node to give out,
    uint32_t *next;        // and for each node, the one after it.
} Candidates;

static void put_first(Candidates *candidates, NinjaManifest *manifest, uint32_t node)
{
    uint64_t key = ninja_command_key(HASH_START, ninja_manifest_command(manifest, node));
    uint32_t *first = TABLE_FIND(&candidates->first, BYTES_OF(key));
    if (first) {
        candidates->next[node] = *first;
        *first = node;
    }
}

static Candidates find_candidates(NinjaJoin *join)
{
    const NinjaCommands *seen = &join->run->commands;
    const DeclaredGraph *graph = &join->manifest.graph;
    Candidates candidates = {.next =
                                 arena_array(&join->arena, graph->nodes.count, sizeof(uint32_t))};
    for (size_t i = 0; i < seen->count; i++) {
        (void)TABLE_AT(&candidates.first, BYTES_OF(seen->items[i].key), DECLARED_NONE);
    }
    for (uint32_t node = (uint32_t)graph->nodes.count; node--;) {
        if (!join->places[node] && !(graph->nodes.items[node].flags & DECLARED_PHONY)) {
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
        uint32_t *first = TABLE_AT(&candidates.first, BYTES_OF(command->key), DECLARED_NONE);
        command->node = *first;
        // With a new manifest Ninja starts afresh, and may run a command again.
        if (command->start_us >= join->written_us) {
            has_all &= *first != DECLARED_NONE;
            *first = *first == DECLARED_NONE ? DECLARED_NONE : candidates.next[*first];
        }
    }
    TABLE_FREE(&candidates.first);
    return has_all;
}

// Sampling tells which process a command had, and the log when it ran. A command that failed is
// not in the log, nor are those from before Ninja started afresh with a new manifest.
static void add_what_was_seen(NinjaJoin *join)
{
    NinjaCommands *seen = &join->run->commands;
    // Neither kind of start is exact, so one just before the writing came after it.
    int64_t before_us = join->written_us - FILE_CLOCK_US;
    NinjaCommands all = {0};
    for (size_t i = 0; i < seen->count; i++) {
        size_t place = seen->items[i].node == DECLARED_NONE ? 0 : join->places[seen->items[i].node];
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

void ninja_record(NinjaRun *run, RunLog *log)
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
    run_log_add_graph(log, &graph);
    declared_graph_free(&graph);
    ARRAY_FREE(&join.logged);
    ninja_manifest_free(&join.manifest);
    arena_free(&join.arena);
}
