// A list of runs, for people. An id is never shortened, since it is there to be copied.
#include "profiler/output/formats.h"

#include "profiler/output/text/document.h"
#include "profiler/support/units.h"
#include "profiler/support/visible.h"

// Wrappers alone know how each job ended, but not how the build did.
static const char *ending_text(Arena *arena, const Run *run)
{
    if (run->state == RUN_UNWATCHED) {
        return run->counts[JOBS_FAILED]
                   ? arena_join(arena, units_count(arena, run->counts[JOBS_FAILED], "job"),
                                " failed", "")
                   : "-";
    }
    return run->state == RUN_GOING       ? "still going"
           : run->state == RUN_CUT_SHORT ? "never finished"
           : strcmp(run->status, "0") == 0
               ? "ok"
               : arena_join(arena, "failed: ", visible_string(arena, run->status), "");
}

enum {
    COLUMN_LIMIT = 9,
    MOST_STEPS_SHOWN = 5,
};

static const char *const FIGURE_NAMES[TREND_FIGURE_COUNT] = {"CPU time", "Largest job", "Input"};
static const char *(*const SPELLERS[TREND_FIGURE_COUNT])(Arena *, int64_t) = {
    units_time, units_memory, units_bytes};

// A column whose heading is NULL is not shown.
typedef struct {
    const char *cells[COLUMN_LIMIT];
} RunLine;

static RunLine line_of(Arena *arena, const Run *run, const TrendPoint *point)
{
    const char *start = run_start_text(arena, run);
    return (RunLine){
        {*run->id ? visible_string(arena, run->id) : "(no id)", visible_string(arena, run->label),
         *start ? arena_format(arena, "%.10s %.8s", start, strchr(start, 'T') + 1) : "-",
         units_time(arena, run_elapsed_us(run)), units_time(arena, run->jobs_cpu_us),
         units_memory(arena, point->figures[TREND_MEMORY]),
         units_bytes(arena, point->figures[TREND_INPUT]), units_number(arena, run->job_count),
         arena_join(arena, ending_text(arena, run),
                    run->partial && run->job_count ? ", partial" : "", "")}};
}

static void write_lines(Output *out, const RunLine *lines, size_t count)
{
    enum {
        FIRST_FIGURE = 3,
    };
    size_t widths[COLUMN_LIMIT] = {0};
    for (size_t column = 0; column < COLUMN_LIMIT; column++) {
        for (size_t i = 0; lines->cells[column] && i < count; i++) {
            size_t width = visible_width(slice_of(lines[i].cells[column]));
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (const RunLine *line = lines; line < lines + count; line++) {
        for (size_t column = 0; column + 1 < COLUMN_LIMIT; column++) {
            const char *cell = line->cells[column];
            if (lines->cells[column]) {
                int gap = (int)(widths[column] - visible_width(slice_of(cell)));
                buffer_format(&out->text, "%*s%s%*s  ", column < FIRST_FIGURE ? 0 : gap, "", cell,
                              column < FIRST_FIGURE ? gap : 0, "");
            }
        }
        buffer_format(&out->text, "%s\n", line->cells[COLUMN_LIMIT - 1]);
        output_drain(out);
    }
}

static const char *describe_course(Arena *arena, TrendFigure figure, const Course *course)
{
    const char *text =
        arena_format(arena, "%s: %s → %s (%s) over %s", FIGURE_NAMES[figure],
                     SPELLERS[figure](arena, course->first), SPELLERS[figure](arena, course->last),
                     units_change(arena, course->first, course->last),
                     units_count(arena, course->run_count, "full build"));
    size_t first =
        course->step_count > MOST_STEPS_SHOWN ? course->step_count - MOST_STEPS_SHOWN : 0;
    for (size_t i = first; i < course->step_count; i++) {
        TrendStep step = course->steps[i];
        text = arena_format(arena, "%s%s%s at %s", text,
                            i > first ? ", "
                            : first   ? "; its latest steps were "
                                      : "; it stepped ",
                            units_change(arena, step.from, step.to),
                            *step.run->label ? step.run->label : step.run->id);
    }
    return text;
}

void runs_write_text(Output *out, Arena *arena, const Build *build, const Trend *trend)
{
    RunLine *lines = arena_array(arena, build->run_count + 1, sizeof *lines);
    bool has_label = false;
    bool has_input = false;
    for (size_t i = 0; i < build->run_count; i++) {
        lines[i + 1] = line_of(arena, &build->runs[i], &trend->points[i]);
        has_label |= *build->runs[i].label != '\0';
        has_input |= trend->points[i].figures[TREND_INPUT] != OS_UNKNOWN;
    }
    lines[0] = (RunLine){{"run", has_label ? "label" : NULL, "started (UTC)", "elapsed", "cpu",
                          "memory", has_input ? "input" : NULL, "jobs", "ended"}};
    write_lines(out, lines, build->run_count + 1);
    Document document = document_start(out, arena);
    document.owes_break = true;
    for (TrendFigure figure = 0; figure < TREND_FIGURE_COUNT; figure++) {
        if (trend->courses[figure].run_count > 1) {
            document_line(&document, TONE_PLAIN, "%s",
                          describe_course(arena, figure, &trend->courses[figure]));
        }
    }
}
