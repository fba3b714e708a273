// Saying what limits the number, which jobs it rests on, and why it may be too high.
#include "profiler/output/formats.h"

#include "profiler/analysis/notes.h"
#include "profiler/output/text/document.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static bool is_short_of_memory(const SlotQuestion *question, const SafeSlots *slots)
{
    return slots->count < question->limits.cores && slots->next_kib != OS_UNKNOWN;
}

static const char *describe_limit(Arena *arena, const SlotQuestion *question,
                                  const SafeSlots *slots)
{
    if (is_short_of_memory(question, slots)) {
        return arena_join(arena, "the next took ", units_memory(arena, slots->next_kib), "");
    }
    return slots->count < question->limits.cores  ? "the log has no more jobs"
           : slots->count == question->processors ? "there are no more processors"
                                                  : "--cores allows no more";
}

static const char *describe(Arena *arena, const SlotQuestion *question, const SafeSlots *slots)
{
    const char *room = arena_join(arena, units_memory(arena, question->limits.memory_kib),
                                  question->memory ? "" : " available", "");
    if (!slots->count) {
        return arena_format(arena, "Too large even at -j1: %s alone needs %s, more than the %s.",
                            job_name_copy(arena, slots->largest[0]),
                            units_memory(arena, slots->next_kib), room);
    }
    return arena_format(arena, "-j%zu%s: the largest %s took %s of the %s; %s.", slots->count,
                        safe_slots_are_sure(slots) ? "" : " may be too many",
                        slots->count == 1 ? "job" : units_count(arena, slots->count, "job"),
                        units_memory(arena, slots->sum_kib), room,
                        describe_limit(arena, question, slots));
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void list_jobs(Document *document, Table table, const Job *const *jobs, size_t count,
                      size_t named)
{
    int64_t sum_kib = 0;
    table.left_out = count - lesser(count, named);
    for (size_t i = 0; i < lesser(count, named); i++) {
        int64_t memory_kib = job_memory_kib(jobs[i]);
        sum_kib = figure_add(sum_kib, memory_kib);
        table_add(&table, (TableRow){.figures = {units_memory(document->arena, memory_kib),
                                                 units_memory(document->arena, sum_kib)},
                                     .bar = memory_kib,
                                     .name = job_name_copy(document->arena, jobs[i])});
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
static Words list_doubts(Arena *arena, const MemoryDoubts *doubts)
{
    Words notes = {0};
    add_note(arena, &notes, doubts->unfinished_runs - doubts->going_runs, "run",
             " never finished, as happens when memory runs out.");
    add_note(arena, &notes, doubts->incomplete_runs, "run", " lost some rows.");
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

void safe_slots_write_text(Output *out, Arena *arena, const Build *build,
                           const SlotQuestion *question, const SafeSlots *slots)
{
    Document document = document_start(out, arena);
    size_t named = question->limits.named;
    document_line(&document, slots->count ? TONE_STRONG : TONE_BAD, "%s",
                  describe(arena, question, slots));
    list_jobs(&document, (Table){.title = "Largest", .headings = {"memory", "sum"}}, slots->largest,
              slots->count, named);
    list_jobs(&document, (Table){.title = "Unfinished", .headings = {"memory"}, .tone = TONE_BAD},
              slots->doubts.unfinished, slots->doubts.unfinished_count, named);
    Words notes = list_doubts(arena, &slots->doubts);
    words_append_all(arena, &notes, notes_make(arena, build, NOTES_FOR_MEMORY).items);
    document_notes(&document, notes);
    if (slots->count && is_short_of_memory(question, slots)) {
        document_paragraph(&document, TONE_PLAIN,
                           "To run more at once, let only the large jobs wait: " PROGRAM_NAME
                           " run --memory %s -- make -j%zu",
                           question->memory ? question->memory : "auto",
                           lesser(question->limits.cores, slots->job_count));
    }
}
