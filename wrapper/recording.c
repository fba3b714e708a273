// Turning measurements into rows, and keeping them out of the compiler's data.
#include "wrapper/recording.h"

#include "record/append.h"
#include "record/header_dictionary.h"
#include "record/write.h"
#include "toolchain/files/dependency_file.h"
#include "toolchain/files/job_files.h"
#include "wrapper/header_listing.h"
#include "wrapper/message.h"
#include "wrapper/run_state.h"

typedef void (*RowWriter)(Buffer *out, const Row *row);

bool recording_is_standard_output(const char *path)
{
    OsFileInfo named;
    OsFileInfo output;
    return strcmp(path, "-") == 0 ||
           (!os_path_info(path, &named) && !os_file_info(os_standard(OS_STDOUT), &output) &&
            os_identity_equals(named.identity, output.identity));
}

// What a job's row and its steps' rows have in common. A step's own output is mostly a temporary
// file, whose name would tell nobody which job it was.
static Row shared_columns(const ToolCall *call)
{
    Row row = row_unknown();
    row.output = slice_of(invocation_find_output(call->arena, &call->invocation));
    row.source = slice_of(invocation_find_source(call->arena, &call->invocation));
    row.name = slice_of(call->invocation.name);
    row.directory = slice_of(call->folder);
    row.launcher =
        slice_of(call->compiler.launcher ? call->compiler.launcher : call->launcher_above);
    row.host = slice_of(call->settings.log ? os_host_name(call->arena) : NULL);
    row.run = slice_of(call->settings.run);
    return row;
}

// Ninja deletes a dependency file as soon as its job has ended, so it is read now.
static Words add_headers(const ToolCall *call, Row *row)
{
    Words headers = {0};
    if (!slice_is(row->status, "0") || recording_is_standard_output(call->settings.log)) {
        return headers;
    }
    if (!words_contain(call->compiler.command, "-MD") && header_listing_run(call, &headers)) {
        row->headers =
            slice_of(header_dictionary_add(call->arena, call->settings.log, row, headers));
    } else if (call->invocation.dependency_file) {
        const char *problem =
            dependency_file_read(call->arena, &call->invocation, row->usage.start_us, &headers);
        row->headers = slice_of(
            problem ? problem
                    : header_dictionary_add(call->arena, call->settings.log, row, headers));
    }
    return headers;
}

// The columns from which a report learns what the job waited for.
static void add_relations(const ToolCall *call, const Measurement *whole, Row *row)
{
    row->process = (int64_t)os_process_id();
    if (row->kind != ROW_PROBE) {
        row->ancestors = call->ancestors ? slice_of(call->ancestors) : whole->ancestors;
        job_files_of_tool(call->arena, &call->invocation, add_headers(call, row), row);
    }
}

// The full log holds the steps and then the job. The other forms have no `kind` to tell them apart
// by, so they hold one or the other.
static void spell(const ToolCall *call, const Measurement *whole, const Steps *steps,
                  RowWriter write, Buffer *lines)
{
    bool is_full_log = write == record_write_full;
    Row shared = shared_columns(call);
    for (size_t i = 0; (is_full_log || steps->complete) && i < steps->count; i++) {
        Row row = row_assemble(call->arena, &shared, ROW_STEP, &steps->items[i]);
        write(lines, &row);
    }
    if (is_full_log || !steps->complete) {
        RowKind kind = invocation_row_kind(&call->invocation);
        Row row = row_assemble(call->arena, &shared, kind, whole);
        if (is_full_log) {
            add_relations(call, whole, &row);
        }
        write(lines, &row);
    }
}

static void print(const ToolCall *call, Slice header, Slice lines)
{
    if (!call_may_print(call)) {
        return;
    }
    OsFile file = os_standard(OS_STDOUT);
    if (call->invocation.data_on_stdout || call->invocation.stdout_unknown) {
        file = os_standard(OS_STDERR);
        if (!os_is_terminal(file)) {
            return;
        }
    }
    const char *text = arena_join(call->arena, arena_string(call->arena, header),
                                  arena_string(call->arena, lines), "");
    os_write(file, slice_of(text));
}

static void complain(const ToolCall *call, const char *path, const char *cause)
{
    if (!(path == call->settings.log && run_state_report_loss(call)) && call_may_print(call)) {
        MESSAGE("cannot append to ", path, ": ", cause);
    }
}

static void deliver(const ToolCall *call, const char *path, Slice header, Slice lines)
{
    if (recording_is_standard_output(path)) {
        print(call, header, lines);
        return;
    }
    OsError error = record_append(path, header, lines);
    if (error) {
        complain(call, path, os_error_text(error));
    }
}

static void record(const ToolCall *call, const Measurement *whole, const Steps *steps,
                   RowWriter write, const char *path)
{
    char space[2048];
    Buffer text = BUFFER_IN(space);
    if (write == record_write_full) {
        record_write_header(&text);
    }
    size_t header_size = text.size;
    spell(call, whole, steps, write, &text);
    Slice all = buffer_slice(&text);
    if (!text.failed) {
        deliver(call, path, slice_take(all, header_size), slice_skip(all, header_size));
    } else {
        complain(call, path, "out of memory");
    }
    buffer_free(&text);
}

static bool is_same_file(const char *first, const char *second)
{
    OsFileInfo a;
    OsFileInfo b;
    return first && !os_path_info(first, &a) && !os_path_info(second, &b) &&
           os_identity_equals(a.identity, b.identity);
}

void recording_write(const ToolCall *call, const Measurement *whole, Steps *steps)
{
    const Settings *settings = &call->settings;
    steps_check_peaks(steps, whole->usage.peak_kib);
    if (settings->log) {
        run_state_adopt(call);
        record(call, whole, steps, record_write_full, settings->log);
    }
    // One file cannot hold both formats, and the full log has all that five columns have.
    if (settings->five_columns && !is_same_file(settings->log, settings->five_columns)) {
        record(call, whole, steps, record_write_five_columns, settings->five_columns);
    }
    if (settings->print_line) {
        record(call, whole, steps, record_write_readable, "-");
    }
}
