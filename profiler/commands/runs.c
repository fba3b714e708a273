// `procstat-build runs`: a line for each run of a log.
#include "profiler/commands/commands.h"
#include "profiler/output/formats.h"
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

int command_runs(Query *query)
{
    Build *build = &query->build;
    query->load.run = RUN_ALL;
    if (!query_parse(query, HELP, TEXT_OR_JSON, NULL, 0) || !build_load(build, &query->load)) {
        return query->status;
    }
    if (query->top && query->top < build->run_count) {
        build_show(build, build->runs + build->run_count - query->top, query->top);
    }
    Trend trend = trend_make(&query->arena, build);
    if (query->out.format == FORMAT_JSON) {
        runs_write_json(&query->out, &query->arena, build, &trend);
    } else {
        runs_write_text(&query->out, &query->arena, build, &trend);
    }
    return output_close(&query->out);
}
