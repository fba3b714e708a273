// A run's progress as JSON.
#include "profiler/output/formats.h"

#include "profiler/output/json/document.h"

static void write_job(Json *json, const Progress *progress, const RunningJob *job)
{
    json_open(json, NULL, '{');
    json_text(json, "name", job->name);
    json_flag(json, "held", job->is_held);
    json_figure(json, "elapsed_us", figure_max(progress->now_us - job->since_us, 0));
    json_figure(json, "memory_kib", job->memory_kib);
    json_figure(json, "last_wall_us", job->last ? job->last->wall_us : OS_UNKNOWN);
    json_figure(json, "last_peak_kib", job->last ? job_memory_kib(job->last) : OS_UNKNOWN);
    json_close(json, '}');
}

void progress_write_json(Output *out, const Progress *progress, size_t top)
{
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_text(&json, "run", progress->run ? progress->run->id : "");
    json_flag(&json, "still_going", progress->is_going);
    json_figure(&json, "elapsed_us", progress->elapsed_us);
    json_figure(&json, "remaining_us", progress->remaining_us);
    json_count(&json, "done", progress->done_count);
    json_count(&json, "failed", progress->failed_count);
    json_figure(&json, "memory_kib", progress->memory_kib);
    json_figure(&json, "budget_kib", progress->run ? progress->run->budget_kib : OS_UNKNOWN);
    json_open(&json, "running", '[');
    for (size_t i = 0; i < progress->running.count && i < top; i++) {
        write_job(&json, progress, &progress->running.items[i]);
    }
    json_close(&json, ']');
    json_close(&json, '}');
}
