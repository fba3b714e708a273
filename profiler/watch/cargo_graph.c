// Following each Cargo's units from their starts to their ends.
#include "profiler/watch/cargo_graph.h"

#include "profiler/support/memory.h"
#include "profiler/watch/cargo_unit.h"
#include "toolchain/variables.h"

#include <stdlib.h>

struct CargoBuild {
    Arena arena;
    DeclaredGraph graph;
    ARRAY(CargoUnit) units;   // Numbered as the graph's nodes are.
    ARRAY(size_t) unrecorded; // The units that have a `job`.
};

static CargoBuild *start_build(const Process *cargo)
{
    CargoBuild *build = memory_array(1, sizeof *build);
    build->arena = memory_arena();
    build->graph = declared_graph_make(SLICE("cargo"), slice_of(cargo->execution->command.folder));
    build->graph.process = (int64_t)cargo->id;
    build->graph.start_us = cargo->start_us;
    build->graph.slots = cargo->slots > 0 ? cargo->slots : OS_UNKNOWN;
    return build;
}

// NULL unless it is the process of a unit, and its Cargo lives.
static CargoUnit *unit_of(const Process *process)
{
    const CargoBuild *build = process && process->cargo_unit ? process->parent->cargo : NULL;
    return build ? &build->units.items[process->cargo_unit - 1] : NULL;
}

bool cargo_take_job(const Process *top, WatchedJob *job)
{
    CargoUnit *unit = unit_of(top);
    if (!unit || unit->kind != UNIT_SCRIPT || unit->job) {
        return false;
    }
    CargoBuild *build = top->parent->cargo;
    unit->job = job;
    ARENA_PUSH(&build->arena, &build->unrecorded, top->cargo_unit - 1);
    return true;
}

static void record_scripts(CargoBuild *build, bool has_ended, RunLog *log)
{
    for (size_t i = build->unrecorded.count; i-- > 0;) {
        CargoUnit *unit = &build->units.items[build->unrecorded.items[i]];
        if (cargo_script_read(&build->arena, unit) || has_ended) {
            cargo_script_add_to_job(unit);
            watched_job_finish(unit->job, log);
            build->unrecorded.items[i] = build->unrecorded.items[--build->unrecorded.count];
        }
    }
}

void cargo_note_program(Process *process, const char *const *environment, RunLog *log)
{
    Process *cargo = process->parent;
    // Cargo's questions to rustc are for no package.
    if (!cargo || !(cargo->execution->command.known.traits & TRAIT_CARGO) || cargo->has_ended ||
        process->cargo_unit || !variable_in(environment, "CARGO_PKG_NAME")) {
        return;
    }
    CargoBuild *build = cargo->cargo = cargo->cargo ? cargo->cargo : start_build(cargo);
    record_scripts(build, false, log);
    ARENA_PUSH(&build->arena, &build->units, cargo_unit_read(&build->arena, process, environment));
    process->cargo_unit = build->units.count;
}

void cargo_note_end(Process *process, int64_t end_us, RunLog *log)
{
    if (unit_of(process)) {
        cargo_unit_end(unit_of(process), end_us);
    }
    CargoBuild *build = process->cargo;
    if (!build) {
        return;
    }
    record_scripts(build, true, log);
    for (size_t i = 0; i < build->units.count; i++) {
        if (build->units.items[i].end_us == OS_UNKNOWN) {
            cargo_unit_end(&build->units.items[i], end_us);
        }
    }
    cargo_add_nodes(&build->graph, build->units.items, build->units.count);
    run_log_add_graph(log, &build->graph);
    declared_graph_free(&build->graph);
    arena_free(&build->arena);
    free(build);
    process->cargo = NULL;
}
