// A list of runs and their trend, for programs.
#include "profiler/output/json/members.h"

static const char *const FIGURE_KEYS[TREND_FIGURE_COUNT] = {"cpu_us", "peak_kib", "input_bytes"};

static void write_run(Json *json, Arena *arena, const Run *run, const TrendPoint *point)
{
    json_open(json, NULL, '{');
    json_text(json, "id", run->id);
    json_text(json, "start", run_start_text(arena, run));
    json_figure(json, "elapsed_us", run_elapsed_us(run));
    json_figure(json, "cpu_us", run->jobs_cpu_us);
    json_count(json, "jobs", run->job_count);
    json_count(json, "failed", run->counts[JOBS_FAILED]);
    if (run->state != RUN_UNWATCHED) {
        json_flag(json, "finished", run->state == RUN_FINISHED);
        json_text(json, "status", run->status);
    }
    json_text(json, "label", run->label);
    json_flag(json, "full", point->counts);
    json_flag(json, "incomplete", run->incomplete);
    json_figure(json, "peak_kib", point->figures[TREND_MEMORY]);
    json_figure(json, "input_bytes", point->figures[TREND_INPUT]);
    json_close(json, '}');
}

static void write_course(Json *json, const char *key, const Course *course)
{
    json_open(json, key, '{');
    json_count(json, "runs", course->run_count);
    json_figure(json, "first", course->first);
    json_figure(json, "last", course->last);
    json_open(json, "steps", '[');
    for (size_t i = 0; i < course->step_count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "run", course->steps[i].run->id);
        json_figure(json, "from", course->steps[i].from);
        json_figure(json, "to", course->steps[i].to);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void runs_json_write(Json *json, const char *key, Arena *arena, const Build *build,
                     const Trend *trend)
{
    json_open(json, key, '{');
    json_open(json, "runs", '[');
    for (size_t i = 0; i < build->run_count; i++) {
        write_run(json, arena, &build->runs[i], &trend->points[i]);
    }
    json_close(json, ']');
    json_open(json, "trend", '{');
    for (TrendFigure figure = 0; figure < TREND_FIGURE_COUNT; figure++) {
        write_course(json, FIGURE_KEYS[figure], &trend->courses[figure]);
    }
    json_close(json, '}');
    json_close(json, '}');
}

void runs_write_json(Output *out, Arena *arena, const Build *build, const Trend *trend)
{
    runs_json_write(&(Json){.out = out}, NULL, arena, build, trend);
}
