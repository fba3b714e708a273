// `procstat-build top`: the build that is going on.
#include "base/array.h"
#include "profiler/commands/commands.h"
#include "profiler/commands/options.h"
#include "profiler/model/history.h"
#include "profiler/output/progress.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

static const char HELP[] =
    "Usage: " PROGRAM_NAME " top [OPTION...] [LOG]\n"
    "Show the build that `" PROGRAM_NAME " run` is running in this folder, until it ends.\n"
    "\n"
    "  -f, --format F     text or json\n"
    "  -o, --output FILE  write to FILE\n"
    "  -n, --top N        list only N jobs\n"
    "\n"
    "Ctrl-C leaves it. As JSON, or not on a terminal, it prints once.\n";

enum {
    REFRESH_US = 1000000,
};

static const char *const FORMAT_NAMES[] = {"text", "json"};

typedef void Writer(Output *out, Arena *arena, const Progress *progress, size_t limit);

static int write_once(Output *out, Writer *writer, const Progress *progress, size_t limit)
{
    Arena arena = memory_arena();
    writer(out, &arena, progress, limit);
    arena_free(&arena);
    return output_close(out);
}

static int watch(Output *out, Progress *progress, size_t limit)
{
    // What the window shows is scrolled away, and so kept.
    for (int row = os_terminal_size(out->file).rows; row > 1; row--) {
        buffer_append_byte(&out->text, '\n');
    }
    int status;
    while ((status = write_once(out, progress_draw, progress, limit)) == STATUS_OK &&
           progress->is_going) {
        os_sleep_us(REFRESH_US);
        progress_update(progress);
        *out = output_standard(OS_STDOUT);
    }
    return status;
}

static int show(Progress *progress, const char *output, bool is_json, size_t limit)
{
    Output out;
    if (!output_open(&out, output)) {
        return STATUS_ERROR;
    }
    if (!is_json && !out.path && progress->is_going && os_terminal_enable_colour(out.file)) {
        return watch(&out, progress, limit);
    }
    return write_once(&out, is_json ? progress_write_json : progress_write_text, progress, limit);
}

int command_top(char **arguments)
{
    const char *format_name = NULL;
    const char *output = NULL;
    const char *top = "all";
    const Option options[] = {
        {"--format", 'f', .value = &format_name},
        {"--output", 'o', .value = &output},
        {"--top", 'n', .value = &top},
    };
    Syntax syntax = {"top", HELP, options, COUNT_OF(options)};
    size_t log_count;
    size_t format;
    size_t limit;
    int status = STATUS_ERROR;
    if (!options_parse(&syntax, arguments, &log_count, &status) ||
        !option_format(format_name, output, FORMAT_NAMES, COUNT_OF(FORMAT_NAMES), &format) ||
        !option_limit("--top", top, &limit)) {
        return status;
    }
    if (log_count > 1) {
        return message_error("top follows one log, not %zu", log_count);
    }
    Arena arena = memory_arena();
    const char *log = log_count ? arguments[0] : history_default_log(&arena);
    if (log) {
        Progress progress;
        const char *problem = progress_open(&progress, log, NULL);
        status = problem ? message_error("cannot read %s: %s", log, problem)
                         : show(&progress, output, format == 1, limit);
        progress_close(&progress);
    } else {
        message("no build has run in this folder; start one with `" PROGRAM_NAME " run -- make`");
    }
    arena_free(&arena);
    return status;
}
