// The sentences of `why` and `check`.
#include "profiler/output/text/sections.h"

#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static void write_rest(Document *document, size_t count, size_t top, const char *noun)
{
    if (count > top) {
        document_paragraph(document, TONE_FAINT, "And %s; --top all lists them.",
                           units_count(document->arena, count - top, noun));
    }
}

// ---- why ----

static void write_cause(Document *document, const Cause *cause, bool with_remedy)
{
    document_line(document, cause->wasted_count ? TONE_WARNING : TONE_PLAIN, "%s",
                  cause_sentence(document->arena, cause));
    if (with_remedy && cause_remedy(cause)) {
        document_line(document, TONE_FAINT, "%s", cause_remedy(cause));
    }
}

// From the cause to the job.
static void write_chain(Document *document, const JobStory *story)
{
    Arena *arena = document->arena;
    ARRAY(const JobStory *) chain = {0};
    for (const JobStory *link = story; link; link = link->after) {
        ARENA_PUSH(arena, &chain, link);
    }
    Buffer text = BUFFER_ON(arena);
    while (chain.count--) {
        buffer_format(&text, " -> %s", job_name_copy(arena, chain.items[chain.count]->job));
    }
    if (story->other_triggers) {
        buffer_format(&text, " (and %s)", units_count(arena, story->other_triggers, "other input"));
    }
    document_line(document, TONE_PLAIN, "%s%s", cause_clause(arena, story->cause),
                  buffer_string(&text));
}

static void write_chains(Document *document, ChosenJobs chosen, size_t top)
{
    for (size_t i = 0; i < chosen.count && i < top; i++) {
        const JobStory *story = chosen.items[i];
        document_paragraph(
            document, TONE_STRONG, "%s: %s%s", job_name_copy(document->arena, story->job),
            units_time(document->arena, job_cpu_us(story->job)), story->wasted ? ", wasted" : "");
        if (story->cause) {
            write_chain(document, story);
        } else {
            document_line(
                document, TONE_PLAIN,
                "It wrote no file that we know of, and no input is known to have changed.");
        }
    }
    write_rest(document, chosen.count, top, "other job");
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

void why_write_text(Output *out, Arena *arena, const Why *why, ChosenJobs chosen, size_t top)
{
    Document document = document_start(out, arena);
    if (chosen.items) {
        write_chains(&document, chosen, top);
        return;
    }
    document_line(&document, TONE_STRONG, "%s", describe_run(arena, why));
    uint32_t remedied = 0; // A bit for each kind of cause.
    for (size_t i = 0; i < why->causes.count && i < top; i++) {
        const Cause *cause = &why->causes.items[i];
        document_break(&document);
        write_cause(&document, cause, !(remedied >> cause->kind & 1));
        remedied |= (uint32_t)(cause_remedy(cause) != NULL) << cause->kind;
    }
    write_rest(&document, why->causes.count, top, "other cause");
    document_notes(&document, why->notes);
}

void section_waste(Document *document, const Why *why)
{
    const Cause *cause = why_most_wasteful(why);
    if (cause) {
        document_break(document);
        write_cause(document, cause, true);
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

static void write_proof(Document *document, const Finding *finding, size_t top)
{
    Buffer text = BUFFER_ON(document->arena);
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
    document_line(document, TONE_PLAIN, "%s.", buffer_string(&text));
}

void check_write_text(Output *out, Arena *arena, const Check *check, size_t top)
{
    Document document = document_start(out, arena);
    static const char *const TITLES[] = {[FINDING_STALE] = "Stale outputs of ",
                                         [FINDING_UNORDERED] = "Unordered readers of ",
                                         [FINDING_TWO_WRITERS] = "Two writers of "};
    document_line(&document, TONE_STRONG, "%s", describe_check(arena, check));
    for (size_t i = 0; i < check->count && i < top; i++) {
        const Finding *finding = &check->findings[i];
        document_paragraph(&document, TONE_BAD, "%s%s%s%s", TITLES[finding->kind], finding->file,
                           finding->writer ? ", written by " : "",
                           finding->writer ? finding->writer : "");
        write_proof(&document, finding, top);
        document_line(&document, TONE_PLAIN, "%s", finding->remedy);
    }
    write_rest(&document, check->count, top, "other finding");
    document_notes(&document, check->notes);
}
