// Rows from Ninja's log and its manifest.
#include "profiler/model/ninja/log_rows.h"

#include "profiler/model/declared/rows.h"
#include "profiler/model/ninja/ran.h"
#include "profiler/support/files.h"
#include "toolchain/command_line/invocation.h"

// The first compiler, linker or archiver among the commands that `&&` joins. Quotes are ignored,
// which may cut a path short, so a source counts only if the node declares it.
static void describe_command(Arena *arena, NinjaManifest *manifest, uint32_t node, Row *row)
{
    Words all = words_split(arena, ninja_manifest_command(manifest, node), ' ');
    Words words = {0};
    row->kind = ROW_OTHER;
    for (size_t i = 0; i <= all.count; i++) {
        if (i < all.count && strcmp(all.items[i], "&&") != 0) {
            if (*all.items[i]) {
                words_append(arena, &words, all.items[i]);
            }
            continue;
        }
        const char *const *tool =
            words.count ? words.items + tool_index_behind_launchers(words.items) : NULL;
        words = (Words){0};
        if (tool && tool_family(*tool) != TOOL_OTHER) {
            CommandLine line = {tool, manifest->graph.directory, NULL};
            Invocation invocation = invocation_read(arena, tool_family(*tool), line);
            row->tool = tool_name(*tool);
            row->kind = invocation.kind == ROW_PROBE ? ROW_OTHER : invocation.kind;
            if (invocation.source &&
                ninja_manifest_find(manifest, slice_of(invocation.source)) != DECLARED_NONE) {
                row->source = slice_of(invocation.source);
            }
            return;
        }
    }
}

void ninja_log_visit(const NinjaLines *lines, NinjaManifest *manifest, const char *directory,
                     const LogVisitor *visitor)
{
    Names commands = {0};
    Arena scratch = memory_arena();
    for (size_t i = 0; i < lines->count; i++) {
        const NinjaLine *line = &lines->items[i];
        uint32_t node = manifest ? ninja_manifest_writer(manifest, line->output) : DECLARED_NONE;
        // A command with several outputs has a line for each.
        uint64_t key[] = {(uint64_t)line->start_us, (uint64_t)line->end_us,
                          names_hash(line->command), node};
        if (!line->is_of_last_build || !names_add_new(&commands, BYTES_OF(key))) {
            continue;
        }
        LogRow found = {.row = row_unknown()};
        found.row.output = line->output;
        found.row.directory = slice_of(directory);
        found.row.usage.start_us = line->start_us;
        found.row.usage.wall_us = line->end_us - line->start_us;
        found.row.watch = SLICE(WATCH_NINJA);
        if (node != DECLARED_NONE) {
            // Compacting the log may have put another of its outputs first.
            const DeclaredGraph *graph = &manifest->graph;
            found.row.output =
                names_text(&graph->files.names, declared_link(graph, node, 0)->target);
            arena_reset(&scratch);
            describe_command(&scratch, manifest, node, &found.row);
        }
        visitor->row(visitor->context, &found);
    }
    arena_free(&scratch);
    names_free(&commands);
}

static void visit_graph_row(void *context, const Row *row)
{
    const LogVisitor *visitor = context;
    LogRow found = {.row = *row};
    found.row.watch = SLICE(WATCH_NINJA);
    visitor->row(visitor->context, &found);
}

static void visit_with_graph(const NinjaLines *lines, NinjaManifest *manifest,
                             const char *directory, LogVisitor visitor)
{
    NinjaCommands commands = {0};
    ninja_log_visit(lines, manifest->graph.problem ? NULL : manifest, directory, &visitor);
    if (!manifest->graph.problem && !ninja_commands_in_log(manifest, lines, &commands)) {
        manifest->graph.problem = NINJA_MANIFEST " no longer makes all that the last build made";
    }
    ninja_note_earlier_builds(manifest, lines);
    DeclaredGraph graph = ninja_graph_that_ran(manifest, NINJA_MANIFEST, &commands, 0);
    graph.directory = directory;
    graph.start_us = 0;
    declared_rows_write(&graph, visit_graph_row, &visitor);
    declared_graph_free(&graph);
    ARRAY_FREE(&commands);
}

// Replaces the manifest with that in the folder, if its `builddir` leads to the log.
static bool take_manifest_of(Arena *arena, const char *folder, const char *log,
                             NinjaManifest *manifest)
{
    const char *directory = os_real_path(arena, folder);
    if (!directory || file_modified_us(directory, NINJA_MANIFEST) == OS_UNKNOWN) {
        return false;
    }
    NinjaManifest other = ninja_manifest_read(directory, NINJA_MANIFEST);
    const char *its_log = os_real_path(arena, os_path_join(arena, directory, other.log));
    bool fits = its_log && slice_is(slice_of(os_real_path(arena, log)), its_log);
    ninja_manifest_free(fits ? manifest : &other);
    *manifest = fits ? other : *manifest;
    return fits;
}

// For a log with no manifest beside it, Ninja may have run in a folder above, or in ours.
static bool find_manifest_elsewhere(Arena *arena, const char *log, NinjaManifest *manifest)
{
    Slice path = slice_of(os_path_join(arena, os_current_folder(arena), log));
    for (; os_path_folder(path).size < path.size; path = os_path_folder(path)) {
        if (take_manifest_of(arena, arena_string(arena, os_path_folder(path)), log, manifest)) {
            return true;
        }
    }
    return take_manifest_of(arena, ".", log, manifest);
}

const char *ninja_log_read(const char *path, const LogVisitor *visitor)
{
    Arena arena = memory_arena();
    const char *folder = arena_string(&arena, os_path_folder(slice_of(path)));
    NinjaManifest manifest = ninja_manifest_read(folder, NINJA_MANIFEST);
    const char *directory = "";
    if (file_modified_us(folder, NINJA_MANIFEST) == OS_UNKNOWN &&
        find_manifest_elsewhere(&arena, path, &manifest)) {
        folder = directory = manifest.graph.directory;
    }
    NinjaDates dates = {file_modified_us(NULL, path), file_modified_us(folder, NINJA_MANIFEST),
                        folder};
    NinjaLines lines = {0};
    Slice text = {0};
    const char *problem = dates.log_us == OS_UNKNOWN
                              ? "it is Ninja's log, which must be named as a file"
                              : file_read_whole(&arena, path, &text);
    problem = problem ? problem : ninja_log_parse(text, dates, visitor, &lines);
    if (lines.count && dates.manifest_us != OS_UNKNOWN) {
        visit_with_graph(&lines, &manifest, directory, *visitor);
    } else {
        ninja_log_visit(&lines, NULL, directory, visitor);
    }
    ninja_manifest_free(&manifest);
    ARRAY_FREE(&lines);
    arena_free(&arena);
    return problem;
}
