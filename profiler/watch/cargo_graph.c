// From Cargo's children to its units, and from those to a declared graph.
#include "profiler/watch/cargo_graph.h"

#include "profiler/model/declared/rows.h"
#include "profiler/model/logged_path.h"
#include "profiler/support/memory.h"
#include "profiler/watch/cargo_script.h"
#include "toolchain/command_line/invocation.h"
#include "toolchain/variables.h"

#include <stdlib.h>

typedef enum {
    UNIT_CRATE,  // rustc, which may be compiling a build script.
    UNIT_SCRIPT, // A build script's run.
    UNIT_LATER,  // A test, or the program of `cargo run`: it follows all that came before.
} UnitKind;

// Paths are absolute.
typedef struct {
    UnitKind kind;
    const char *package;
    const char *package_folder;
    // What it makes, by the names that others ask for: a crate's files and their folder, or a build
    // script's OUT_DIR.
    Words products;
    // Likewise, what it needs: the crates of --extern and OUT_DIR, or the folder of the script.
    Words needs;
    const char *metadata; // Of a library, whose dependents start as soon as this is written.
    bool needs_code;      // It links, and so waits for the whole of every crate below it.
    bool has_links_key;   // The scripts of the packages that use this one wait for its script.
    bool is_third_party;
    CargoScript script;
    WatchedJob *job; // A script's, from its end until it is recorded.
    int64_t process;
    int64_t start_us;
    int64_t ready_us; // When `metadata` was written.
    int64_t end_us;   // OS_UNKNOWN while it runs.
} Unit;

struct CargoBuild {
    Arena arena;
    DeclaredGraph graph;
    ARRAY(Unit) units; // Numbered as the graph's nodes are.
    ARRAY(uint32_t) running;
    ARRAY(uint32_t) unrecorded; // The units that have a `job`.
};

// ---- Reading a unit ----

static bool has_word(const char *const *words, const char *wanted)
{
    while (*words && strcmp(*words, wanted) != 0) {
        words++;
    }
    return *words;
}

// Cargo puts --crate-name first, whatever wrappers stand before rustc. rustdoc reads crates as
// rustc does, unless it runs the tests in their documentation.
static const char *const *find_rustc(const Command *command)
{
    if (command->tool && command->family == TOOL_RUSTC) {
        return command->tool;
    }
    if (tool_is(command->path, "rustdoc") && has_word(command->arguments, "--test")) {
        return NULL;
    }
    for (const char *const *word = command->arguments; word[0] && word[1]; word++) {
        if (strcmp(word[1], "--crate-name") == 0) {
            return word;
        }
    }
    return NULL;
}

// Needs and products are matched as text, so each path gets one spelling.
static void add_path(Arena *arena, Words *list, const char *folder, const char *path)
{
    Buffer tidy = {0};
    path_follow(&tidy, slice_of(folder), OS_TRAITS.windows_conventions);
    path_follow(&tidy, slice_of(path), OS_TRAITS.windows_conventions);
    words_append(arena, list, arena_string(arena, buffer_slice(&tidy)));
    buffer_free(&tidy);
}

static void read_crate(Arena *arena, Unit *unit, CommandLine line)
{
    Arena scratch = memory_arena();
    Invocation invocation = invocation_read(&scratch, TOOL_RUSTC, line);
    const char *folder = line.folder ? line.folder : "";
    unit->kind = UNIT_CRATE;
    unit->needs_code = invocation.links;
    if (invocation.output) {
        add_path(arena, &unit->products, folder, invocation.output);
    }
    for (size_t i = 0; i < invocation.other_outputs.count; i++) {
        add_path(arena, &unit->products, folder, invocation.other_outputs.items[i]);
        const char *path = unit->products.items[unit->products.count - 1];
        unit->metadata = slice_ends_with(slice_of(path), ".rmeta") ? path : unit->metadata;
    }
    for (size_t i = 0; i < invocation.inputs.count; i++) {
        const char *input = invocation.inputs.items[i];
        unit->needs_code |= slice_ends_with(slice_of(input), ".rlib");
        add_path(arena, &unit->needs, folder, input);
    }
    // Cargo runs a script under another name, but in the folder that it was compiled to.
    const char *crate = variable_in(line.environment, "CARGO_CRATE_NAME");
    if (unit->products.count && slice_starts_with(slice_of(crate), "build_script_")) {
        Slice parent = os_path_folder(slice_of(unit->products.items[0]));
        words_append(arena, &unit->products, arena_string(arena, parent));
    }
    // Cargo silences the lints of just those packages that come from a registry or from git.
    unit->is_third_party = has_word(line.arguments, "--cap-lints");
    arena_free(&scratch);
}

static Unit read_unit(Arena *arena, CargoProcess child, const char *const *environment)
{
    const Command *command = child.command;
    const char *const *rustc = find_rustc(command);
    const char *out_folder = variable_in(environment, "OUT_DIR");
    Unit unit = {
        .kind = UNIT_LATER,
        .package = arena_string(arena, slice_of(variable_in(environment, "CARGO_PKG_NAME"))),
        .package_folder =
            arena_string(arena, slice_of(variable_in(environment, "CARGO_MANIFEST_DIR"))),
        .process = (int64_t)child.process,
        .start_us = child.start_us,
        .end_us = OS_UNKNOWN,
    };
    if (rustc) {
        read_crate(arena, &unit, (CommandLine){rustc, command->folder, environment});
    } else if (out_folder &&
               slice_starts_with(os_path_name(slice_of(command->path)), "build-script-")) {
        unit.kind = UNIT_SCRIPT;
        unit.script = cargo_script_begin(arena, environment, child.start_us);
        unit.has_links_key = variable_in(environment, "CARGO_MANIFEST_LINKS");
        add_path(arena, &unit.needs, "",
                 arena_string(arena, os_path_folder(slice_of(command->path))));
    }
    if (out_folder && unit.kind != UNIT_LATER) {
        add_path(arena, unit.kind == UNIT_SCRIPT ? &unit.products : &unit.needs, "", out_folder);
    }
    return unit;
}

static CargoBuild *find_build(CargoBuilds *builds, CargoProcess cargo)
{
    for (size_t i = 0; i < builds->count; i++) {
        if (builds->items[i]->graph.process == (int64_t)cargo.process) {
            return builds->items[i];
        }
    }
    CargoBuild *build = memory_array(1, sizeof *build);
    build->arena = memory_arena();
    build->graph = declared_graph_make(SLICE("cargo"), slice_of(cargo.command->folder));
    build->graph.process = (int64_t)cargo.process;
    build->graph.start_us = cargo.start_us;
    build->graph.slots = cargo.slots > 0 ? cargo.slots : OS_UNKNOWN;
    ARRAY_PUSH(builds, build);
    return build;
}

// Its place in `running`, or the count of those.
static size_t find_running(const CargoBuild *build, uint64_t process)
{
    size_t at = 0;
    while (at < build->running.count &&
           build->units.items[build->running.items[at]].process != (int64_t)process) {
        at++;
    }
    return at;
}

bool cargo_take_job(CargoBuilds *builds, WatchedJob *job)
{
    for (size_t i = 0; i < builds->count; i++) {
        CargoBuild *build = builds->items[i];
        size_t at = find_running(build, job->process);
        Unit *unit =
            at < build->running.count ? &build->units.items[build->running.items[at]] : NULL;
        if (unit && unit->kind == UNIT_SCRIPT && !unit->job) {
            unit->job = job;
            ARRAY_PUSH(&build->unrecorded, build->running.items[at]);
            return true;
        }
    }
    return false;
}

static void record_scripts(CargoBuild *build, bool has_ended, const JobSetting *setting)
{
    for (size_t i = build->unrecorded.count; i-- > 0;) {
        Unit *unit = &build->units.items[build->unrecorded.items[i]];
        if (cargo_script_read(&build->arena, &unit->script) || has_ended) {
            cargo_script_add_to_job(&unit->script, unit->job);
            watched_job_record(unit->job, setting);
            watched_job_free(unit->job);
            build->unrecorded.items[i] = build->unrecorded.items[--build->unrecorded.count];
        }
    }
}

void cargo_note_program(CargoBuilds *builds, CargoProcess cargo, CargoProcess child,
                        const char *const *environment, const JobSetting *setting)
{
    // Cargo's questions to rustc are for no package.
    if (!variable_in(environment, "CARGO_PKG_NAME")) {
        return;
    }
    CargoBuild *build = find_build(builds, cargo);
    record_scripts(build, false, setting);
    if (find_running(build, child.process) == build->running.count) {
        ARRAY_PUSH(&build->running, (uint32_t)build->units.count);
        ARRAY_PUSH(&build->units, read_unit(&build->arena, child, environment));
    }
}

static void end_unit(Unit *unit, int64_t end_us)
{
    OsFileInfo info;
    unit->end_us = figure_max(end_us, unit->start_us);
    unit->ready_us = unit->end_us;
    // An incremental compile may reuse old metadata. Its dependents' starts are then all we know.
    if (unit->metadata && !os_path_info(unit->metadata, &info) &&
        info.changed_us >= unit->start_us && info.changed_us < end_us) {
        unit->ready_us = info.changed_us;
    }
}

// ---- The waits ----

typedef struct {
    CargoBuild *build;
    Names products;
    ARRAY(uint32_t) makers; // For each of `products`.
    uint32_t *visited_by; // For each unit, 1 more than the last unit that was given a wait for it.
    uint32_t unit;        // Whose waits are being added.
} Linker;

static uint32_t maker_of(const Linker *linker, const char *need)
{
    uint32_t product = names_find(&linker->products, slice_of(need));
    return product == NAME_NOT_FOUND ? DECLARED_NONE : linker->makers.items[product];
}

// False if it has been added before. A unit can have waited only for what started before it.
static bool add_wait(Linker *linker, uint32_t awaited, bool for_metadata)
{
    if (awaited >= linker->unit || linker->visited_by[awaited] == linker->unit + 1) {
        return false;
    }
    linker->visited_by[awaited] = linker->unit + 1;
    const Unit *units = linker->build->units.items;
    int64_t start_us = units[linker->unit].start_us;
    int64_t ready_us = units[awaited].ready_us < start_us ? units[awaited].ready_us : start_us;
    int64_t early_us = for_metadata ? units[awaited].end_us - ready_us : 0;
    declared_add_link(&linker->build->graph, (DeclaredLink){DECLARED_WAIT, awaited, early_us});
    return true;
}

static void add_crate_waits(Linker *linker)
{
    const Unit *units = linker->build->units.items;
    bool needs_code = units[linker->unit].needs_code;
    ARRAY(uint32_t) pending = {0};
    ARRAY_PUSH(&pending, linker->unit);
    while (pending.count) {
        const Unit *unit = &units[pending.items[--pending.count]];
        for (size_t i = 0; i < unit->needs.count; i++) {
            uint32_t maker = maker_of(linker, unit->needs.items[i]);
            bool is_library = maker != DECLARED_NONE && units[maker].metadata;
            if (add_wait(linker, maker, is_library && !needs_code) && is_library && needs_code) {
                ARRAY_PUSH(&pending, maker);
            }
        }
    }
    ARRAY_FREE(&pending);
}

static uint32_t script_of(const Linker *linker, uint32_t crate)
{
    const Unit *units = linker->build->units.items;
    const Words *needs = &units[crate].needs;
    uint32_t last = needs->count ? maker_of(linker, needs->items[needs->count - 1]) : DECLARED_NONE;
    return last != DECLARED_NONE && units[last].kind == UNIT_SCRIPT ? last : DECLARED_NONE;
}

// A script waits for its own compile, and for the script of each package with a `links` key that
// its package uses. Only the package's crates, which come later, show which those are.
static void add_script_waits(Linker *linker)
{
    const CargoBuild *build = linker->build;
    const Unit *units = build->units.items;
    const Unit *script = &units[linker->unit];
    add_wait(linker, maker_of(linker, script->needs.items[0]), false);
    for (uint32_t crate = linker->unit + 1; crate < build->units.count; crate++) {
        if (strcmp(units[crate].package_folder, script->package_folder) != 0 ||
            script_of(linker, crate) != linker->unit) {
            continue;
        }
        for (size_t i = 0; i < units[crate].needs.count; i++) {
            uint32_t used = maker_of(linker, units[crate].needs.items[i]);
            uint32_t other = used == DECLARED_NONE ? used : script_of(linker, used);
            // Tests also name their own dependencies, which the script did not wait for.
            if (other != DECLARED_NONE && units[other].has_links_key &&
                units[other].end_us <= script->start_us) {
                add_wait(linker, other, false);
            }
        }
    }
}

static void add_later_waits(Linker *linker)
{
    const Unit *units = linker->build->units.items;
    for (uint32_t before = linker->unit; before-- > 0;) {
        if (units[before].end_us <= units[linker->unit].start_us) {
            add_wait(linker, before, false);
        }
        if (units[before].kind == UNIT_LATER) {
            break;
        }
    }
}

static void add_node(Linker *linker, const Names *third_parties)
{
    const Unit *unit = &linker->build->units.items[linker->unit];
    DeclaredNode *node = declared_add_node(&linker->build->graph, slice_of(unit->package));
    node->process = unit->process;
    node->start_us = unit->start_us;
    node->wall_us = unit->end_us - unit->start_us;
    if (names_find(third_parties, slice_of(unit->package_folder)) != NAME_NOT_FOUND) {
        node->flags |= DECLARED_THIRD_PARTY;
    }
    if (unit->kind == UNIT_CRATE) {
        add_crate_waits(linker);
    } else if (unit->kind == UNIT_SCRIPT) {
        bool is_third_party = node->flags & DECLARED_THIRD_PARTY;
        add_script_waits(linker);
        cargo_script_add_to_graph(&unit->script, is_third_party, &linker->build->graph);
    } else {
        add_later_waits(linker);
    }
}

static void add_row(void *log, const Row *row)
{
    run_log_add(log, *row);
}

static void write_graph(CargoBuild *build, RunLog *log)
{
    Linker linker = {build, .visited_by = memory_array(build->units.count, sizeof(uint32_t))};
    Names third_parties = {0};
    for (uint32_t i = 0; i < build->units.count; i++) {
        const Unit *unit = &build->units.items[i];
        for (size_t product = 0; product < unit->products.count; product++) {
            Slice path = slice_of(unit->products.items[product]);
            if (names_add(&linker.products, path) == linker.makers.count) {
                ARRAY_PUSH(&linker.makers, i);
            }
        }
        if (unit->is_third_party) {
            names_add(&third_parties, slice_of(unit->package_folder));
        }
    }
    for (; linker.unit < build->units.count; linker.unit++) {
        add_node(&linker, &third_parties);
    }
    declared_rows_write(&build->graph, add_row, log);
    names_free(&third_parties);
    names_free(&linker.products);
    ARRAY_FREE(&linker.makers);
    free(linker.visited_by);
}

static void end_build(CargoBuild *build, int64_t end_us, const JobSetting *setting)
{
    record_scripts(build, true, setting);
    for (size_t i = 0; i < build->running.count; i++) {
        end_unit(&build->units.items[build->running.items[i]], end_us);
    }
    write_graph(build, setting->log);
    declared_graph_free(&build->graph);
    ARRAY_FREE(&build->units);
    ARRAY_FREE(&build->running);
    ARRAY_FREE(&build->unrecorded);
    arena_free(&build->arena);
    free(build);
}

void cargo_note_end(CargoBuilds *builds, uint64_t process, int64_t end_us,
                    const JobSetting *setting)
{
    for (size_t i = builds->count; i-- > 0;) {
        CargoBuild *build = builds->items[i];
        size_t at = find_running(build, process);
        if (at < build->running.count) {
            end_unit(&build->units.items[build->running.items[at]], end_us);
            build->running.items[at] = build->running.items[--build->running.count];
        } else if (build->graph.process == (int64_t)process) {
            end_build(build, end_us, setting);
            builds->items[i] = builds->items[--builds->count];
        }
    }
    if (!builds->count) {
        ARRAY_FREE(builds);
    }
}
