// A list of runs, for programs.
#include "profiler/output/runs.h"

#include "profiler/output/json/document.h"

void run_list_write_json(Output *out, Arena *arena, const Build *build)
{
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "runs", '[');
    for (size_t i = 0; i < build->run_count; i++) {
        const Run *run = &build->runs[i];
        json_open(&json, NULL, '{');
        json_text(&json, "id", run->id);
        json_text(&json, "start", run_start_text(arena, run));
        json_figure(&json, "elapsed_us", run_elapsed_us(run));
        json_figure(&json, "cpu_us", run->jobs_cpu_us);
        json_count(&json, "jobs", run->job_count);
        json_count(&json, "failed", run->failed_count);
        if (run->state != RUN_UNWATCHED) {
            json_flag(&json, "finished", run->state == RUN_FINISHED);
            json_text(&json, "status", run->status);
        }
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}
