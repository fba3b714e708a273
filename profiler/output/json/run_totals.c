// Whether a run finished, what its jobs leave out, and what a memory budget did.
#include "profiler/output/json/members.h"

static void write_unfinished(Json *json, const Report *report)
{
    const RunTotals *totals = &report->analysis->runs;
    json_open(json, "unfinished", '[');
    for (size_t i = 0; i < totals->unfinished_job_count; i++) {
        const Job *job = totals->unfinished_jobs[i];
        json_open(json, NULL, '{');
        json_text(json, "name", job_name_copy(report->arena, job));
        json_figure(json, "peak_kib", job->peak_kib);
        json_flag(json, "held", job_is_held(job));
        json_close(json, '}');
    }
    json_close(json, ']');
}

static const char *const CAUSES[] = {
    [OVERRUN_ONE_JOB] = "one_job",   [OVERRUN_SAMPLED] = "sampled", [OVERRUN_NO_JOB] = "no_job",
    [OVERRUN_PROGRAMS] = "programs", [OVERRUN_GROWTH] = "growth",
};

// By how much the build went over its budget, and the jobs that were running then.
static void write_overrun(Json *json, const Report *report)
{
    const Overrun *overrun = &report->headline.overrun;
    if (!overrun->excess_kib) {
        json_null(json, "over_budget");
        return;
    }
    json_open(json, "over_budget", '{');
    json_figure(json, "excess_kib", overrun->excess_kib);
    json_text(json, "cause", CAUSES[overrun->cause]);
    json_open(json, "jobs", '[');
    for (size_t i = 0; i < overrun->job_count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", job_name_copy(report->arena, overrun->jobs[i]));
        json_figure(json, "peak_kib", job_memory_kib(overrun->jobs[i]));
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void run_totals_write_json(Json *json, const Report *report)
{
    const RunTotals *totals = &report->analysis->runs;
    if (totals->watched_count) {
        json_flag(json, "finished", !totals->unfinished_count);
    } else {
        json_null(json, "finished");
    }
    json_flag(json, "still_going", totals->going_count);
    write_unfinished(json, report);
    json_figure(json, "command_elapsed_us", totals->elapsed_us);
    json_figure(json, "command_cpu_us", totals->command_cpu_us);
    json_figure(json, "unaccounted_cpu_us", totals->unaccounted_cpu_us);
    json_open(json, "unaccounted", '[');
    for (size_t i = 0; i < totals->overhead_count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", totals->overheads[i].name);
        json_figure(json, "cpu_us", totals->overheads[i].cpu_us);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_flag(json, "incomplete", totals->incomplete_count);
    json_count(json, "sampled_jobs", build_count(report->build, JOBS_SAMPLED));
    json_figure(json, "memory_measured_kib", totals->memory_kib);
    json_figure(json, "budget_kib", totals->budget_kib);
    json_figure(json, "held_us", totals->held_us);
    json_figure(json, "retries", totals->retries);
    write_overrun(json, report);
    headers_write_json(json, report);
}
