// Following each Cargo's units from their starts to their ends.
#include "profiler/watch/cargo_graph.h"

#include "profiler/support/memory.h"
#include "profiler/watch/cargo_waits.h"
#include "toolchain/variables.h"

#include <stdlib.h>

struct CargoBuild {
    Arena arena;
    DeclaredGraph graph;
    ARRAY(CargoUnit) units; // Numbered as the graph's nodes are.
    ARRAY(uint32_t) running;
    ARRAY(uint32_t) unrecorded; // The units that have a `job`.
};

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
        CargoUnit *unit =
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
        CargoUnit *unit = &build->units.items[build->unrecorded.items[i]];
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
        ARRAY_PUSH(&build->units, cargo_unit_read(&build->arena, child, environment));
    }
}

static void end_build(CargoBuild *build, int64_t end_us, const JobSetting *setting)
{
    record_scripts(build, true, setting);
    for (size_t i = 0; i < build->running.count; i++) {
        cargo_unit_end(&build->units.items[build->running.items[i]], end_us);
    }
    cargo_add_nodes(&build->graph, build->units.items, build->units.count);
    run_log_add_graph(setting->log, &build->graph);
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
            cargo_unit_end(&build->units.items[build->running.items[at]], end_us);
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
