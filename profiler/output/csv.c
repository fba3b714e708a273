// Every row that was kept, as one full log.
#include "profiler/output/formats.h"

#include "profiler/support/memory.h"
#include "profiler/support/visible.h"
#include "record/parse.h"
#include "record/write.h"

static Row row_of(const Job *job)
{
    const JobContext *context = job->context;
    const JobFacts *facts = job->facts;
    Row row = row_unknown();
    row.tool = slice_of(context->tool);
    row.output = slice_of(job->output);
    row.name = slice_of(facts->name);
    row.usage = (OsUsage){.start_us = job->start_us,
                          .wall_us = context->total_only ? OS_UNKNOWN : job->wall_us,
                          .user_us = job->user_us,
                          .system_us = job->system_us,
                          .peak_kib = job->peak_kib,
                          .tree_peak_kib = job->tree_peak_kib};
    row.kind = context->kind;
    row.source = slice_of(job_source(job));
    row.status = slice_of(context->status);
    row.directory = slice_of(context->directory);
    row.launcher = slice_of(context->launcher);
    row.host = slice_of(context->host);
    row.run = slice_of(context->run->id);
    row.watch = slice_of(context->watch);
    row.held_us = facts->held_us;
    row.retries = facts->retries;
    row.budget_kib = facts->budget_kib;
    row.process = facts->process;
    row.pace_ns = facts->pace_ns;
    row.ancestors = slice_of(facts->ancestors);
    row.inputs = slice_of(facts->inputs);
    row.outputs = slice_of(facts->outputs);
    row.headers = slice_of(facts->headers);
    row.command = slice_of(facts->command);
    row.files = slice_of(facts->files);
    row.unseen = slice_of(facts->unseen);
    return row;
}

// Adds one more field to the line that was just written.
static void add_field(Output *out, Slice text)
{
    if (!out->text.failed) {
        out->text.data[out->text.size - 1] = ',';
    }
    buffer_append(&out->text, text);
    buffer_append_byte(&out->text, '\n');
}

static void add_total(Output *out, const Job *job)
{
    char space[32];
    Buffer total = BUFFER_IN(space);
    if (job->context->total_only && job->wall_us != OS_UNKNOWN) {
        buffer_append_integer(&total, job->wall_us);
    }
    add_field(out, buffer_slice(&total));
    buffer_free(&total);
}

// A file gets a name's own bytes, but a terminal would obey them.
static void make_visible(Output *out, size_t line_start)
{
    Slice line = slice_skip(memory_checked(&out->text), line_start);
    Buffer shown = {0};
    visible_append(&shown, slice_take(line, line.size - 1));
    out->text.size = line_start;
    buffer_append(&out->text, memory_checked(&shown));
    buffer_append_byte(&out->text, '\n');
    buffer_free(&shown);
}

typedef struct {
    Output *out;
    Column column_count;
    bool has_totals;
    bool has_path; // The critical one.
    bool on_terminal;
} CsvWriter;

static void write_row(const CsvWriter *writer, const Job *job, const Row *whole, bool is_critical)
{
    Output *out = writer->out;
    size_t line_start = out->text.size;
    Row row = whole ? *whole : row_of(job);
    Buffer name = {0};
    // Only the folder of its log told where it ran.
    if (!row.directory.size && !job->context->place_is_root && row.output.size) {
        row.output = job_identity(job, &name);
    }
    record_write_full_part(&out->text, &row, writer->column_count);
    buffer_free(&name);
    if (writer->has_totals) {
        add_total(out, job);
    }
    if (writer->has_path) {
        add_field(out, slice_of(is_critical ? "1" : ""));
    }
    if (writer->on_terminal) {
        make_visible(out, line_start);
    }
    output_drain(out);
}

static bool fills_columns_after_run(const Job *row)
{
    return row->facts != &JOB_FACTS_UNKNOWN || *row->context->watch ||
           row_kind_describes_run(row->context->kind);
}

// The columns after `run` are left out if all of them would be empty.
static Column count_columns(const Build *build)
{
    bool wide = false;
    for (size_t i = 0; !wide && i < build->job_count; i++) {
        wide = fills_columns_after_run(&build->jobs[i]);
    }
    for (size_t i = 0; !wide && i < build->side_row_count; i++) {
        wide = fills_columns_after_run(&build->side_rows[i].row);
    }
    return wide ? COLUMN_COUNT : COLUMN_RUN + 1;
}

static void write_run(CsvWriter *writer, const Report *report, const Run *run)
{
    const SideRow *side = run->side_rows;
    for (size_t job = 0; job <= run->job_count; job++) {
        for (; side < run->side_rows + run->side_row_count && side->jobs_before == job; side++) {
            write_row(writer, &side->row, side->whole, false);
        }
        if (job < run->job_count) {
            write_row(writer, &run->jobs[job], NULL,
                      writer->has_path && forecast_is_critical(report->forecast, job));
        }
    }
}

void format_csv(Output *out, const Report *report)
{
    const Build *build = report->build;
    CsvWriter writer = {
        .out = out,
        .column_count = count_columns(build),
        .has_totals = build_count(report->build, JOBS_FIVE_COLUMNS),
        .has_path = report->forecast->path_count,
        .on_terminal = out->file != OS_NO_FILE && os_is_terminal(out->file),
    };
    record_write_header_part(&out->text, writer.column_count);
    if (writer.has_totals) {
        add_field(out, SLICE(TOTAL_COLUMN_NAME));
    }
    if (writer.has_path) {
        add_field(out, SLICE("critical"));
    }
    for (size_t i = 0; i < build->run_count; i++) {
        write_run(&writer, report, &build->runs[i]);
    }
}
