// Views of a build's runs.
#include "profiler/model/build.h"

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

size_t build_count(const Build *build, JobSort sort)
{
    size_t count = 0;
    for (size_t i = 0; i < build->run_count; i++) {
        count += build->runs[i].counts[sort];
    }
    return count;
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

// A job's steps are the side rows just before it.
static void keep_jobs_of_run(Run *run, const bool *keeps, Job *jobs, SideRow *side_rows)
{
    size_t job_count = 0;
    size_t side_row_count = 0;
    for (size_t job = 0, side = 0; job <= run->job_count; job++) {
        bool is_kept = job < run->job_count && keeps[job];
        for (; side < run->side_row_count && run->side_rows[side].jobs_before <= job; side++) {
            if (is_kept || run->side_rows[side].row.context->kind != ROW_STEP) {
                side_rows[side_row_count] = run->side_rows[side];
                side_rows[side_row_count++].jobs_before = job_count;
            }
        }
        if (is_kept) {
            jobs[job_count++] = run->jobs[job];
        }
    }
    run->jobs = jobs;
    run->job_count = job_count;
    run->side_rows = side_rows;
    run->side_row_count = side_row_count;
    run_count_jobs(run);
}

size_t build_keep_jobs(Build *build, const bool *keeps)
{
    size_t job_count = 0;
    size_t side_row_count = 0;
    for (Run *run = build->runs; run < build->runs + build->run_count; run++) {
        const bool *keeps_of_run = keeps + (run->jobs - build->jobs);
        keep_jobs_of_run(run, keeps_of_run, build->jobs + job_count,
                         build->side_rows + side_row_count);
        job_count += run->job_count;
        side_row_count += run->side_row_count;
    }
    size_t removed = build->job_count - job_count;
    build->job_count = job_count;
    build->side_row_count = side_row_count;
    return removed;
}

// Two logs may use one id for different runs, so the figures must agree too.
static bool add_if_new(Names *runs, const Run *run)
{
    int64_t key[] = {(int64_t)names_hash(slice_of(run->id)), run->start_us, run->jobs_cpu_us,
                     (int64_t)run->job_count};
    return names_add_new(runs, BYTES_OF(key));
}

bool build_drop_shared(Build *build, const Build *other)
{
    Names runs = {0};
    for (size_t i = 0; i < other->run_count; i++) {
        add_if_new(&runs, &other->runs[i]);
    }
    bool *keeps = memory_array(build->job_count, sizeof *keeps);
    size_t kept = 0;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        if (add_if_new(&runs, run)) {
            memset(keeps + (run->jobs - build->jobs), true, run->job_count * sizeof *keeps);
            kept += run->job_count;
        }
    }
    bool drops = kept && kept < build->job_count;
    if (drops) {
        build_keep_jobs(build, keeps);
    }
    free(keeps);
    names_free(&runs);
    return drops;
}
