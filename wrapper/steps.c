// Steps from gcc, through its -wrapper option, and from clang, through its own report.
#include "wrapper/steps.h"

#include "record/append.h"
#include "record/content_hash.h"
#include "wrapper/message.h"
#include "wrapper/temporary_file.h"

static const char FILE_VARIABLE[] = "PROCSTAT_STEP_FILE";

enum {
    MAX_STEPS = 4096,
    MAX_REPORT_SIZE = 1 << 20,
    // gcc's driver is about 1 MiB, and clang's can be a hundred times that.
    MAX_GCC_DRIVER_SIZE = 16 << 20,
    // The kernel counts the memory of clang's driver into each tool that it starts. The driver
    // stays far below this.
    CLANG_DRIVER_CEILING_KIB = 200 << 10,
};

// As one of us writes it for another. It ends as a line does, for record_append.
typedef struct {
    OsUsage usage;
    OsExit ending;
    char tool[63];
    char newline;
} StepReport;

// Other compilers go by these names too, but clang's variables do them no harm.
static bool may_be_clang(const char *path)
{
    return slice_contains(tool_name(path), "clang") || tool_is(path, "cc") ||
           tool_is(path, "c++") || tool_is(path, "gcc") || tool_is(path, "g++");
}

static Steps request_of_gcc(const ToolCall *call, const char *const **arguments)
{
    Arena *arena = call->arena;
    const char *self = os_own_program(arena);
    // gcc splits the option at commas, and under -v it would print us in every command.
    if (call->invocation.has_own_wrapper || !self || strchr(self, ',') ||
        words_contain(call->compiler.command, "-v")) {
        return (Steps){0};
    }
    // Under -pipe, gcc wraps only the first tool of each pipeline.
    Steps steps = {.file = temporary_file_create(arena, "procstat-steps-"),
                   .complete = !call->invocation.pipes};
    if (steps.file) {
        // First, since the user's last argument may be an option that lacks its value.
        Words command = {0};
        const char *wrapper = arena_join(arena, self, ",", STEP_OPTION);
        words_append_all(arena, &command, (const char *[]){**arguments, "-wrapper", wrapper, NULL});
        words_append_all(arena, &command, *arguments + 1);
        *arguments = command.items;
        os_setenv(FILE_VARIABLE, steps.file);
    }
    return steps;
}

static Steps request_of_clang(const ToolCall *call)
{
    // Under `run`, a report that the build asks of clang is left to clang, which writes only one.
    bool build_asks = os_getenv("CC_PRINT_PROC_STAT");
    for (const char *const *next = call->compiler.command.items; *next; next++) {
        build_asks |= slice_starts_with(slice_of(*next), "-fproc-stat-report");
    }
    if (build_asks) {
        return (Steps){0};
    }
    Steps steps = {.file = temporary_file_create(call->arena, "procstat-steps-"),
                   .from_clang = true,
                   .complete = true};
    if (steps.file) {
        os_setenv("CC_PRINT_PROC_STAT", "1");
        os_setenv("CC_PRINT_PROC_STAT_FILE", steps.file);
    }
    return steps;
}

Steps steps_request(const ToolCall *call, const char *const **arguments)
{
    const char *driver = call->compiler.program.path;
    ToolFamily family = call->compiler.family;
    if (!call->settings.steps || !settings_record_anything(&call->settings) ||
        call->compiler.launcher || call->launcher_above || call->invocation.kind == ROW_PROBE ||
        (family != TOOL_GCC && family != TOOL_CLANG_CL)) {
        return (Steps){0};
    }
    // The name cannot tell: on macOS `gcc` is clang, which fails on -wrapper. So we look for a
    // piece of gcc's built-in specs.
    if (program_mentions(driver, "%(cc1_options)", MAX_GCC_DRIVER_SIZE)) {
        return request_of_gcc(call, arguments);
    }
    return may_be_clang(driver) ? request_of_clang(call) : (Steps){0};
}

static Row unknown_step(void)
{
    Row step = row_unknown();
    step.kind = ROW_STEP;
    return step;
}

static bool take_gcc_step(Arena *arena, Slice *reports, Row *step)
{
    StepReport report;
    if (reports->size < sizeof report) {
        return false;
    }
    memcpy(&report, reports->data, sizeof report);
    *reports = slice_skip(*reports, sizeof report);
    report.tool[sizeof report.tool - 1] = '\0';
    step->tool = slice_of(arena_string(arena, slice_of(report.tool)));
    step->usage = report.usage;
    step->status = row_status(arena, report.ending);
    return true;
}

static Slice take_quoted(Slice *text)
{
    size_t end = 1;
    while (end < text->size && text->data[end] != '"') {
        end += text->data[end] == '\\' ? 2 : 1;
    }
    Slice inside = slice_skip(slice_take(*text, end), 1);
    *text = slice_skip(*text, end + 2);
    return inside;
}

// "tool","output",total,user,peak, where the total is user plus system time, not wall time.
static bool take_clang_step(Slice *reports, Row *step)
{
    step->tool = take_quoted(reports);
    take_quoted(reports);
    Slice figures = slice_trim(slice_split(reports, '\n'));
    int64_t total_us;
    if (!slice_to_integer(slice_split(&figures, ','), &total_us) ||
        !slice_to_integer(slice_split(&figures, ','), &step->usage.user_us) ||
        !slice_to_integer(figures, &step->usage.peak_kib)) {
        return false;
    }
    step->usage.system_us = total_us > step->usage.user_us ? total_us - step->usage.user_us : 0;
    return true;
}

// clang's own steps are at least as large as its driver. So another tool's figure is its own if it
// is above one of theirs, and may be just the driver's if it is not.
static void forget_inflated_peaks(Steps *steps)
{
    int64_t driver_kib = CLANG_DRIVER_CEILING_KIB;
    for (size_t i = 0; i < steps->count; i++) {
        const Row *step = &steps->rows[i];
        if (slice_contains(step->tool, "clang") && step->usage.peak_kib < driver_kib) {
            driver_kib = step->usage.peak_kib;
        }
    }
    for (size_t i = 0; i < steps->count; i++) {
        Row *step = &steps->rows[i];
        if (!slice_contains(step->tool, "clang") && step->usage.peak_kib <= driver_kib) {
            step->usage.peak_kib = OS_UNKNOWN;
        }
    }
}

// clang passes on the system's own figure, which on macOS is in bytes. No step can be larger than
// its job, and that shows the unit. On Windows clang converts, and the job's figure may be sampled.
static void convert_peaks_in_bytes(Steps *steps, int64_t job_peak_kib)
{
    bool in_bytes = false;
    for (size_t i = 0; !OS_TRAITS.windows_conventions && i < steps->count; i++) {
        in_bytes |= job_peak_kib > 0 && steps->rows[i].usage.peak_kib / 2 > job_peak_kib;
    }
    for (size_t i = 0; in_bytes && i < steps->count; i++) {
        int64_t *peak = &steps->rows[i].usage.peak_kib;
        *peak = *peak == OS_UNKNOWN ? OS_UNKNOWN : *peak / 1024;
    }
}

void steps_collect(const ToolCall *call, Steps *steps, int64_t job_peak_kib)
{
    if (!steps->file) {
        return;
    }
    OsFileInfo info;
    const char *text = os_path_info(steps->file, &info)
                           ? NULL
                           : content_load(call->arena, steps->file, &info, MAX_REPORT_SIZE);
    os_remove(steps->file);
    Slice reports = {text, text ? (size_t)info.size : 0};
    size_t capacity = reports.size < MAX_STEPS ? reports.size : MAX_STEPS;
    steps->rows = arena_allocate(call->arena, capacity * sizeof *steps->rows);
    for (Row step = unknown_step();
         steps->count < capacity &&
         (steps->from_clang ? take_clang_step(&reports, &step)
                            : take_gcc_step(call->arena, &reports, &step));) {
        steps->rows[steps->count++] = step;
    }
    steps->complete = steps->complete && steps->count && reports.size == 0;
    if (steps->from_clang) {
        convert_peaks_in_bytes(steps, job_peak_kib);
        forget_inflated_peaks(steps);
    }
}

void steps_note_killed(const ToolCall *call, Steps *steps, const char *tool)
{
    if (steps->count == 0) {
        steps->rows = arena_allocate(call->arena, sizeof *steps->rows);
        steps->rows[steps->count++] = unknown_step();
        steps->rows[0].tool = slice_of(tool);
    }
    // The driver stopped there. clang reports no endings, and collect2 outlives the linker.
    steps->rows[steps->count - 1].status =
        row_status(call->arena, (OsExit){.signal = OS_SIGNAL_KILL});
}

void steps_run_one(Arena *arena, const char *const *arguments)
{
    // Whatever this step starts in turn, as a link does under -flto, is part of it.
    const char *file = arena_string(arena, slice_of(os_getenv(FILE_VARIABLE)));
    os_setenv(FILE_VARIABLE, NULL);

    Program program = {0};
    search_first(arena, search_path(arena), arguments[0], &program);
    Slice name = tool_name(arguments[0]);
    StepReport report = {.newline = '\n'};
    memcpy(report.tool, name.data, slice_take(name, sizeof report.tool - 1).size);
    bool links = slice_is(name, "collect2");
    OsCommand step = {.arguments = arguments,
                      .program = program.path,
                      .watch_tree = links,
                      .await_orphans = links};
    if (*file && !os_run(&step, &report.ending, &report.usage)) {
        record_append(file, (Slice){(const char *)&report, sizeof report});
        os_exit_as(report.ending);
    }
    MESSAGE("cannot run ", arguments[0], ": ", os_error_text(os_exec(&step)));
    os_exit_as((OsExit){.code = STATUS_NOT_FOUND});
}
