// Saying what limits the number, which jobs it rests on, and why it may be too high.
#include "profiler/output/formats.h"

#include "profiler/output/text/document.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static const char *describe_limit(Arena *arena, const SlotQuestion *question,
                                  const SafeSlots *slots)
{
    if (slots->is_short_of_memory) {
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
                        slots->is_sure ? "" : " may be too many",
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

void safe_slots_write_text(Output *out, Arena *arena, const SlotQuestion *question,
                           const SafeSlots *slots)
{
    Document document = document_start(out, arena);
    size_t named = question->limits.named;
    document_line(&document, slots->count ? TONE_STRONG : TONE_BAD, "%s",
                  describe(arena, question, slots));
    list_jobs(&document, (Table){.title = "Largest", .headings = {"memory", "sum"}}, slots->largest,
              slots->count, named);
    list_jobs(&document, (Table){.title = "Unfinished", .headings = {"memory"}, .tone = TONE_BAD},
              slots->unfinished, slots->unfinished_count, named);
    document_notes(&document, slots->notes);
    if (slots->count && slots->is_short_of_memory) {
        document_paragraph(&document, TONE_PLAIN,
                           "To run more at once, let only the large jobs wait: " PROGRAM_NAME
                           " run --memory %s -- make -j%zu",
                           question->memory ? question->memory : "auto",
                           lesser(question->limits.cores, slots->job_count));
    }
}
