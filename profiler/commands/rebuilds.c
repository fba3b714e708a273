// `procstat-build why` and `procstat-build check`, which read a history in the same way.
#include "profiler/output/json/rebuilds.h"
#include "profiler/commands/commands.h"
#include "profiler/commands/options.h"
#include "profiler/model/load.h"
#include "profiler/output/text/rebuilds.h"
#include "profiler/support/glob.h"
#include "profiler/support/memory.h"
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

enum {
    AS_TEXT,
    AS_MARKDOWN,
    AS_JSON
};
static const char *const FORMAT_NAMES[] = {"text", "markdown", "json"};

typedef struct {
    LoadRequest load;
    const char *output;
    const char *job;
    size_t format;
    size_t top;
} Request;

typedef int (*Answer)(Arena *arena, const Request *request, Records *records);

static Document document_for(const Request *request, Output *out)
{
    return request->format == AS_MARKDOWN ? document_for_markdown(out) : document_for_text(out);
}

static ChosenJobs choose_jobs(Arena *arena, const Why *why, Slice glob)
{
    ChosenJobs chosen = {arena_array(arena, why->job_count + 1, sizeof(const JobStory *)), 0};
    Buffer scratch = {0};
    for (size_t i = 0; i < why->job_count; i++) {
        const Job *job = why->stories[i].job;
        if (glob_matches_path(glob, job_name(job, &scratch)) ||
            (*job_source(job) && glob_matches_path(glob, slice_of(job_source(job))))) {
            chosen.items[chosen.count++] = &why->stories[i];
        }
    }
    buffer_free(&scratch);
    return chosen;
}

static int answer_why(Arena *arena, const Request *request, Records *records)
{
    if (strcmp(request->load.run, RUN_ALL) == 0) {
        return message_error("why explains one run; give its id, latest or previous as --run");
    }
    Why why = why_explain(arena, records, build_latest(&records->build));
    // A run of this version notes its goals. Its jobs may lack fingerprints, as a configure step
    // does.
    if (why.job_count && !why.recorded_count && !(why.run->begin && why.run->begin->command.size)) {
        return message_error("cannot explain that run: " NO_FINGERPRINTS);
    }
    ChosenJobs chosen =
        request->job ? choose_jobs(arena, &why, slice_of(request->job)) : (ChosenJobs){0};
    if (request->job && !chosen.count) {
        return message_error("no job of that run matches \"%s\"", request->job);
    }
    Output out;
    if (!output_open(&out, request->output)) {
        return STATUS_ERROR;
    }
    if (request->format == AS_JSON) {
        why_write_json(&(Json){.out = &out}, arena, &why, chosen, request->top);
    } else {
        Document document = document_for(request, &out);
        why_write_document(&document, arena, &why, chosen, request->top);
    }
    return output_close(&out);
}

static int answer_check(Arena *arena, const Request *request, Records *records)
{
    Check check = check_make(arena, records);
    Output out;
    if (!output_open(&out, request->output)) {
        return STATUS_ERROR;
    }
    if (request->format == AS_JSON) {
        check_write_json(&(Json){.out = &out}, &check, request->top);
    } else {
        Document document = document_for(request, &out);
        check_write_document(&document, arena, &check, request->top);
    }
    int status = output_close(&out);
    return status != STATUS_OK ? status
           : check.count       ? STATUS_OVER_LIMIT
           : check.examined    ? STATUS_OK
                               : STATUS_ERROR;
}

static int run_command(char **arguments, bool is_why, Answer answer)
{
    Request request = {
        .load = {.paths = (const char *const *)arguments, .run = RUN_LATEST, .with_earlier = true}};
    const char *format = NULL;
    const char *top = NULL;
    const Option options[] = {
        {"--format", 'f', .value = &format}, {"--output", 'o', .value = &request.output},
        {"--top", 'n', .value = &top},       {"--run", .value = &request.load.run},
        {"--job", .value = &request.job},
    };
    Syntax syntax = is_why ? (Syntax){"why", WHY_HELP, options, COUNT_OF(options)}
                           : (Syntax){"check", CHECK_HELP, options, COUNT_OF(options) - 2};
    int status = STATUS_ERROR;
    if (!options_parse(&syntax, arguments, &request.load.path_count, &status) ||
        !option_format(format, request.output, FORMAT_NAMES, COUNT_OF(FORMAT_NAMES),
                       &request.format) ||
        !option_limit("--top",
                      top                         ? top
                      : request.format == AS_JSON ? "all"
                                                  : "10",
                      &request.top)) {
        return status;
    }
    Build build;
    if (build_load(&build, &request.load)) {
        Arena arena = memory_arena();
        Records records;
        records_read(&records, &build);
        status = answer(&arena, &request, &records);
        records_free(&records);
        arena_free(&arena);
    }
    build_free(&build);
    return status;
}

int command_why(char **arguments)
{
    return run_command(arguments, true, answer_why);
}

int command_check(char **arguments)
{
    return run_command(arguments, false, answer_check);
}
