// `procstat-build top`: the build that is going on.
#include "profiler/commands/commands.h"
#include "profiler/model/history.h"
#include "profiler/output/formats.h"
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

static int watch(Query *query, Progress *progress)
{
    // What the window shows is scrolled away, and so kept.
    for (int row = os_terminal_size(query->out.file).rows; row > 1; row--) {
        buffer_append_byte(&query->out.text, '\n');
    }
    for (;; progress_update(progress)) {
        Arena arena = memory_arena();
        progress_draw(&query->out, &arena, progress, query->top);
        arena_free(&arena);
        int status = output_close(&query->out);
        if (status != STATUS_OK || !progress->is_going) {
            return status;
        }
        os_sleep_us(REFRESH_US);
        query->out = output_standard(OS_STDOUT);
    }
}

static int show(Query *query, Progress *progress)
{
    Output *out = &query->out;
    if (!output_open(out)) {
        return STATUS_ERROR;
    }
    if (out->format == FORMAT_JSON) {
        progress_write_json(out, progress, query->top);
    } else if (!out->path && progress->is_going && os_terminal_enable_colour(out->file)) {
        return watch(query, progress);
    } else {
        progress_write_text(out, &query->arena, progress, query->top);
    }
    return output_close(out);
}

int command_top(Query *query)
{
    query->top = SIZE_MAX;
    if (!query_parse(query, HELP, TEXT_OR_JSON,
                     &(Option){"--output", 'o', .value = &query->out.path}, 1)) {
        return query->status;
    }
    size_t log_count = query->load.path_count;
    if (log_count > 1) {
        return message_error("top follows one log, not %zu", log_count);
    }
    const char *log = log_count ? query->load.paths[0] : history_default_log(&query->arena);
    if (!log) {
        return message_error("no build has run in this folder; start one with `" PROGRAM_NAME
                             " run -- make`");
    }
    Progress progress;
    const char *problem = progress_open(&progress, log, NULL);
    int status =
        problem ? message_error("cannot read %s: %s", log, problem) : show(query, &progress);
    progress_close(&progress);
    return status;
}
