// By how much a build went over its memory budget, and the jobs that were running then.
#include "profiler/output/json/members.h"

static const char *const CAUSES[] = {
    [OVERRUN_ONE_JOB] = "one_job",   [OVERRUN_SAMPLED] = "sampled", [OVERRUN_NO_JOB] = "no_job",
    [OVERRUN_PROGRAMS] = "programs", [OVERRUN_GROWTH] = "growth",
};

void overrun_write_json(Json *json, const Report *report)
{
    const Overrun *overrun = &report->headline.overrun;
    if (!overrun->excess_kib) {
        json_figure(json, "over_budget", OS_UNKNOWN);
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
