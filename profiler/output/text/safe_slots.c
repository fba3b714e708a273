// Saying what limits the number, which jobs it rests on, and why it may be too high.
#include "profiler/output/text/safe_slots.h"

#include "base/format.h"
#include "profiler/analysis/notes.h"
#include "profiler/output/text/document.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static bool is_short_of_memory(const FitQuestion *question, const Fit *fit)
{
    return fit->count < question->limits.cores && fit->next_kib != OS_UNKNOWN;
}

static const char *describe_limit(Arena *arena, const FitQuestion *question, const Fit *fit)
{
    if (is_short_of_memory(question, fit)) {
        return arena_join(arena, "the next took ", units_memory(arena, fit->next_kib), "");
    }
    return fit->count < question->limits.cores  ? "the log has no more jobs"
           : fit->count == question->processors ? "there are no more processors"
                                                : "--cores allows no more";
}

static const char *describe(Arena *arena, const FitQuestion *question, const Fit *fit)
{
    const char *room = arena_join(arena, units_memory(arena, question->limits.memory_kib),
                                  question->memory ? "" : " available", "");
    if (!fit->count) {
        return arena_format(arena, "Too large even at -j1: %s alone needs %s, more than the %s.",
                            job_name_copy(arena, fit->largest[0]),
                            units_memory(arena, fit->next_kib), room);
    }
    return arena_format(arena, "-j%zu%s: the largest %s took %s of the %s; %s.", fit->count,
                        fit_is_sure(fit) ? "" : " may be too many",
                        fit->count == 1 ? "job" : units_count(arena, fit->count, "job"),
                        units_memory(arena, fit->sum_kib), room,
                        describe_limit(arena, question, fit));
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void list_jobs(Document *document, Arena *arena, Table table, const Job *const *jobs,
                      size_t count, size_t named)
{
    int64_t sum_kib = 0;
    table.left_out = count - lesser(count, named);
    for (size_t i = 0; i < lesser(count, named); i++) {
        int64_t memory_kib = job_memory_kib(jobs[i]);
        sum_kib = figure_add(sum_kib, memory_kib);
        table_add(&table, (TableRow){.figures = {units_memory(arena, memory_kib),
                                                 units_memory(arena, sum_kib)},
                                     .bar = memory_kib,
                                     .name = job_name_copy(arena, jobs[i])});
    }
    document_table(document, &table);
}

// Adds "2 jobs did..." unless the count is 0.
static void add_note(Arena *arena, Words *notes, size_t count, const char *noun, const char *rest)
{
    if (count) {
        words_append(arena, notes, arena_join(arena, units_count(arena, count, noun), rest, ""));
    }
}

// The reasons for doubt that the build's own notes do not give.
static Words list_doubts(Arena *arena, const FitDoubts *doubts)
{
    Words notes = {0};
    add_note(arena, &notes, doubts->unfinished_runs - doubts->going_runs, "run",
             " never finished, as happens when memory runs out.");
    add_note(arena, &notes, doubts->going_runs, "run", " is still going.");
    add_note(arena, &notes, doubts->unfinished_count, "job",
             " had not ended, and may need more than was last seen.");
    add_note(arena, &notes, doubts->cache_hits, "job",
             " only ever came from a cache, and will need more to compile.");
    add_note(arena, &notes, doubts->stopped, "job", " failed, and may have stopped early.");
    add_note(arena, &notes, doubts->unseen_objects, "object file",
             " came from a build that is not in the log. Record one from a clean tree.");
    if (doubts->only_failed_runs && !doubts->stopped) {
        words_append(arena, &notes, "The build failed, so the log may lack its later jobs.");
    }
    if (doubts->unaccounted_cpu_us) {
        words_append(arena, &notes,
                     arena_join(arena, units_time(arena, doubts->unaccounted_cpu_us),
                                " of CPU time is in no job, so that work's memory is unknown.",
                                ""));
    }
    return notes;
}

void fit_write_text(Output *out, Arena *arena, const Build *build, const FitQuestion *question,
                    const Fit *fit)
{
    Document document = document_for_text(out);
    size_t named = question->limits.named;
    document_line(&document, fit->count ? TONE_STRONG : TONE_BAD, describe(arena, question, fit));
    list_jobs(&document, arena, (Table){.title = "Largest", .headings = {"memory", "sum"}},
              fit->largest, fit->count, named);
    list_jobs(&document, arena,
              (Table){.title = "Unfinished", .headings = {"memory"}, .tone = TONE_BAD},
              fit->doubts.unfinished, fit->doubts.unfinished_count, named);
    Words notes = list_doubts(arena, &fit->doubts);
    Words general = notes_make(arena, build, NOTES_FOR_MEMORY);
    for (size_t i = 0; i < general.count; i++) {
        words_append(arena, &notes, general.items[i]);
    }
    document_notes(&document, notes);
    if (fit->count && is_short_of_memory(question, fit)) {
        document_break(&document);
        document_line(
            &document, TONE_PLAIN,
            arena_format(arena,
                         "To run more at once, let only the large jobs wait: " PROGRAM_NAME
                         " run --memory %s -- make -j%zu",
                         question->memory ? question->memory : "auto",
                         lesser(question->limits.cores, fit->job_count)));
    }
}
