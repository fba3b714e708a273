// Storing rows compactly, and leaving out those that are not wanted.
#include "profiler/model/collector.h"

#include "base/array.h"
#include "profiler/model/logged_path.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

enum {
    TEXT_BLOCK_BYTES = 64 << 10,
};

void collector_start_log(Collector *collector, const char *path)
{
    collector->log = path;
    collector->first_side_row = collector->rows.side_rows.count;
    collector->first_context = collector->rows.contexts.count;
    collector->first_part = collector->rows.parts.count;
    collector->last_context = NULL;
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
          row->files.size | row->name.size)) {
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
        .name = store_text(collector, row->name),
        .has_twin = slice_is(row->detail, DETAIL_TWIN),
        .unseen = store_text(collector, row->unseen),
    };
    return facts;
}

static const Row *store_whole(Collector *collector, const Row *row)
{
    Row *whole = arena_allocate(&collector->build->arena, sizeof *whole);
    *whole = *row;
    for (const ColumnInfo *column = ROW_COLUMNS; column < ROW_COLUMNS + COLUMN_COUNT; column++) {
        if (column->form <= FORM_STATUS) {
            Slice *text = (Slice *)(void *)((char *)whole + column->offset);
            text->data = store_text(collector, *text);
        }
    }
    return whole;
}

static RunPart *find_part(Collector *collector, Slice id)
{
    Arena *arena = &collector->build->arena;
    size_t index = collector->first_part + names_add(&collector->run_ids, id);
    if (index == collector->rows.parts.count) {
        RunPart *part = arena_allocate(arena, sizeof *part);
        *part = (RunPart){.run = {.id = arena_string(arena, id),
                                  .label = "",
                                  .start_us = OS_UNKNOWN,
                                  .end_us = OS_UNKNOWN}};
        ARRAY_PUSH(&collector->rows.parts, part);
    }
    return collector->rows.parts.items[index];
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
        .run = &find_part(collector, row->run)->run,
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
    if (!buffer_reserve(key, size)) {
        memory_exhausted();
    }
    key->size = size;
    char *end = key->data;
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
           holds(context->run->id, row->run) && holds(context->watch, row->watch) &&
           holds(context->directory, row->directory);
}

static JobContext *find_context(Collector *collector, const LogRow *found)
{
    if (has_last_context(collector, found)) {
        return collector->last_context;
    }
    size_t index = collector->first_context +
                   names_add(&collector->context_keys, context_key(&collector->key, found));
    if (index == collector->rows.contexts.count) {
        ARRAY_PUSH(&collector->rows.contexts, make_context(collector, found));
    }
    collector->last_context = collector->rows.contexts.items[index];
    return collector->last_context;
}

// The steps that stand just before a probe are its own, and no part of the build.
static void drop_steps_of_probe(Collector *collector, const Job *probe)
{
    while (collector->rows.side_rows.count > collector->first_side_row) {
        const SideRow *last = &collector->rows.side_rows.items[collector->rows.side_rows.count - 1];
        if (last->row.context->kind != ROW_STEP ||
            last->jobs_before != collector->rows.jobs.count ||
            strcmp(last->row.output, probe->output) != 0) {
            return;
        }
        collector->rows.side_rows.count--;
    }
}

static void store(Collector *collector, const Row *row, const Job *job)
{
    RowKind kind = job->context->kind;
    if (kind == ROW_PROBE) {
        drop_steps_of_probe(collector, job);
    }
    if (!row_kind_is_job(kind)) {
        const Row *whole = row_kind_describes_run(kind) ? store_whole(collector, row) : NULL;
        ARRAY_PUSH(&collector->rows.side_rows, (SideRow){*job, collector->rows.jobs.count, whole});
    } else {
        ARRAY_PUSH(&collector->rows.jobs, *job);
    }
}

// Steps and the names of files may be written at any time, so they do not tell when a run ended.
static void add_to_part(Collector *collector, RunPart *part, const Row *row)
{
    part->row_count++;
    if (row->kind == ROW_STEP || row->kind == ROW_FILES) {
        return;
    }
    part->last_row = ++collector->row_count;
    Run *run = &part->run;
    if (row->usage.start_us != OS_UNKNOWN) {
        run->start_us = figure_min(run->start_us, row->usage.start_us);
        run->end_us = figure_max(run->end_us, figure_add(row->usage.start_us, row->usage.wall_us));
    }
    if (row->kind == ROW_BEGIN) {
        run->label = store_text(collector, row->detail);
    }
}

// So that one run needs no more memory as its log grows with rows that it cannot use.
static bool is_spared(Collector *collector, const Row *row)
{
    const LoadRequest *request = collector->request;
    if (!(collector->spares || request->is_summary) || holds(request->run, row->run)) {
        return false;
    }
    if (request->is_summary) {
        return !request->with_earlier || !(row->files.size || row_kind_describes_run(row->kind));
    }
    RunPart *part = find_part(collector, row->run);
    if (holds(request->run, row->kind == ROW_BEGIN ? row->detail : slice_of(part->run.label))) {
        return false;
    }
    add_to_part(collector, part, row);
    part->was_spared = true;
    return true;
}

void collector_add(Collector *collector, const LogRow *found)
{
    const Row *row = &found->row;
    if (is_spared(collector, row)) {
        return;
    }
    JobContext *context = find_context(collector, found);
    context->writes_in_place =
        context->writes_in_place || !path_is_absolute(row->output) ||
        slice_equals(slice_take(row->output, row->directory.size), row->directory);
    add_to_part(collector, run_part_of(context), row);
    store(collector, row,
          &(Job){
              .facts = store_facts(collector, row),
              .context = context,
              .output = store_names(collector, row),
              .start_us = row->usage.start_us,
              .wall_us = row->usage.wall_us,
              .user_us = row->usage.user_us,
              .system_us = row->usage.system_us,
              .peak_kib = (int32_t)row->usage.peak_kib,
              .tree_peak_kib = (int32_t)row->usage.tree_peak_kib,
          });
}

// ---- Leaving rows out ----

void collector_end_log(Collector *collector)
{
    Rows *rows = &collector->rows;
    size_t kept = collector->first_part;
    if (kept < rows->parts.count) {
        run_list_choose(rows->parts.items + kept, rows->parts.count - kept, collector->request);
    }
    for (size_t i = kept; i < rows->parts.count; i++) {
        RunPart *part = rows->parts.items[kept] = rows->parts.items[i];
        kept += part->use != PART_DROPPED;
        collector->spared_too_much |= part->use == PART_CHOSEN && part->was_spared;
        if (part->use != PART_CHOSEN) {
            names_add(&collector->other_runs, slice_of(part->run.id));
            collector->build->last_other_run = part->run.id;
            collector->build->other_run_rows += part->row_count;
        }
    }
    rows->parts.count = kept;
    names_free(&collector->run_ids);
    names_free(&collector->context_keys);
}

// The jobs are numbered first, and then the side rows.
static Job *row_at(const Collector *collector, size_t index)
{
    size_t jobs = collector->rows.jobs.count;
    return index < jobs ? collector->rows.jobs.items + index
                        : &collector->rows.side_rows.items[index - jobs].row;
}

static bool is_repeat(const Job *row, const Job *earlier)
{
    return run_part_of(row->context)->use == run_part_of(earlier->context)->use &&
           row->context->log != earlier->context->log && row->start_us == earlier->start_us &&
           row->wall_us == earlier->wall_us && row->user_us == earlier->user_us &&
           row->peak_kib == earlier->peak_kib && strcmp(row->output, earlier->output) == 0 &&
           strcmp(row->context->host, earlier->context->host) == 0 &&
           strcmp(row->context->run->id, earlier->context->run->id) == 0;
}

// Equal for two copies of a row, and all but never for other rows.
static int64_t hash_row(const Job *row)
{
    int64_t figures[] = {row->start_us, row->wall_us, row->user_us, row->peak_kib};
    uint64_t hash = names_hash(BYTES_OF(figures)) ^ names_hash(slice_of(row->output)) ^
                    names_hash(slice_of(row->context->host)) << 1 ^
                    names_hash(slice_of(row->context->run->id)) << 2;
    return (int64_t)(hash >> 1);
}

// A folder may hold a log, and also a copy of it or a table that was merged from it.
static void drop_repeats(Collector *collector)
{
    ARRAY(SortItem) marks = {0};
    for (size_t i = 0; i < collector->rows.jobs.count + collector->rows.side_rows.count; i++) {
        const Job *row = row_at(collector, i);
        // With no clock, two rows that look alike may well be two jobs.
        if (run_part_of(row->context)->use != PART_DROPPED &&
            (row->start_us != OS_UNKNOWN || row->context->kind == ROW_STEP)) {
            ARRAY_PUSH(&marks, (SortItem){hash_row(row), i});
        }
    }
    SortItem *order = marks.items;
    size_t count = marks.count;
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
    ARRAY_FREE(&marks);
}

void collector_finish(Collector *collector)
{
    Build *build = collector->build;
    Rows *rows = &collector->rows;
    if (build->log_count > 1) {
        drop_repeats(collector);
    }
    run_list_make(build, rows);
    build->other_run_count = collector->other_runs.count;
    ARRAY_FREE(&rows->jobs);
    ARRAY_FREE(&rows->side_rows);
    ARRAY_FREE(&rows->contexts);
    ARRAY_FREE(&rows->parts);
    buffer_free(&collector->key);
    names_free(&collector->other_runs);
}
