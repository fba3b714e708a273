// The sentences of `why` and `check`.
#include "profiler/output/text/rebuilds.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static void write_rest(Document *document, Arena *arena, size_t count, size_t top, const char *noun)
{
    if (count > top) {
        document_break(document);
        document_line(document, TONE_FAINT,
                      arena_join(arena, "And ", units_count(arena, count - top, noun),
                                 "; --top all lists them."));
    }
}

// ---- why ----

static void write_cause(Document *document, Arena *arena, const Cause *cause, bool with_remedy)
{
    document_line(document, cause->wasted_count ? TONE_WARNING : TONE_PLAIN,
                  cause_sentence(arena, cause));
    if (with_remedy && cause_remedy(cause)) {
        document_line(document, TONE_FAINT, cause_remedy(cause));
    }
}

// From the cause to the job.
static const char *describe_chain(Arena *arena, const JobStory *story)
{
    if (!story->cause) {
        return "It wrote no file that we know of, and no input is known to have changed.";
    }
    ARRAY(const JobStory *) chain = {0};
    for (const JobStory *link = story; link; link = link->after) {
        ARRAY_PUSH(&chain, link);
    }
    Buffer text = {0};
    buffer_append_string(&text, cause_clause(arena, story->cause));
    while (chain.count--) {
        buffer_format(&text, " -> %s", job_name_copy(arena, chain.items[chain.count]->job));
    }
    if (story->other_triggers) {
        buffer_format(&text, " (and %s)", units_count(arena, story->other_triggers, "other input"));
    }
    const char *result = arena_string(arena, memory_checked(&text));
    buffer_free(&text);
    ARRAY_FREE(&chain);
    return result;
}

static void write_chains(Document *document, Arena *arena, ChosenJobs chosen, size_t top)
{
    for (size_t i = 0; i < chosen.count && i < top; i++) {
        const JobStory *story = chosen.items[i];
        document_break(document);
        document_line(document, TONE_STRONG,
                      arena_format(arena, "%s: %s%s", job_name_copy(arena, story->job),
                                   units_time(arena, job_cpu_us(story->job)),
                                   story->wasted ? ", wasted" : ""));
        document_line(document, TONE_PLAIN, describe_chain(arena, story));
    }
    write_rest(document, arena, chosen.count, top, "other job");
}

static const char *describe_run(Arena *arena, const Why *why)
{
    if (!why->job_count) {
        return "The run had no job to do.";
    }
    const char *waste = why->wasted_count
                            ? arena_format(arena, "At least %s of that (%s) was wasted.",
                                           units_time(arena, why->wasted_us),
                                           units_share(arena, why->wasted_us, why->cpu_us))
                            : "None of it is known to be wasted.";
    return arena_format(arena, "%s, %s of CPU time. %s", units_count(arena, why->job_count, "job"),
                        units_time(arena, why->cpu_us), waste);
}

void why_write_document(Document *document, Arena *arena, const Why *why, ChosenJobs chosen,
                        size_t top)
{
    if (chosen.items) {
        write_chains(document, arena, chosen, top);
        return;
    }
    document_line(document, TONE_STRONG, describe_run(arena, why));
    uint32_t remedied = 0; // A bit for each kind of cause.
    for (size_t i = 0; i < why->causes.count && i < top; i++) {
        const Cause *cause = &why->causes.items[i];
        document_break(document);
        write_cause(document, arena, cause, !(remedied >> cause->kind & 1));
        remedied |= (uint32_t)(cause_remedy(cause) != NULL) << cause->kind;
    }
    write_rest(document, arena, why->causes.count, top, "other cause");
    document_notes(document, why->notes);
}

void why_write_waste(Document *document, Arena *arena, const Why *why)
{
    const Cause *cause = why_most_wasteful(why);
    if (cause) {
        document_break(document);
        write_cause(document, arena, cause, true);
        document_line(document, TONE_FAINT, "Every cause: " PROGRAM_NAME " why");
    }
}

// ---- check ----

static const char *describe_check(Arena *arena, const Check *check)
{
    const char *examined = units_count(arena, check->examined, "job");
    const char *rest = check->not_examined
                           ? arena_join(arena, " ", units_count(arena, check->not_examined, "job"),
                                        " could not be examined.")
                           : "";
    if (check->count) {
        return arena_format(arena, "%s, with %s examined.%s",
                            units_count(arena, check->count, "finding"), examined, rest);
    }
    return !check->examined ? "No job could be examined."
           : check->not_examined
               ? arena_format(arena, "Nothing was found in %s, but%s", examined, rest)
               : arena_format(arena, "No stale output and no race in %s.", examined);
}

static const char *list_jobs(Arena *arena, const Finding *finding, size_t top)
{
    Buffer text = {0};
    buffer_append_string(&text, finding->proof);
    for (size_t i = 0; i < finding->jobs.count && i < top; i++) {
        buffer_format(&text, "%s %s", i ? "," : "", finding->jobs.items[i]);
        if (*finding->sources.items[i]) {
            buffer_format(&text, " (from %s)", finding->sources.items[i]);
        }
    }
    if (finding->jobs.count > top) {
        buffer_format(&text, " and %zu more", finding->jobs.count - top);
    }
    const char *result = arena_join(arena, buffer_string(&text), ".", "");
    buffer_free(&text);
    return result;
}

void check_write_document(Document *document, Arena *arena, const Check *check, size_t top)
{
    static const char *const TITLES[] = {[FINDING_STALE] = "Stale outputs of ",
                                         [FINDING_UNORDERED] = "Unordered readers of ",
                                         [FINDING_TWO_WRITERS] = "Two writers of "};
    document_line(document, TONE_STRONG, describe_check(arena, check));
    for (size_t i = 0; i < check->count && i < top; i++) {
        const Finding *finding = &check->findings[i];
        document_break(document);
        document_line(document, TONE_BAD,
                      arena_format(arena, "%s%s%s%s", TITLES[finding->kind], finding->file,
                                   finding->writer ? ", written by " : "",
                                   finding->writer ? finding->writer : ""));
        document_line(document, TONE_PLAIN, list_jobs(arena, finding, top));
        document_line(document, TONE_PLAIN, finding->remedy);
    }
    write_rest(document, arena, check->count, top, "other finding");
    document_notes(document, check->notes);
}
