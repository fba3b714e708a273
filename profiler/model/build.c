// Views of a build's runs.
#include "profiler/model/build.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

void build_free(Build *build)
{
    free(build->job_memory);
    names_free(&build->hosts);
    arena_free(&build->arena);
    *build = (Build){0};
}

void build_show(Build *build, const Run *first, size_t count)
{
    Run *loaded = build->runs - build->earlier_count;
    build->earlier_count = (size_t)(first - loaded);
    build->runs = loaded + build->earlier_count;
    build->run_count = count;
    build->jobs = first->jobs;
    build->side_rows = first->side_rows;
    build->contexts = first->contexts;
    build->job_count = build->side_row_count = build->context_count = 0;
    for (const Run *run = first; run < first + count; run++) {
        build->job_count += run->job_count;
        build->side_row_count += run->side_row_count;
        build->context_count += run->context_count;
    }
}

Build build_of_run(const Build *build, const Run *run)
{
    Build view = *build;
    build_show(&view, run, 1);
    return view;
}

Build build_with_earlier(const Build *build)
{
    Build view = *build;
    build_show(&view, build->runs - build->earlier_count, build->earlier_count + build->run_count);
    return view;
}

Words build_hosts(Arena *arena, const Build *build)
{
    bool *is_named = arena_array(arena, build->hosts.count, sizeof *is_named);
    for (size_t i = 0; i < build->context_count; i++) {
        is_named[build->contexts[i]->host_number] = true;
    }
    Words hosts = {0};
    for (uint32_t i = 0; i < build->hosts.count; i++) {
        if (is_named[i]) {
            words_append(arena, &hosts, names_text(&build->hosts, i).data);
        }
    }
    return hosts;
}

bool build_only_failed(const Build *build)
{
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        if (run->job_count && !(run->failed && run->end)) {
            return false;
        }
    }
    return build->job_count;
}

// Two logs may use one id for different runs, so the figures must agree too.
static bool holds_run(const Build *build, const Names *ids, const Run *run)
{
    uint32_t number = names_find(ids, slice_of(run->id));
    const Run *twin = number == NAME_NOT_FOUND ? NULL : &build->runs[number];
    return twin && run->start_us == twin->start_us && run->jobs_cpu_us == twin->jobs_cpu_us &&
           run->job_count == twin->job_count;
}

bool build_drop_shared(Build *build, const Build *other)
{
    Names ids = {0};
    for (size_t i = 0; i < other->run_count; i++) {
        names_add(&ids, slice_of(other->runs[i].id));
    }
    size_t shared = 0;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        shared += holds_run(other, &ids, run) ? run->job_count : 0;
    }
    bool drops = shared && shared < build->job_count;
    Job *next = build->jobs;
    for (Run *run = build->runs; drops && run < build->runs + build->run_count; run++) {
        run->job_count = holds_run(other, &ids, run) ? 0 : run->job_count;
        run->jobs = memmove(next, run->jobs, run->job_count * sizeof *next);
        next += run->job_count;
    }
    build->job_count -= drops ? shared : 0;
    names_free(&ids);
    return drops;
}
