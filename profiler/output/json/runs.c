// A list of runs, for programs.
#include "profiler/output/runs.h"

#include "profiler/output/json/document.h"

void run_list_write_json(Output *out, Arena *arena, RunList runs)
{
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "runs", '[');
    for (size_t i = 0; i < runs.count; i++) {
        const RunEntry *run = &runs.items[i];
        json_open(&json, NULL, '{');
        json_text(&json, "id", run->id);
        json_text(&json, "start", run_start_text(arena, run));
        json_figure(&json, "elapsed_us", run_elapsed_us(run));
        json_figure(&json, "cpu_us", run->cpu_us);
        json_count(&json, "jobs", run->job_count);
        json_count(&json, "failed", run->failed_count);
        if (run->record->watched) {
            json_flag(&json, "finished", run->record->finished);
            json_text(&json, "status", run->record->status);
        }
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}
