// `procstat-build why` and `procstat-build check`, which read a history in the same way.
#include "profiler/commands/commands.h"
#include "profiler/output/formats.h"
#include "profiler/support/message.h"

#define SHARED_OPTIONS                                                                             \
    "  -f, --format F     text, markdown or json\n"                                                \
    "  -o, --output FILE  write here; the suffix sets the default format\n"                        \
    "  -n, --top N        the length of each list, or all (default 10; in json, all)\n"

static const char WHY_HELP[] =
    "Usage: " PROGRAM_NAME " why [OPTION...] [LOG or FOLDER...]\n"
    "Tell why a build did its work, by root cause. With no log, read this folder's history.\n"
    "\n" SHARED_OPTIONS "      --run ID       one run, previous, or latest (default)\n"
    "      --job GLOB     the chain from the cause to each such job\n";

static const char CHECK_HELP[] =
    "Usage: " PROGRAM_NAME " check [OPTION...] [LOG or FOLDER...]\n"
    "Find stale outputs and races, from this folder's history and the files as they are now.\n"
    "\n" SHARED_OPTIONS "\n"
    "Exits 0 if it found none, 1 if it found some, and 2 if it could examine nothing.\n";

static bool load_history(Query *query, Records *records)
{
    query->load.with_earlier = true;
    if (!build_load(&query->build, &query->load)) {
        return false;
    }
    records_read(records, &query->build);
    return true;
}

static int write_why(Query *query, const Why *why, const char *job)
{
    // A run of this version notes its goals. Its jobs may lack fingerprints, as a configure step
    // does.
    if (why->job_count && !why->recorded_count &&
        !(why->run->begin && why->run->begin->command.size)) {
        return message_error("cannot explain that run: " NO_FINGERPRINTS);
    }
    ChosenJobs chosen = job ? why_choose_jobs(&query->arena, why, slice_of(job)) : (ChosenJobs){0};
    if (job && !chosen.count) {
        return message_error("no job of that run matches \"%s\"", job);
    }
    if (!output_open(&query->out)) {
        return STATUS_ERROR;
    }
    if (query->out.format == FORMAT_JSON) {
        why_write_json(&query->out, &query->arena, why, chosen, query_list_length(query));
    } else {
        why_write_text(&query->out, &query->arena, why, chosen, query_list_length(query));
    }
    return output_close(&query->out);
}

int command_why(Query *query)
{
    const char *job = NULL;
    const Option options[] = {
        {"--output", 'o', .value = &query->out.path},
        {"--run", .value = &query->load.run},
        {"--job", .value = &job},
    };
    if (!query_parse(query, WHY_HELP, TEXT_MARKDOWN_OR_JSON, options, COUNT_OF(options))) {
        return query->status;
    }
    if (strcmp(query->load.run, RUN_ALL) == 0) {
        return message_error("why explains one run; give its id, latest or previous as --run");
    }
    Records records;
    if (!load_history(query, &records)) {
        return STATUS_ERROR;
    }
    Why why = why_explain(&query->arena, &records, build_latest(&records.build));
    int status = write_why(query, &why, job);
    records_free(&records);
    return status;
}

static int write_check(Query *query, const Check *check)
{
    if (!output_open(&query->out)) {
        return STATUS_ERROR;
    }
    if (query->out.format == FORMAT_JSON) {
        check_write_json(&query->out, check, query_list_length(query));
    } else {
        check_write_text(&query->out, &query->arena, check, query_list_length(query));
    }
    int status = output_close(&query->out);
    return status != STATUS_OK ? status
           : check->count      ? STATUS_OVER_LIMIT
           : check->examined   ? STATUS_OK
                               : STATUS_ERROR;
}

int command_check(Query *query)
{
    const Option output = {"--output", 'o', .value = &query->out.path};
    Records records;
    if (!query_parse(query, CHECK_HELP, TEXT_MARKDOWN_OR_JSON, &output, 1) ||
        !load_history(query, &records)) {
        return query->status;
    }
    Check check = check_make(&query->arena, &records);
    int status = write_check(query, &check);
    records_free(&records);
    return status;
}
