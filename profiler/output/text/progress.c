// A run's progress, as a screen and as a line.
#include "profiler/output/formats.h"

#include "profiler/output/text/document.h"
#include "profiler/support/memory.h"
#include "profiler/support/units.h"
#include "profiler/support/visible.h"

enum {
    SECOND_US = 1000000,
    // A table's gap, its headings and its "and N more".
    TABLE_EXTRA_LINES = 3,
    // Below this, a name would have no room beside the figures of the last run.
    WIDE_COLUMNS = 70,
};

// Whole seconds, since the figure changes as it is read.
static const char *spell_time(Arena *arena, int64_t time_us)
{
    return time_us < 0 || time_us >= 60 * (int64_t)SECOND_US
               ? units_time(arena, time_us)
               : arena_format(arena, "%d s", (int)(time_us / SECOND_US));
}

static const char *describe_time(Arena *arena, const Progress *progress)
{
    const char *elapsed = spell_time(arena, progress->elapsed_us);
    if (progress->remaining_us == OS_UNKNOWN) {
        return arena_format(arena, "%s so far, time left unknown", elapsed);
    }
    return arena_format(arena, "%s so far, about %s left", elapsed,
                        spell_time(arena, progress->remaining_us + SECOND_US - 1));
}

static const char *count_clause(Arena *arena, size_t count, const char *word)
{
    return count ? arena_format(arena, ", %s %s", units_number(arena, count), word) : "";
}

static const char *describe_jobs(Arena *arena, const Progress *progress)
{
    const char *done = progress->expected_count
                           ? arena_join(arena, units_number(arena, progress->done_count), " of ",
                                        units_count(arena, progress->expected_count, "job"))
                           : units_count(arena, progress->done_count, "job");
    return arena_format(arena, "%s done%s%s", done,
                        count_clause(arena, progress->failed_count, "failed"),
                        count_clause(arena, progress->held_count, "held"));
}

static const char *describe_memory(Arena *arena, const Progress *progress)
{
    const char *used =
        progress->memory_kib == OS_UNKNOWN ? "unknown" : units_memory(arena, progress->memory_kib);
    int64_t budget_kib = progress->run->budget_kib;
    return budget_kib == OS_UNKNOWN ? used
                                    : arena_format(arena, "%s, of a budget of %s", used,
                                                   units_memory(arena, budget_kib));
}

const char *progress_line(Arena *arena, const Progress *progress)
{
    return arena_format(arena, "%s; %s; memory %s", describe_jobs(arena, progress),
                        describe_time(arena, progress), describe_memory(arena, progress));
}

static const char *describe_end(Arena *arena, const Progress *progress)
{
    const char *jobs = describe_jobs(arena, progress);
    if (!*progress->status) {
        return arena_format(arena, "The last one never finished: %s.", jobs);
    }
    return arena_format(arena, "The last one %s after %s: %s.",
                        strcmp(progress->status, "0") == 0 ? "finished" : "failed",
                        units_time(arena, progress->elapsed_us), jobs);
}

static void write_headline(Document *document, const Progress *progress)
{
    Arena *arena = document->arena;
    if (!progress->is_going) {
        document_line(document, TONE_STRONG, "No build is going on.");
        document_line(document, TONE_PLAIN, "%s",
                      progress->run ? describe_end(arena, progress)
                                    : "Only builds under `procstat-build run` can be watched.");
        return;
    }
    int64_t budget_kib = progress->run->budget_kib;
    bool is_over = budget_kib != OS_UNKNOWN && progress->memory_kib > budget_kib;
    document_line(document, TONE_STRONG, "%s", describe_time(arena, progress));
    document_line(document, progress->failed_count ? TONE_BAD : TONE_PLAIN, "%s",
                  describe_jobs(arena, progress));
    document_line(document, is_over ? TONE_BAD : TONE_PLAIN, "Memory: %s",
                  describe_memory(arena, progress));
}

static void write_jobs(Document *document, const Progress *progress, size_t top)
{
    Arena *arena = document->arena;
    bool is_wide = document->width >= WIDE_COLUMNS;
    Table table = {
        .title = "Running",
        .headings = {"time", is_wide ? "last time" : NULL, "memory", is_wide ? "last peak" : NULL}};
    for (size_t i = 0; i < progress->running.count && i < top; i++) {
        const RunningJob *job = &progress->running.items[i];
        int64_t age_us = figure_max(progress->now_us - job->since_us, 0);
        const Job *last = job->last;
        table_add(
            &table,
            (TableRow){.figures = {units_time(arena, age_us),
                                   units_time(arena, last ? last->wall_us : OS_UNKNOWN),
                                   job->is_held ? "held" : units_memory(arena, job->memory_kib),
                                   units_memory(arena, last ? job_memory_kib(last) : OS_UNKNOWN)},
                       .bar = job->is_held ? 0 : age_us,
                       .name = job->name});
    }
    table.left_out = progress->running.count > top ? progress->running.count - top : 0;
    document_table(document, &table);
}

void progress_write_text(Output *out, Arena *arena, const Progress *progress, size_t top)
{
    Document document = document_start(out, arena);
    write_headline(&document, progress);
    write_jobs(&document, progress, top);
}

static size_t count_lines(Slice text)
{
    size_t count = 0;
    for (; text.size; count++) {
        slice_split(&text, '\n');
    }
    return count;
}

// Colour codes take no room, and are all kept.
static void append_cut(Buffer *out, Slice line, size_t columns)
{
    while (line.size) {
        Slice text = slice_take(line, slice_find_byte(line, '\033'));
        size_t width = visible_width(text);
        if (width <= columns) {
            buffer_append(out, text);
        } else if (columns) {
            visible_append_fitted(out, text, columns, columns - 1);
        }
        columns -= width < columns ? width : columns;
        line = slice_skip(line, text.size);
        Slice code = slice_take(line, slice_find_byte(line, 'm') + 1);
        buffer_append(out, code);
        line = slice_skip(line, code.size ? code.size : line.size);
    }
}

// No mode of the terminal is changed, so however we end there is nothing to put back.
void progress_draw(Output *out, Arena *arena, const Progress *progress, size_t top)
{
    int rows = os_terminal_size(out->file).rows;
    // The cursor rests on a line of its own.
    size_t room = rows > 0 ? (size_t)rows - 1 : SIZE_MAX;
    Output frame = {.file = OS_NO_FILE};
    Document document = document_start(out, arena);
    document.out = &frame;
    write_headline(&document, progress);
    size_t used = count_lines(memory_checked(&frame.text)) + TABLE_EXTRA_LINES;
    size_t fitting = room > used ? room - used : 0;
    fitting += progress->running.count == fitting + 1;
    write_jobs(&document, progress, top < fitting ? top : fitting);

    buffer_append_string(&out->text, "\033[H");
    for (Slice rest = memory_checked(&frame.text); rest.size && room; room--) {
        buffer_append_string(&out->text, "\033[K");
        append_cut(&out->text, slice_split(&rest, '\n'), document.width);
        buffer_append_string(&out->text, "\r\n");
    }
    buffer_append_string(&out->text, "\033[J");
    buffer_free(&frame.text);
}
