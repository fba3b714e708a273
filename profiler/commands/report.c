// `procstat-build report`: its options and its formats.
#include "profiler/output/report.h"
#include "base/array.h"
#include "base/decimal.h"
#include "profiler/analysis/headers/readers.h"
#include "profiler/commands/commands.h"
#include "profiler/commands/options.h"
#include "profiler/model/load.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

static const char HELP[] =
    "Usage: " PROGRAM_NAME " report [OPTION...] [LOG or FOLDER...]\n"
    "Show where a build's time and memory went. With no log, read this folder's history.\n"
    "\n"
    "  -f, --format F     text, markdown, json, csv, trace or html\n"
    "  -o, --output FILE  write here; the suffix sets the default format\n"
    "  -a, --all          every list: the largest jobs, those waited on, folders, headers\n"
    "  -n, --top N        the length of each list, or all (default 5; in html, 10)\n"
    "      --sort KEY     wall (default), cpu, user, memory or waited\n"
    "      --by GROUP     folder (default), source, kind, tool, directory, host or run\n"
    "      --header GLOB  only the compiles that read such a header\n"
    "      --predict N,.. the elapsed time at each of these values of -j\n"
    "      --run RUN      an id, a label, all, previous, or the latest of each log (default)\n"
    "      --threshold MS the shortest of clang's -ftime-trace events to keep in a trace\n";

static const Format FORMATS[] = {
    {"text", .write = format_text},
    {"markdown", .write = format_markdown},
    {"trace", .write = format_trace, .needs_timeline = true, .lacks_predictions = true,
     .lacks_notes = true},
    {"json", .write = format_json},
    {"csv", .write = format_csv, .ignores_traces = true, .lacks_predictions = true,
     .lacks_notes = true},
    {"html", .write = format_html, .default_top = "10", .least_top = 200, .most_top = 1000,
     .needs_earlier_runs = true},
};

enum {
    MOST_PREDICTIONS = 64, // Each takes a pass over the whole graph.
};

typedef struct {
    LoadRequest load;
    ReportOptions report;
    const Format *format;
    const char *output;
    const char *header; // A pattern, or NULL.
    size_t slots[MOST_PREDICTIONS];
} Request;

static const Format *choose_format(const char *name, const char *output)
{
    const char *names[COUNT_OF(FORMATS)];
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        names[i] = FORMATS[i].name;
    }
    size_t choice = 0;
    bool known = option_format(name, output, names, COUNT_OF(names), &choice);
    return known ? &FORMATS[choice] : NULL;
}

static bool choose_analysis(const Format *format, const char *top, const char *sort, const char *by,
                            ReportOptions *report)
{
    AnalysisOptions *options = &report->analysis;
    size_t measure = MEASURE_WALL;
    size_t grouping = BY_FOLDER;
    options->top = DEFAULT_TOP;
    top = top ? top : format->default_top;
    bool valid = (!top || option_limit("--top", top, &options->top)) &&
                 (!sort || option_choice("--sort", sort, MEASURE_NAMES, MEASURE_COUNT, &measure)) &&
                 (!by || option_choice("--by", by, GROUPING_NAMES, GROUPING_COUNT, &grouping));
    if (format->most_top && options->top > format->most_top) {
        options->top = format->most_top;
    }
    report->shown = options->top;
    options->top = options->top < format->least_top ? format->least_top : options->top;
    options->sort = (Measure)measure;
    options->by = (Grouping)grouping;
    return valid;
}

static bool choose_threshold(const char *value, int64_t *threshold_us)
{
    Slice rest = slice_of(value);
    double time_ms = 0;
    if (value && (!decimal_take(&rest, &time_ms) || (rest.size && !slice_is(rest, "ms")))) {
        message("--threshold takes a number of milliseconds, not '%s'", value);
        return false;
    }
    *threshold_us = !value                ? OS_UNKNOWN
                    : time_ms > INT32_MAX ? INT64_MAX
                                          : (int64_t)(time_ms * 1000);
    return true;
}

static bool choose_predictions(const char *value, Request *request)
{
    ForecastOptions *options = &request->report.forecast;
    options->slots = request->slots;
    if (value && request->format->lacks_predictions) {
        message("--predict needs the format text, markdown, json or html");
        return false;
    }
    for (Slice rest = slice_of(value); value && (rest.size || !options->slot_count);) {
        Slice word = slice_trim(slice_split(&rest, ','));
        slice_accept(&word, "-j");
        int64_t slots = 0;
        if (!slice_to_integer(word, &slots) || slots < 1 || slots > INT32_MAX ||
            options->slot_count == MOST_PREDICTIONS) {
            message("--predict takes up to %d values of -j, such as 1,4,16, not '%s'",
                    MOST_PREDICTIONS, value);
            return false;
        }
        request->slots[options->slot_count++] = (size_t)slots;
    }
    return true;
}

static bool parse_request(char **arguments, Request *request, int *status)
{
    const char *format = NULL;
    const char *top = NULL;
    const char *sort = NULL;
    const char *by = NULL;
    const char *threshold = NULL;
    const char *predict = NULL;
    *request = (Request){.load = {.paths = (const char *const *)arguments, .run = RUN_LATEST}};
    const Option options[] = {
        {"--format", 'f', .value = &format},
        {"--output", 'o', .value = &request->output},
        {"--top", 'n', .value = &top},
        {"--all", 'a', .flag = &request->report.all_lists},
        {"--sort", .value = &sort},
        {"--by", .value = &by},
        {"--header", .value = &request->header},
        {"--predict", .value = &predict},
        {"--run", .value = &request->load.run},
        {"--threshold", .value = &threshold},
    };
    Syntax syntax = {"report", HELP, options, COUNT_OF(options)};
    *status = STATUS_ERROR;
    bool parsed = options_parse(&syntax, arguments, &request->load.path_count, status);
    request->report.by_was_given = by;
    return parsed && (request->format = choose_format(format, request->output)) != NULL &&
           choose_predictions(predict, request) &&
           choose_threshold(threshold, &request->report.threshold_us) &&
           choose_analysis(request->format, top, sort, by, &request->report);
}

static bool can_answer(const Request *request, const Report *report)
{
    const Analysis *analysis = report->analysis;
    if (request->report.forecast.slot_count && report->forecast->lack) {
        message("%s", report->forecast->lack);
        return false;
    }
    Measure sort = request->report.analysis.sort;
    if (request->format->needs_timeline && analysis->jobs.count &&
        !analysis->timeline.event_count) {
        message("a %s needs start times, which five columns lack; record with PROCSTAT_LOG or "
                "`" PROGRAM_NAME " run`",
                request->format->name);
        return false;
    }
    if (sort != MEASURE_WALL && analysis->jobs.count &&
        analysis->jobs.figures[sort] == OS_UNKNOWN) {
        message("cannot sort by %s: no row has that figure", MEASURE_NAMES[sort]);
        return false;
    }
    return true;
}

static int write_report(const Request *request, const Report *report)
{
    Output out;
    if (!can_answer(request, report) || !output_open(&out, request->output)) {
        return STATUS_ERROR;
    }
    request->format->write(&out, report);
    for (size_t i = 0; request->format->lacks_notes && i < report->analysis->notes.count; i++) {
        message("%s", report->analysis->notes.items[i]);
    }
    return output_close(&out);
}

int command_report(char **arguments)
{
    Request request;
    int status;
    if (!parse_request(arguments, &request, &status)) {
        return status;
    }
    Build build;
    request.report.has_every_job = !request.header;
    request.load.with_earlier = request.format->needs_earlier_runs && !request.header;
    if (build_load(&build, &request.load) &&
        (!request.header || readers_keep(&build, request.header))) {
        Arena arena = memory_arena();
        request.report.reads_traces = !request.format->ignores_traces;
        Report report = report_make(&arena, &build, request.report);
        trace_summary_warn(report.traces);
        status = write_report(&request, &report);
        report_free(&report);
        arena_free(&arena);
    }
    build_free(&build);
    return status;
}
