// Reading `rerun-if-changed` and `rerun-if-env-changed`, as the Cargo book defines them.
#include "profiler/watch/cargo_script.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"
#include "record/content_hash.h"
#include "toolchain/command_line/command_column.h"
#include "toolchain/variables.h"

#include <stdlib.h>

enum {
    // The build waits while these are read. The largest that we met were a hundredth of this.
    LARGEST_OUTPUT_BYTES = 16 << 20,
    MOST_FILES_SEARCHED = 10000,
    DEEPEST_FOLDER = 32,
    // One new file explains a script's run. A few more say whether it was the only one.
    MOST_NEW_FILES = 16,
};

CargoScript cargo_script_begin(Arena *arena, const char *const *environment, int64_t start_us)
{
    Slice folder = os_path_folder(slice_of(variable_in(environment, "OUT_DIR")));
    CargoScript script = {
        .package_folder =
            arena_string(arena, slice_of(variable_in(environment, "CARGO_MANIFEST_DIR"))),
        .output = os_path_join(arena, arena_string(arena, folder), "output"),
        .start_us = start_us,
    };
    OsFileInfo info;
    bool is_old = !os_path_info(script.output, &info) && info.changed_us < start_us;
    script.earlier_us = is_old ? info.modified_us : OS_UNKNOWN;
    for (; *environment; environment++) {
        words_append(arena, &script.environment, arena_string(arena, slice_of(*environment)));
    }
    return script;
}

static void read_line(Arena *arena, CargoScript *script, Slice line)
{
    if (!slice_accept(&line, "cargo::") && !slice_accept(&line, "cargo:")) {
        return;
    }
    if (slice_accept(&line, "rerun-if-changed=")) {
        slice_accept(&line, "./");
        words_append(arena, &script->paths,
                     os_path_join(arena, script->package_folder, arena_string(arena, line)));
    } else if (slice_accept(&line, "rerun-if-env-changed=")) {
        const char *name = arena_string(arena, line);
        const char *value = variable_in(script->environment.items, name);
        words_append(arena, &script->variables, value ? arena_join(arena, name, "=", value) : name);
    }
}

bool cargo_script_read(Arena *arena, CargoScript *script)
{
    OsFileInfo info;
    // Cargo writes the file, and then dates it back to the script's start.
    if (os_path_info(script->output, &info) || info.modified_us == script->earlier_us ||
        info.modified_us > script->start_us || info.size > LARGEST_OUTPUT_BYTES) {
        return false;
    }
    char *text = memory_array((size_t)info.size + 1, 1);
    bool is_read = content_read(script->output, &info, text);
    for (Slice rest = {text, is_read ? (size_t)info.size : 0}; rest.size;) {
        read_line(arena, script, slice_trim(slice_split(&rest, '\n')));
    }
    free(text);
    script->has_printed_nothing = is_read && !script->paths.count && !script->variables.count;
    return is_read;
}

void cargo_script_add_to_job(const CargoScript *script, WatchedJob *job)
{
    for (size_t i = 0; i < script->paths.count; i++) {
        generator_record_note_file(&job->generator, script->paths.items[i], false);
    }
    job->generator.command = command_column_of_tool(
        &job->arena, &(Invocation){.folder = script->package_folder}, NULL, script->variables);
}

typedef struct {
    const CargoScript *script;
    DeclaredGraph *graph;
    Arena *arena;
    size_t searched;
    size_t found;
    const char *folder;
    int depth;
    bool is_package; // Cargo then leaves out hidden files, other packages and its own folder.
} FolderSearch;

static void add_file(DeclaredGraph *graph, DeclaredLinkKind kind, const char *path,
                     int64_t earlier_us)
{
    uint32_t file = declared_add_file(graph, slice_of(path));
    graph->files.items[file].modified_us = file_modified_us(NULL, path);
    graph->files.items[file].earlier_us = earlier_us;
    declared_add_link(graph, (DeclaredLink){.kind = kind, .target = file});
}

static bool holds(Arena *arena, const char *folder, const char *name)
{
    OsFileInfo info;
    return !os_path_info(os_path_join(arena, folder, name), &info);
}

static void search_entry(void *context, const char *name, bool is_folder)
{
    FolderSearch *search = context;
    if (search->searched++ >= MOST_FILES_SEARCHED || search->found == MOST_NEW_FILES ||
        (search->is_package && (*name == '.' || strcmp(name, "Cargo.lock") == 0))) {
        return;
    }
    const char *parent = search->folder;
    const char *path = os_path_join(search->arena, parent, name);
    OsFileInfo info;
    if (!is_folder) {
        if (!os_path_info(path, &info) && info.modified_us > search->script->earlier_us) {
            add_file(search->graph, DECLARED_INPUT, path, OS_UNKNOWN);
            search->found++;
        }
    } else if (search->depth < DEEPEST_FOLDER &&
               !(search->is_package && (holds(search->arena, path, "CACHEDIR.TAG") ||
                                        holds(search->arena, path, "Cargo.toml")))) {
        search->folder = path;
        search->depth++;
        os_list_folder(path, search_entry, search);
        search->depth--;
        search->folder = parent;
    }
}

// Returns whether it has any.
static bool add_new_files(const CargoScript *script, const char *folder, DeclaredGraph *graph)
{
    Arena arena = memory_arena();
    FolderSearch search = {script, graph, &arena, .folder = folder,
                           .is_package = script->has_printed_nothing};
    if (script->earlier_us != OS_UNKNOWN) {
        os_list_folder(folder, search_entry, &search);
    }
    arena_free(&arena);
    return search.found;
}

void cargo_script_add_to_graph(const CargoScript *script, bool is_third_party, DeclaredGraph *graph)
{
    if (script->has_printed_nothing && !is_third_party) {
        add_new_files(script, script->package_folder, graph);
    }
    // Cargo takes a third party's files to be as they were.
    for (size_t i = 0; i < script->paths.count; i++) {
        const char *path = script->paths.items[i];
        if (!(is_third_party &&
              os_path_is_within(slice_of(path), slice_of(script->package_folder))) &&
            !add_new_files(script, path, graph)) {
            add_file(graph, DECLARED_INPUT, path, OS_UNKNOWN);
        }
    }
    add_file(graph, DECLARED_OUTPUT, script->output, script->earlier_us);
}
