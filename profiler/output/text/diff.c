// A comparison for people, as text and as Markdown.
#include "profiler/output/formats.h"

#include "profiler/output/text/document.h"
#include "profiler/support/units.h"

static const struct {
    const char *title;
    Tone tone;
} LISTS[CHANGE_COUNT] = {
    [CHANGE_TOO_LARGE] = {"Too large", TONE_BAD}, [CHANGE_SLOWER] = {"Slower", TONE_BAD},
    [CHANGE_LARGER] = {"Larger", TONE_BAD},       [CHANGE_APPEARED] = {"Appeared", TONE_PLAIN},
    [CHANGE_VANISHED] = {"Vanished", TONE_PLAIN}, [CHANGE_FASTER] = {"Faster", TONE_GOOD},
    [CHANGE_SMALLER] = {"Smaller", TONE_GOOD},
};

static const char *time_name(const Comparison *comparison)
{
    return comparison->user_only ? "user time" : "CPU time";
}

// Whether the list gives one side's figures, and not a change in one figure.
static bool is_one_sided(Change change)
{
    return !change_has_side(change, OLD) || !change_has_side(change, NEW);
}

// The jobs that a partial side did not rebuild have neither appeared nor vanished.
static bool is_listed(const Comparison *comparison, Change change)
{
    return !(change == CHANGE_APPEARED && comparison->scope.partial[OLD]) &&
           !(change == CHANGE_VANISHED && comparison->scope.partial[NEW]);
}

// ---- The verdict ----

static void add_failure(Buffer *sentence, Arena *arena, Verdict verdict, const char *whole,
                        const char *figure, double limit)
{
    if (!verdict_fails(verdict)) {
        return;
    }
    const char *jobs = units_count(arena, verdict.jobs_over_limit, "job");
    buffer_format(sentence, "%s %s grew by more than %g%% in %s%s%s",
                  sentence->size ? ";" : "Over the limit:", figure, limit * 100,
                  verdict.total_over_limit ? whole : "",
                  verdict.total_over_limit && verdict.jobs_over_limit ? " and in " : "",
                  verdict.jobs_over_limit ? jobs : "");
}

const char *diff_failure(Arena *arena, const Comparison *comparison)
{
    if (!comparison_fails(comparison)) {
        return comparison->no_verdict;
    }
    Buffer sentence = BUFFER_ON(arena);
    add_failure(&sentence, arena, comparison->cpu, "the whole build", time_name(comparison),
                comparison->options.cpu_limit);
    add_failure(&sentence, arena, comparison->memory, "the build's peak", "memory",
                comparison->options.memory_limit);
    add_failure(&sentence, arena, comparison->input, "the whole build", "input",
                comparison->options.input_limit);
    size_t too_large = comparison_count(comparison, CHANGE_TOO_LARGE);
    if (too_large) {
        buffer_format(&sentence, "%s %s took more than %s",
                      sentence.size ? ";" : "Over the limit:", units_count(arena, too_large, "job"),
                      units_memory(arena, comparison->options.most_memory_kib));
    }
    return arena_join(arena, buffer_string(&sentence), ".", "");
}

static bool compares_last_runs(const Comparison *comparison)
{
    return comparison->options.scope.rows[OLD] == ROWS_OF_LAST_RUN;
}

// "1 of 11 jobs", or NULL if the verdict rests on all.
static const char *judged_part(Arena *arena, const Comparison *comparison)
{
    const SideTotals *sides = comparison->sides;
    Side larger = sides[OLD].all.job_count > sides[NEW].all.job_count ? OLD : NEW;
    size_t judged = sides[larger].judged.job_count - comparison->unmeasured_count;
    return judged == sides[larger].all.job_count
               ? NULL
               : arena_join(arena, units_number(arena, judged), " of ",
                            units_count(arena, sides[larger].all.job_count, "job"));
}

static bool shows_change(const Comparison *comparison)
{
    bool changed = comparison->cpu.total_changed || comparison->memory.total_changed ||
                   comparison->input.total_changed;
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        changed |= is_listed(comparison, change) && comparison->changes[change].count;
    }
    return changed;
}

// For a build that has not failed. NULL if the lists say all that there is to say.
static const char *good_news(Arena *arena, const Comparison *comparison)
{
    bool changed = comparison->unsure_memory_count || shows_change(comparison) ||
                   comparison->estimated_growth > LEAST_CHANGE;
    if (changed && !comparison_has_limit(comparison)) {
        return NULL;
    }
    const char *part = judged_part(arena, comparison);
    bool is_same = comparison->unchanged_count == comparison->sides[NEW].all.job_count;
    return arena_format(
        arena, "%s%s.%s",
        changed   ? "Within the limits"
        : is_same ? "No job changed"
                  : "No change beyond noise",
        !part ? ""
        : compares_last_runs(comparison) && comparison->scope.partial[NEW] &&
                comparison->sides[NEW].judged.job_count == comparison->sides[NEW].all.job_count
            ? ", in the jobs that ran"
            : arena_join(arena, ", but only ", part, " could be judged"),
        comparison->unseen_growth > 0
            ? arena_format(arena, " One job's time could have grown by up to %.0f%% unseen.",
                           100 * comparison->unseen_growth)
            : "");
}

static void write_verdict(Document *document, const Comparison *comparison)
{
    const char *failure = diff_failure(document->arena, comparison);
    const char *verdict = failure ? failure : good_news(document->arena, comparison);
    if (verdict) {
        document_paragraph(document, failure ? TONE_BAD : TONE_GOOD, "%s", verdict);
    }
}

// ---- The totals ----

static void write_total(Document *document, const char *label, int64_t from, int64_t to,
                        const char *(*spell)(Arena *, int64_t), const char *excuse)
{
    if (from != OS_UNKNOWN && to != OS_UNKNOWN) {
        document_line(document, *excuse || from == to ? TONE_PLAIN : TONE_STRONG,
                      "%s: %s → %s (%s%s)", label, spell(document->arena, from),
                      spell(document->arena, to), units_change(document->arena, from, to),
                      from == to ? "" : excuse);
    }
}

static const char *describe_matching(Arena *arena, const Comparison *comparison)
{
    const SideTotals *sides = comparison->sides;
    const char *text =
        arena_join(arena, units_number(arena, comparison->matched_count), " matched", "");
    if (comparison->changed_count || comparison->unchanged_count) {
        text = arena_format(arena, "%s: %s changed, %s unchanged", text,
                            units_number(arena, comparison->changed_count),
                            units_number(arena, comparison->unchanged_count));
    }
    if (sides[OLD].run_count > 1 && compares_last_runs(comparison)) {
        return arena_join(arena, text, "; each against when it last ran", "");
    }
    return sides[OLD].run_count <= 1 && sides[NEW].run_count <= 1
               ? text
               : arena_format(arena, "%s; medians of %s and %s", text,
                              units_number(arena, sides[OLD].run_count),
                              units_count(arena, sides[NEW].run_count, "run"));
}

static void write_machine(Document *document, const Comparison *comparison)
{
    const Machine *machine = &comparison->machine;
    double percent = 100 * (machine->shift - 1);
    if (percent >= 2 || percent <= -2) {
        document_line(document, TONE_PLAIN, "The machine: %+.0f%% time for the same work, by %s",
                      percent, machine->source == BY_PACE ? "its pace" : "the unchanged jobs");
    }
}

static void write_totals(Document *document, const Comparison *comparison)
{
    Arena *arena = document->arena;
    const JobTotals *before = &comparison->sides[OLD].judged;
    const JobTotals *after = &comparison->sides[NEW].judged;
    document_line(document, TONE_PLAIN, "Jobs: %s → %s (%s)",
                  units_number(arena, comparison->sides[OLD].all.job_count),
                  units_number(arena, comparison->sides[NEW].all.job_count),
                  describe_matching(arena, comparison));
    const char *part = judged_part(arena, comparison);
    const char *of = part ? arena_join(arena, " of ", part, "") : "";
    write_total(document,
                arena_join(arena, comparison->user_only ? "User time" : "CPU time", of, ""),
                before->cpu_us, after->cpu_us, units_time,
                comparison->cpu.total_changed ? "" : ", within noise");
    write_total(document, arena_join(arena, "Peak memory", of, ""), before->memory_kib,
                after->memory_kib, units_memory,
                comparison->memory.total_changed ? "" : ", within noise");
    write_total(document, arena_join(arena, "Input", of, ""), before->input_bytes,
                after->input_bytes, units_bytes, "");
    write_machine(document, comparison);
}

static void write_causes(Document *document, const Comparison *comparison)
{
    Arena *arena = document->arena;
    size_t count = comparison->causes.count;
    size_t shown = count < comparison->options.top ? count : comparison->options.top;
    Table table = {.title = "Causes",
                   .headings = {comparison->user_only ? "user" : "cpu", "jobs"},
                   .names_are_code = true,
                   .left_out = count - shown};
    for (const Cause *cause = comparison->causes.items; shown--; cause++) {
        bool fell = cause->cpu_us < 0;
        const char *time = units_time(arena, fell ? -cause->cpu_us : cause->cpu_us);
        table_add(&table, (TableRow){.figures = {arena_join(arena, fell ? "-" : "+", time, ""),
                                                 units_number(arena, cause->count)},
                                     .bar = cause->cpu_us,
                                     .name = cause_clause(arena, cause)});
    }
    document_table(document, &table);
}

// ---- The lists ----

static TableRow row_of(Arena *arena, Change change, const ListedJob *job)
{
    if (is_one_sided(change)) {
        JobCost cost = job->costs[change_has_side(change, OLD) ? OLD : NEW];
        return (TableRow){
            .figures = {units_time(arena, cost.cpu_us), units_memory(arena, cost.memory_kib)},
            .bar = change == CHANGE_TOO_LARGE ? cost.memory_kib : cost.cpu_us,
            .name = job->name};
    }
    bool of_time = change == CHANGE_SLOWER || change == CHANGE_FASTER;
    const char *(*spell)(Arena *, int64_t) = of_time ? units_time : units_memory;
    int64_t from = of_time ? job->costs[OLD].cpu_us : job->costs[OLD].memory_kib;
    int64_t to = of_time ? job->costs[NEW].cpu_us : job->costs[NEW].memory_kib;
    return (TableRow){
        .figures = {spell(arena, from), spell(arena, to), units_change(arena, from, to)},
        .bar = to > from ? to - from : from - to,
        .name = job->name};
}

static void write_list(Document *document, const Comparison *comparison, Change change)
{
    const ListedJobs *jobs = &comparison->changes[change];
    bool one_sided = is_one_sided(change);
    const char *time_heading = comparison->user_only ? "user" : "cpu";
    Table table = {.title = LISTS[change].title,
                   .headings = {one_sided ? time_heading : "old", one_sided ? "memory" : "new",
                                one_sided ? NULL : "change"},
                   .tone = LISTS[change].tone,
                   .left_out = jobs->left_out};
    for (size_t i = 0; i < jobs->count; i++) {
        table_add(&table, row_of(document->arena, change, &jobs->items[i]));
    }
    document_table(document, &table);
}

// A reviewer reads from the top, and a terminal shows the end.
void diff_write_text(Output *out, Arena *arena, const Comparison *comparison)
{
    Document document = document_start(out, arena);
    bool verdict_leads = out->format == FORMAT_MARKDOWN;
    if (verdict_leads || comparison->still_going) {
        write_verdict(&document, comparison);
    }
    if (comparison->still_going) {
        return;
    }
    write_totals(&document, comparison);
    write_causes(&document, comparison);
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        if (is_listed(comparison, change)) {
            write_list(&document, comparison, change);
        }
    }
    document_notes(&document, comparison->notes);
    if (!verdict_leads) {
        write_verdict(&document, comparison);
    }
}
