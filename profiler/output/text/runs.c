// A list of runs, for people. An id is never shortened, since it is there to be
// copied.
#include "profiler/output/runs.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/support/units.h"
#include "profiler/support/visible.h"
#include "record/timestamp.h"

// As the log spells it, or "".
const char *run_start_text(Arena *arena, const Run *run)
{
    Buffer text = {0};
    if (run->start_us != OS_UNKNOWN && !run->undated) {
        timestamp_append(&text, run->start_us);
    }
    const char *start = arena_string(arena, memory_checked(&text));
    buffer_free(&text);
    return start;
}

static const char *shown(Arena *arena, const char *text)
{
    Buffer visible = {0};
    visible_append(&visible, slice_of(text));
    const char *copy = arena_string(arena, memory_checked(&visible));
    buffer_free(&visible);
    return copy;
}

static const char *id_text(Arena *arena, const Run *run)
{
    return *run->id ? shown(arena, run->id) : "(no id)";
}

// Wrappers alone know how each job ended, but not how the build did.
static const char *ending_text(Arena *arena, const Run *run)
{
    if (run->state == RUN_UNWATCHED) {
        return run->failed_count
                   ? arena_join(arena, units_count(arena, run->failed_count, "job"), " failed", "")
                   : "-";
    }
    return run->state == RUN_GOING       ? "still going"
           : run->state == RUN_CUT_SHORT ? "never finished"
           : strcmp(run->status, "0") == 0
               ? "ok"
               : arena_join(arena, "failed: ", shown(arena, run->status), "");
}

static void write_line(Output *out, size_t id_width, const char *id, const char *start,
                       const char *elapsed, const char *cpu, const char *jobs, const char *ending)
{
    buffer_format(&out->text, "%s%*s  %-19s  %8s  %8s  %6s  %s\n", id,
                  (int)(id_width - visible_width(slice_of(id))), "", start, elapsed, cpu, jobs,
                  ending);
    output_drain(out);
}

void run_list_write_text(Output *out, Arena *arena, const Build *build)
{
    size_t id_width = strlen("run");
    for (size_t i = 0; i < build->run_count; i++) {
        size_t width = visible_width(slice_of(id_text(arena, &build->runs[i])));
        id_width = width > id_width ? width : id_width;
    }
    write_line(out, id_width, "run", "started (UTC)", "elapsed", "cpu", "jobs", "ended");
    for (size_t i = 0; i < build->run_count; i++) {
        const Run *run = &build->runs[i];
        const char *start = run_start_text(arena, run);
        write_line(out, id_width, id_text(arena, run),
                   *start ? arena_format(arena, "%.10s %.8s", start, strchr(start, 'T') + 1) : "-",
                   units_time(arena, run_elapsed_us(run)), units_time(arena, run->jobs_cpu_us),
                   units_number(arena, run->job_count), ending_text(arena, run));
    }
}
