// Turning measurements into rows, and keeping them out of the compiler's data.
#include "wrapper/recording.h"

#include "record/append.h"
#include "record/write.h"
#include "wrapper/header_listing.h"
#include "wrapper/message.h"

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
static void add_place(const ToolCall *call, Row *row)
{
    row->output = slice_of(invocation_find_output(call->arena, &call->invocation));
    row->source = slice_of(invocation_find_source(call->arena, &call->invocation));
    row->name = slice_of(call->invocation.name);
    row->directory = slice_of(call->folder);
    row->launcher =
        slice_of(call->compiler.launcher ? call->compiler.launcher : call->launcher_above);
    row->host = slice_of(call->settings.log ? os_host_name(call->arena) : NULL);
    row->run = slice_of(call->settings.run);
}

ToolRecord *recording_begin(const ToolCall *call)
{
    const char *log = call->settings.log;
    if (!log || invocation_row_kind(&call->invocation) == ROW_PROBE) {
        return NULL;
    }
    ToolRecord *files = arena_allocate(call->arena, sizeof *files);
    *files = tool_record_begin(call->arena, &call->invocation,
                               recording_is_standard_output(log) ? NULL : log, false);
    return files;
}

// The real compiler's file, behind any launcher; or NULL.
static const char *find_tool(const ToolCall *call)
{
    const Compiler *compiler = &call->compiler;
    const char *name = compiler_file(compiler);
    if (!compiler->tool_index) {
        if (!compiler->launcher) {
            return compiler->program.path;
        }
        name = compiler->name;
    }
    Words folders = search_path(call->arena);
    for (size_t i = 0; i < folders.count; i++) {
        Program program;
        const char *real =
            search_in(call->arena, search_has_folder(name) ? "" : folders.items[i], name, &program)
                ? os_real_path(call->arena, program.path)
                : NULL;
        if (real && tool_family(real) != TOOL_LAUNCHER && tool_family(real) != TOOL_PROCSTAT) {
            return real;
        }
    }
    return NULL;
}

// The columns from which a report learns what the job waited for, and why it ran.
static void add_files(const ToolCall *call, Row *row)
{
    ToolRecord *record = call->record;
    row->ancestors = slice_of(call->ancestors);
    if (slice_is(row->status, "0") && record->files.log) {
        tool_record_read_dependencies(record, row->usage.start_us);
        Words headers = {0};
        if (record->files.unseen & (UNSEEN_HEADERS | UNSEEN_SYSTEM_HEADERS) &&
            header_listing_run(call, &headers)) {
            tool_record_set_headers(record, headers);
        }
    }
    tool_record_finish(record, find_tool(call), os_environment(call->arena), row);
}

static void print(const ToolCall *call, Slice lines)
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
    os_write(file, lines);
}

static void record(const ToolCall *call, const Row *job, const Steps *steps, RowWriter write,
                   const char *path)
{
    bool is_full_log = write == record_write_full;
    bool is_printed = recording_is_standard_output(path);
    Buffer text = BUFFER_ON(call->arena);
    if (is_full_log && is_printed) {
        record_write_header(&text);
    }
    // The full log holds the steps and then the job. The other forms have no `kind` to tell them
    // apart by, so they hold one or the other.
    for (size_t i = 0; (is_full_log || steps->complete) && i < steps->count; i++) {
        write(&text, &steps->rows[i]);
    }
    if (is_full_log || !steps->complete) {
        write(&text, job);
    }
    if (is_printed) {
        print(call, buffer_slice(&text));
        return;
    }
    OsError error = is_full_log ? record_append_rows(path, buffer_slice(&text), &(int64_t){0})
                                : record_append(path, buffer_slice(&text));
    if (error && !(is_full_log && call_report_loss(call)) && call_may_print(call)) {
        MESSAGE("cannot append to ", path, ": ", os_error_text(error));
    }
}

static bool is_same_file(const char *first, const char *second)
{
    OsFileInfo a;
    OsFileInfo b;
    return first && !os_path_info(first, &a) && !os_path_info(second, &b) &&
           os_identity_equals(a.identity, b.identity);
}

void recording_write(const ToolCall *call, Row *job, const Steps *steps)
{
    const Settings *settings = &call->settings;
    job->tool = slice_of(call->compiler.name);
    add_place(call, job);
    for (size_t i = 0; i < steps->count; i++) {
        add_place(call, &steps->rows[i]);
    }
    if (settings->log) {
        call_adopt_state(call);
        job->process = (int64_t)os_process_id();
        if (call->record) {
            add_files(call, job);
        }
        record(call, job, steps, record_write_full, settings->log);
    }
    // One file cannot hold both formats, and the full log has all that five columns have.
    if (settings->five_columns && !is_same_file(settings->log, settings->five_columns)) {
        record(call, job, steps, record_write_five_columns, settings->five_columns);
    }
    if (settings->print_line) {
        record(call, job, steps, record_write_readable, "-");
    }
}
