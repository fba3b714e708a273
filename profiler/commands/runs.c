// `procstat-build runs`: a line for each run of a log.
#include "profiler/output/runs.h"
#include "base/array.h"
#include "profiler/commands/commands.h"
#include "profiler/commands/options.h"
#include "profiler/model/load.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

static const char HELP[] =
    "Usage: " PROGRAM_NAME " runs [OPTION...] [LOG or FOLDER...]\n"
    "List the runs in this folder's history, or in some logs. The latest comes last.\n"
    "Then show how CPU time, memory and input have changed over the full builds.\n"
    "\n"
    "  -f, --format F  text or json\n"
    "  -n, --top N     only the latest N\n"
    "\n"
    "The other commands take a run's id or label, latest or previous as --run.\n";

static const char *const FORMAT_NAMES[] = {"text", "json"};
static void (*const WRITERS[])(Output *, Arena *, const Build *, const Trend *) = {runs_write_text,
                                                                                   runs_write_json};

static int write_runs(Build *build, size_t format, size_t limit)
{
    Arena arena = memory_arena();
    if (limit < build->run_count) {
        build_show(build, build->runs + build->run_count - limit, limit);
    }
    Output out = output_standard(OS_STDOUT);
    Trend trend = trend_make(&arena, build);
    WRITERS[format](&out, &arena, build, &trend);
    arena_free(&arena);
    return output_close(&out);
}

int command_runs(char **arguments)
{
    const char *format_name = NULL;
    const char *top = "all";
    const Option options[] = {
        {"--format", 'f', .value = &format_name},
        {"--top", 'n', .value = &top},
    };
    Syntax syntax = {"runs", HELP, options, COUNT_OF(options)};
    LoadRequest load = {.paths = (const char *const *)arguments, .run = RUN_ALL};
    size_t format;
    size_t limit;
    int status = STATUS_ERROR;
    if (!options_parse(&syntax, arguments, &load.path_count, &status) ||
        !option_format(format_name, NULL, FORMAT_NAMES, COUNT_OF(FORMAT_NAMES), &format) ||
        !option_limit("--top", top, &limit)) {
        return status;
    }
    Build build;
    if (build_load(&build, &load)) {
        status = write_runs(&build, format, limit);
    }
    build_free(&build);
    return status;
}
