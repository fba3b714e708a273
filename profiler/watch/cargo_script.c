// Reading `rerun-if-changed` and `rerun-if-env-changed`, as the Cargo book defines them.
#include "profiler/watch/cargo_unit.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"
#include "record/content_hash.h"
#include "toolchain/command_line/command_column.h"
#include "toolchain/variables.h"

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
    const char *output = os_path_join(arena, arena_string(arena, folder), "output");
    OsFileInfo info;
    bool is_old = !os_path_info(output, &info) && info.changed_us < start_us;
    CargoScript script = {.output = output, .earlier_us = is_old ? info.modified_us : OS_UNKNOWN};
    for (; *environment; environment++) {
        words_append(arena, &script.environment, arena_string(arena, slice_of(*environment)));
    }
    return script;
}

static void read_line(Arena *arena, CargoUnit *unit, Slice line)
{
    CargoScript *script = &unit->script;
    if (!slice_accept(&line, "cargo::") && !slice_accept(&line, "cargo:")) {
        return;
    }
    if (slice_accept(&line, "rerun-if-changed=")) {
        slice_accept(&line, "./");
        words_append(arena, &script->paths,
                     os_path_join(arena, unit->package_folder, arena_string(arena, line)));
    } else if (slice_accept(&line, "rerun-if-env-changed=")) {
        const char *name = arena_string(arena, line);
        const char *value = variable_in(script->environment.items, name);
        words_append(arena, &script->variables, value ? arena_join(arena, name, "=", value) : name);
    }
}

bool cargo_script_read(Arena *arena, CargoUnit *unit)
{
    CargoScript *script = &unit->script;
    OsFileInfo info;
    // Cargo writes the file, and then dates it back to the script's start.
    if (os_path_info(script->output, &info) || info.modified_us == script->earlier_us ||
        info.modified_us > unit->start_us) {
        return false;
    }
    Arena scratch = memory_arena();
    const char *text = content_load(&scratch, script->output, &info, LARGEST_OUTPUT_BYTES);
    for (Slice rest = {text, text ? (size_t)info.size : 0}; rest.size;) {
        read_line(arena, unit, slice_trim(slice_split(&rest, '\n')));
    }
    script->has_printed_nothing = text && !script->paths.count && !script->variables.count;
    arena_free(&scratch);
    return text != NULL;
}

void cargo_script_add_to_job(const CargoUnit *unit)
{
    WatchedJob *job = unit->job;
    for (size_t i = 0; i < unit->script.paths.count; i++) {
        generator_record_note_file(&job->generator, unit->script.paths.items[i], false);
    }
    job->generator.command = command_column_of_tool(
        &job->arena, &(Invocation){.folder = unit->package_folder}, NULL, unit->script.variables);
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

static void search_entry(void *context, const char *name, bool is_folder)
{
    FolderSearch *search = context;
    if (search->searched++ >= MOST_FILES_SEARCHED || search->found == MOST_NEW_FILES ||
        (search->is_package && (*name == '.' || strcmp(name, "Cargo.lock") == 0))) {
        return;
    }
    const char *parent = search->folder;
    const char *path = os_path_join(search->arena, parent, name);
    if (!is_folder) {
        if (file_modified_us(NULL, path) > search->script->earlier_us) {
            add_file(search->graph, DECLARED_INPUT, path, OS_UNKNOWN);
            search->found++;
        }
    } else if (search->depth < DEEPEST_FOLDER &&
               !(search->is_package && (file_modified_us(path, "CACHEDIR.TAG") != OS_UNKNOWN ||
                                        file_modified_us(path, "Cargo.toml") != OS_UNKNOWN))) {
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

void cargo_script_add_to_graph(const CargoUnit *unit, DeclaredGraph *graph)
{
    const CargoScript *script = &unit->script;
    if (script->has_printed_nothing && !unit->is_third_party) {
        add_new_files(script, unit->package_folder, graph);
    }
    // Cargo takes a third party's files to be as they were.
    for (size_t i = 0; i < script->paths.count; i++) {
        const char *path = script->paths.items[i];
        if (!(unit->is_third_party &&
              os_path_is_within(slice_of(path), slice_of(unit->package_folder))) &&
            !add_new_files(script, path, graph)) {
            add_file(graph, DECLARED_INPUT, path, OS_UNKNOWN);
        }
    }
    add_file(graph, DECLARED_OUTPUT, script->output, script->earlier_us);
}
