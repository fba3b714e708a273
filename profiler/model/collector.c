// Storing rows compactly, and choosing among their runs.
#include "profiler/model/collector.h"

#include "base/array.h"
#include "profiler/model/load.h"
#include "profiler/model/logged_path.h"
#include "profiler/model/roots.h"
#include "profiler/model/run_records.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

enum {
    TEXT_BLOCK_BYTES = 64 << 10,
};

static size_t job_count(const Collector *collector)
{
    return collector->jobs.size / sizeof(Job);
}

static size_t side_row_count(const Collector *collector)
{
    return collector->side_rows.size / sizeof(SideRow);
}

static size_t context_count(const Collector *collector)
{
    return collector->contexts.size / sizeof(JobContext *);
}

void collector_start_log(Collector *collector, const char *path)
{
    collector->log = path;
    collector->wants_one_run = strcmp(collector->run, RUN_LATEST) != 0 &&
                               strcmp(collector->run, RUN_PREVIOUS) != 0 &&
                               strcmp(collector->run, RUN_ALL) != 0;
    collector->first_job = job_count(collector);
    collector->first_side_row = side_row_count(collector);
    collector->first_context = context_count(collector);
    collector->last_context = NULL;
    collector->latest = collector->previous = (RunEnd){NULL, OS_UNKNOWN};
}

// ---- One row ----

// Returns what follows the copy's NUL.
static char *copy_text(char *to, Slice text)
{
    if (text.size) {
        memcpy(to, text.data, text.size);
    }
    to[text.size] = '\0';
    return to + text.size + 1;
}

static char *take_text_space(Collector *collector, size_t size)
{
    if (size > collector->free_text_size) {
        collector->free_text_size = size + TEXT_BLOCK_BYTES;
        collector->free_text = arena_allocate(&collector->build->arena, collector->free_text_size);
    }
    char *space = collector->free_text;
    collector->free_text += size;
    collector->free_text_size -= size;
    return space;
}

static const char *store_text(Collector *collector, Slice text)
{
    if (!text.size) {
        return "";
    }
    char *copy = take_text_space(collector, text.size + 1);
    copy_text(copy, text);
    return copy;
}

// A running job's name stands in for its output.
static const char *store_names(Collector *collector, const Row *row)
{
    Slice output = row->kind == ROW_RUNNING ? row->detail : row->output;
    char *names = take_text_space(collector, output.size + row->source.size + 2);
    copy_text(copy_text(names, output), row->source);
    return names;
}

static const JobFacts *store_facts(Collector *collector, const Row *row)
{
    if ((row->held_us & row->retries & row->budget_kib & row->process & row->pace_ns) ==
            OS_UNKNOWN &&
        !(row->ancestors.size | row->inputs.size | row->outputs.size | row->headers.size |
          row->files.size)) {
        return &JOB_FACTS_UNKNOWN;
    }
    JobFacts *facts = arena_allocate(&collector->build->arena, sizeof *facts);
    *facts = (JobFacts){
        .held_us = row->held_us,
        .retries = row->retries,
        .budget_kib = row->budget_kib,
        .process = row->process,
        .pace_ns = row->pace_ns,
        .ancestors = store_text(collector, row->ancestors),
        .inputs = store_text(collector, row->inputs),
        .outputs = store_text(collector, row->outputs),
        .headers = store_text(collector, row->headers),
        .command = store_text(collector, row->command),
        .files = store_text(collector, row->files),
        .unseen = store_text(collector, row->unseen),
    };
    return facts;
}

static const Row *store_whole(Collector *collector, const Row *row)
{
    Row *whole = arena_allocate(&collector->build->arena, sizeof *whole);
    *whole = *row;
    Slice *texts[] = {&whole->tool,      &whole->output,    &whole->status,  &whole->source,
                      &whole->directory, &whole->launcher,  &whole->host,    &whole->run,
                      &whole->watch,     &whole->ancestors, &whole->inputs,  &whole->outputs,
                      &whole->headers,   &whole->detail,    &whole->command, &whole->files,
                      &whole->unseen,    &whole->versions,  &whole->includes};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        texts[i]->data = store_text(collector, *texts[i]);
    }
    return whole;
}

static JobContext *make_context(Collector *collector, const LogRow *found)
{
    Arena *arena = &collector->build->arena;
    const Row *row = &found->row;
    JobContext *context = arena_allocate(arena, sizeof *context);
    *context = (JobContext){
        .tool = arena_string(arena, row->tool),
        .status = arena_string(arena, row->status),
        .directory = arena_string(arena, row->directory),
        .launcher = arena_string(arena, row->launcher),
        .host = arena_string(arena, row->host),
        .run = arena_string(arena, row->run),
        .watch = arena_string(arena, row->watch),
        .log = collector->log,
        .kind = row->kind,
        .failed = row->status.size && !slice_is(row->status, "0"),
        .total_only = found->total_only,
        .from_windows = path_is_from_windows(row->directory),
    };
    return context;
}

static Slice context_key(Buffer *key, const LogRow *found)
{
    const Row *row = &found->row;
    Slice parts[] = {row->tool, row->status, row->directory, row->launcher,
                     row->host, row->run,    row->watch};
    size_t size = 1;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size += parts[i].size + 1;
    }
    buffer_clear(key);
    char *end = memory_push(key, size);
    *end++ = (char)(row->kind * 2 + found->total_only);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        end = copy_text(end, parts[i]);
    }
    return buffer_slice(key);
}

// The text has no NUL in it.
static bool holds(const char *string, Slice text)
{
    return (!text.size || strncmp(string, text.data, text.size) == 0) && !string[text.size];
}

static bool has_last_context(const Collector *collector, const LogRow *found)
{
    const Row *row = &found->row;
    const JobContext *context = collector->last_context;
    return context && context->kind == row->kind && context->total_only == found->total_only &&
           holds(context->tool, row->tool) && holds(context->status, row->status) &&
           holds(context->launcher, row->launcher) && holds(context->host, row->host) &&
           holds(context->run, row->run) && holds(context->watch, row->watch) &&
           holds(context->directory, row->directory);
}

static JobContext *find_context(Collector *collector, const LogRow *found)
{
    if (has_last_context(collector, found)) {
        return collector->last_context;
    }
    size_t index = collector->first_context +
                   names_add(&collector->context_keys, context_key(&collector->key, found));
    if (index == context_count(collector)) {
        *(JobContext **)memory_push(&collector->contexts, sizeof(JobContext *)) =
            make_context(collector, found);
    }
    collector->last_context = ((JobContext **)collector->contexts.data)[index];
    return collector->last_context;
}

// The steps that stand just before a probe are its own, and no part of the build.
static void drop_steps_of_probe(Collector *collector, const Job *probe)
{
    while (side_row_count(collector) > collector->first_side_row) {
        const SideRow *last = (SideRow *)collector->side_rows.data + side_row_count(collector) - 1;
        if (last->row.context->kind != ROW_STEP || last->jobs_before != job_count(collector) ||
            strcmp(last->row.output, probe->output) != 0) {
            return;
        }
        collector->side_rows.size -= sizeof *last;
    }
}

static void store(Collector *collector, const Row *row, const Job *job)
{
    RowKind kind = job->context->kind;
    if (kind == ROW_PROBE) {
        drop_steps_of_probe(collector, job);
    }
    if (kind == ROW_PROBE || kind == ROW_STEP || row_kind_describes_run(kind)) {
        const Row *whole = row_kind_describes_run(kind) ? store_whole(collector, row) : NULL;
        *(SideRow *)memory_push(&collector->side_rows, sizeof(SideRow)) =
            (SideRow){*job, job_count(collector), whole};
    } else {
        *(Job *)memory_push(&collector->jobs, sizeof(Job)) = *job;
    }
}

// Keeps the two runs that ended last. By the clock where there is one, since a spreadsheet may have
// sorted the rows.
static void note_end(Collector *collector, RunEnd end)
{
    const char *latest = collector->latest.run;
    bool is_other_run = !latest || (latest != end.run && strcmp(latest, end.run) != 0);
    if (end.end_us == OS_UNKNOWN || end.end_us >= collector->latest.end_us) {
        collector->previous = is_other_run ? collector->latest : collector->previous;
        collector->latest = end;
    } else if (is_other_run && end.end_us >= collector->previous.end_us) {
        collector->previous = end;
    }
}

void collector_add(Collector *collector, const LogRow *found)
{
    const Row *row = &found->row;
    // At once, so that the summary of `run` needs no more memory as its log grows.
    if (collector->wants_one_run && !holds(collector->run, row->run)) {
        names_add(&collector->other_runs, row->run);
        collector->build->other_run_rows++;
        return;
    }
    JobContext *context = find_context(collector, found);
    context->writes_in_place =
        context->writes_in_place || !path_is_absolute(row->output) ||
        slice_equals(slice_take(row->output, row->directory.size), row->directory);
    int64_t start_us = row->usage.start_us;
    int64_t end_us = start_us == OS_UNKNOWN ? OS_UNKNOWN : figure_add(start_us, row->usage.wall_us);
    if (row->kind != ROW_STEP && row->kind != ROW_FILES) {
        note_end(collector, (RunEnd){context->run, end_us});
    }
    store(collector, row,
          &(Job){
              .facts = store_facts(collector, row),
              .context = context,
              .output = store_names(collector, row),
              .start_us = start_us,
              .wall_us = row->usage.wall_us,
              .user_us = row->usage.user_us,
              .system_us = row->usage.system_us,
              .peak_kib = (int32_t)row->usage.peak_kib,
              .tree_peak_kib = (int32_t)row->usage.tree_peak_kib,
          });
}

// ---- Leaving rows out ----

// Removes the rows, from these on, that have lost their context.
static void close_gaps(Collector *collector, size_t first_job, size_t first_side_row)
{
    Job *jobs = (Job *)collector->jobs.data;
    SideRow *side_rows = (SideRow *)collector->side_rows.data;
    size_t jobs_kept = first_job;
    size_t side_rows_kept = first_side_row;
    size_t side_row = first_side_row;
    for (size_t job = first_job; job <= job_count(collector); job++) {
        for (; side_row < side_row_count(collector) && side_rows[side_row].jobs_before == job;
             side_row++) {
            if (side_rows[side_row].row.context) {
                side_rows[side_rows_kept] = side_rows[side_row];
                side_rows[side_rows_kept++].jobs_before = jobs_kept;
            }
        }
        if (job < job_count(collector) && jobs[job].context) {
            jobs[jobs_kept++] = jobs[job];
        }
    }
    collector->jobs.size = jobs_kept * sizeof *jobs;
    collector->side_rows.size = side_rows_kept * sizeof *side_rows;
}

// The jobs are numbered first, and then the side rows.
static Job *row_at(const Collector *collector, size_t index)
{
    size_t jobs = job_count(collector);
    return index < jobs ? (Job *)collector->jobs.data + index
                        : &((SideRow *)collector->side_rows.data)[index - jobs].row;
}

static void drop_rows_of_other_runs(Collector *collector, size_t from, size_t to, const char *run)
{
    for (size_t i = from; i < to; i++) {
        Job *row = row_at(collector, i);
        if (!run || strcmp(row->context->run, run) != 0) {
            row->context = NULL;
            collector->build->other_run_rows++;
        }
    }
}

// NULL keeps none.
static void keep_only_run(Collector *collector, const char *run)
{
    JobContext **contexts = (JobContext **)collector->contexts.data;
    size_t kept = collector->first_context;
    for (size_t i = kept; i < context_count(collector); i++) {
        if (run && strcmp(contexts[i]->run, run) == 0) {
            contexts[kept++] = contexts[i];
        } else {
            names_add(&collector->other_runs, slice_of(contexts[i]->run));
        }
    }
    if (kept < context_count(collector)) {
        collector->contexts.size = kept * sizeof(JobContext *);
        size_t jobs = job_count(collector);
        drop_rows_of_other_runs(collector, collector->first_job, jobs, run);
        drop_rows_of_other_runs(collector, jobs + collector->first_side_row,
                                jobs + side_row_count(collector), run);
        close_gaps(collector, collector->first_job, collector->first_side_row);
    }
}

void collector_end_log(Collector *collector)
{
    if (strcmp(collector->run, RUN_LATEST) == 0) {
        keep_only_run(collector, collector->latest.run ? collector->latest.run : "");
    } else if (strcmp(collector->run, RUN_PREVIOUS) == 0) {
        keep_only_run(collector, collector->previous.run);
    }
    names_free(&collector->context_keys);
}

static bool is_repeat(const Job *row, const Job *earlier)
{
    return earlier->context && row->context->log != earlier->context->log &&
           row->start_us == earlier->start_us && row->wall_us == earlier->wall_us &&
           row->user_us == earlier->user_us && row->peak_kib == earlier->peak_kib &&
           strcmp(row->output, earlier->output) == 0 &&
           strcmp(row->context->host, earlier->context->host) == 0 &&
           strcmp(row->context->run, earlier->context->run) == 0;
}

// Equal for two copies of a row, and all but never for other rows.
static int64_t fingerprint(const Job *row)
{
    int64_t figures[] = {row->start_us, row->wall_us, row->user_us, row->peak_kib};
    uint64_t hash = names_hash((Slice){(const char *)figures, sizeof figures}) ^
                    names_hash(slice_of(row->output)) ^
                    names_hash(slice_of(row->context->host)) << 1 ^
                    names_hash(slice_of(row->context->run)) << 2;
    return (int64_t)(hash >> 1);
}

// A folder may hold a log, and also a copy of it or a table that was merged from it.
static void drop_repeats(Collector *collector)
{
    Buffer marks = {0};
    for (size_t i = 0; i < job_count(collector) + side_row_count(collector); i++) {
        const Job *row = row_at(collector, i);
        // With no clock, two rows that look alike may well be two jobs.
        if (row->start_us != OS_UNKNOWN || row->context->kind == ROW_STEP) {
            *(SortItem *)memory_push(&marks, sizeof(SortItem)) = (SortItem){fingerprint(row), i};
        }
    }
    SortItem *order = (SortItem *)marks.data;
    size_t count = marks.size / sizeof *order;
    order_sort(order, count);
    for (size_t first = 0, i = 1; i < count; i++) {
        Job *row = row_at(collector, order[i].index);
        if (order[i].value != order[first].value) {
            first = i;
        } else if (is_repeat(row, row_at(collector, order[first].index))) {
            row->context = NULL;
            collector->build->repeated_rows++;
        }
    }
    buffer_free(&marks);
    close_gaps(collector, 0, 0);
}

void collector_finish(Collector *collector)
{
    Build *build = collector->build;
    JobContext **contexts = (JobContext **)collector->contexts.data;
    for (size_t i = 0; i < context_count(collector); i++) {
        contexts[i]->host_number = names_add(&build->hosts, slice_of(contexts[i]->host));
        contexts[i]->run_number = names_add(&build->runs, slice_of(contexts[i]->run));
    }
    roots_assign(&build->arena, contexts, context_count(collector));
    if (build->log_count > 1) {
        drop_repeats(collector);
    }
    build->contexts = contexts;
    build->context_count = context_count(collector);
    build->jobs = (Job *)collector->jobs.data;
    build->job_count = job_count(collector);
    build->side_rows = (SideRow *)collector->side_rows.data;
    build->side_row_count = side_row_count(collector);
    run_records_gather(build);
    build->other_run_count = collector->other_runs.count;
    if (build->other_run_count) {
        Slice last = names_text(&collector->other_runs, collector->other_runs.count - 1);
        build->last_other_run = arena_string(&build->arena, last);
    }
    buffer_free(&collector->key);
    names_free(&collector->other_runs);
}
