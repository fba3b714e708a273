// Summing each run, and finding where a figure moved to a new level.
#include "profiler/analysis/trend.h"

#include "profiler/model/fingerprints/fingerprint.h"
#include "profiler/support/memory.h"

enum {
    // A step sets this many runs after it apart from as many before, so one odd run makes none.
    STEP_WINDOW = 3,
};

// Time moves by a tenth with the machine's load. The others hardly move by chance.
static const double LEAST_STEPS[TREND_FIGURE_COUNT] = {1.10, 1.05, 1.05};
// In a tiny build, a few clock ticks or pages would be that much.
static const int64_t LEAST_DIFFERENCES[TREND_FIGURE_COUNT] = {50000, 2048, 0};

static bool rises(int64_t from, int64_t to, TrendFigure figure)
{
    return (double)to > (double)from * LEAST_STEPS[figure] && to - from > LEAST_DIFFERENCES[figure];
}

static TrendPoint sum_run(const Run *run, const Fingerprint *prints)
{
    TrendPoint point = {{run->jobs_cpu_us, OS_UNKNOWN, OS_UNKNOWN},
                        .counts = run_measures_project(run)};
    bool knows_input = true;
    bool is_complete = true;
    for (size_t i = 0; i < run->job_count; i++) {
        const Job *job = &run->jobs[i];
        point.figures[TREND_MEMORY] = figure_max(point.figures[TREND_MEMORY], job_memory_kib(job));
        if (job->context->kind == ROW_COMPILE) {
            knows_input &= fingerprint_knows_input(&prints[i]);
            point.figures[TREND_INPUT] =
                figure_add(point.figures[TREND_INPUT], prints[i].input_bytes);
        }
        is_complete &= prints[i].complete;
        point.fingerprint += prints[i].hash;
    }
    point.figures[TREND_INPUT] = knows_input ? point.figures[TREND_INPUT] : OS_UNKNOWN;
    point.fingerprint = is_complete ? point.fingerprint : 0;
    return point;
}

typedef struct {
    int64_t low;
    int64_t high;
} Range;

static Range range_of(const int64_t *values, size_t from, size_t to)
{
    Range range = {values[from], values[from]};
    for (size_t i = from; i < to; i++) {
        range = (Range){figure_min(range.low, values[i]), figure_max(range.high, values[i])};
    }
    return range;
}

static bool is_step(const int64_t *values, size_t count, size_t at, TrendFigure figure)
{
    Range before = range_of(values, at > STEP_WINDOW ? at - STEP_WINDOW : 0, at);
    Range after = range_of(values, at, at + STEP_WINDOW < count ? at + STEP_WINDOW : count);
    return rises(before.high, after.low, figure) || rises(after.high, before.low, figure);
}

static Course find_course(Arena *arena, const Build *build, const TrendPoint *points,
                          TrendFigure figure)
{
    size_t *runs = arena_array(arena, build->run_count, sizeof *runs);
    int64_t *values = arena_array(arena, build->run_count, sizeof *values);
    TrendStep *steps = arena_array(arena, build->run_count, sizeof *steps);
    Course course = {.first = OS_UNKNOWN, .last = OS_UNKNOWN, .steps = steps};
    for (size_t i = 0; i < build->run_count; i++) {
        if (points[i].counts && points[i].figures[figure] != OS_UNKNOWN) {
            runs[course.run_count] = i;
            course.last = values[course.run_count++] = points[i].figures[figure];
            course.first = values[0];
        }
    }
    for (size_t i = 1; i < course.run_count; i++) {
        // Between two builds of the same code, only the machine can have changed.
        uint64_t fingerprint = points[runs[i]].fingerprint;
        if ((!fingerprint || fingerprint != points[runs[i - 1]].fingerprint) &&
            is_step(values, course.run_count, i, figure)) {
            steps[course.step_count++] =
                (TrendStep){&build->runs[runs[i]], values[i - 1], values[i]};
        }
    }
    return course;
}

Trend trend_make(Arena *arena, const Build *build)
{
    TrendPoint *points = arena_array(arena, build->run_count, sizeof *points);
    for (size_t i = 0; i < build->run_count; i++) {
        Arena scratch = memory_arena();
        FileTable table = {0};
        Build run = build_of_run(build, &build->runs[i]);
        points[i] = sum_run(run.runs, fingerprints_read(&scratch, &table, &run));
        file_table_free(&table);
        arena_free(&scratch);
    }
    Trend trend = {.points = points};
    for (TrendFigure figure = 0; figure < TREND_FIGURE_COUNT; figure++) {
        trend.courses[figure] = find_course(arena, build, points, figure);
    }
    return trend;
}
