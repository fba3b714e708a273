// `procstat-build report`: its options and its formats.
#include "base/decimal.h"
#include "profiler/analysis/headers/readers.h"
#include "profiler/commands/commands.h"
#include "profiler/output/formats.h"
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

static void (*const WRITERS[FORMAT_COUNT])(Output *out, const Report *report) = {
    [FORMAT_TEXT] = format_text, [FORMAT_MARKDOWN] = format_text, [FORMAT_TRACE] = format_trace,
    [FORMAT_JSON] = format_json, [FORMAT_CSV] = format_csv,       [FORMAT_HTML] = format_html,
};

enum {
    MOST_PREDICTIONS = 64, // Each takes a pass over the whole graph.
    // The page's lists open, so it holds more of each than it shows at first.
    PAGE_DEFAULT_TOP = 10,
    PAGE_LEAST_HELD = 200,
    PAGE_MOST_HELD = 1000,
};

// Such a format has no place for predictions, and its notes go to standard error.
static bool has_only_rows(Format format)
{
    return format == FORMAT_TRACE || format == FORMAT_CSV;
}

static void choose_lengths(const Query *query, ReportOptions *options)
{
    bool is_page = query->out.format == FORMAT_HTML;
    size_t top = query->top ? query->top : is_page ? PAGE_DEFAULT_TOP : DEFAULT_TOP;
    options->shown = is_page && top > PAGE_MOST_HELD ? PAGE_MOST_HELD : top;
    options->analysis.top = is_page && top < PAGE_LEAST_HELD ? PAGE_LEAST_HELD : options->shown;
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

static bool choose_predictions(Query *query, const char *value, ForecastOptions *options)
{
    size_t *chosen = arena_array(&query->arena, MOST_PREDICTIONS, sizeof *chosen);
    options->slots = chosen;
    if (value && has_only_rows(query->out.format)) {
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
        chosen[options->slot_count++] = (size_t)slots;
    }
    return true;
}

static bool parse_request(Query *query, ReportOptions *report, const char **header)
{
    const char *sort = NULL;
    const char *by = NULL;
    const char *threshold = NULL;
    const char *predict = NULL;
    const Option options[] = {
        {"--output", 'o', .value = &query->out.path},
        {"--all", 'a', .flag = &report->all_lists},
        {"--sort", .value = &sort},
        {"--by", .value = &by},
        {"--header", .value = header},
        {"--predict", .value = &predict},
        {"--run", .value = &query->load.run},
        {"--threshold", .value = &threshold},
    };
    size_t measure = MEASURE_WALL;
    size_t grouping = BY_FOLDER;
    bool valid = query_parse(query, HELP, ANY_FORMAT, options, COUNT_OF(options)) &&
                 choose_predictions(query, predict, &report->forecast) &&
                 choose_threshold(threshold, &report->threshold_us) &&
                 option_choice("--sort", sort, MEASURE_NAMES, MEASURE_COUNT, &measure) &&
                 option_choice("--by", by, GROUPING_NAMES, GROUPING_COUNT, &grouping);
    report->analysis = (AnalysisOptions){.sort = (Measure)measure, .by = (Grouping)grouping};
    choose_lengths(query, report);
    report->by_was_given = by;
    report->has_every_job = !*header;
    report->reads_traces = query->out.format != FORMAT_CSV;
    query->load.with_earlier = query->out.format == FORMAT_HTML && !*header;
    return valid;
}

static int write_report(Output *out, const Report *report)
{
    const Analysis *analysis = report->analysis;
    Measure sort = analysis->options.sort;
    if (report->options.forecast.slot_count && report->forecast->lack) {
        return message_error("%s", report->forecast->lack);
    }
    if (out->format == FORMAT_TRACE && analysis->jobs.count && !analysis->timeline.event_count) {
        return message_error("a trace needs start times, which five columns lack; record with "
                             "PROCSTAT_LOG or `" PROGRAM_NAME " run`");
    }
    if (sort != MEASURE_WALL && analysis->jobs.count &&
        analysis->jobs.figures[sort] == OS_UNKNOWN) {
        return message_error("cannot sort by %s: no row has that figure", MEASURE_NAMES[sort]);
    }
    if (!output_open(out)) {
        return STATUS_ERROR;
    }
    WRITERS[out->format](out, report);
    for (size_t i = 0; has_only_rows(out->format) && i < analysis->notes.count; i++) {
        message("%s", analysis->notes.items[i]);
    }
    return output_close(out);
}

int command_report(Query *query)
{
    ReportOptions options = {0};
    const char *header = NULL; // A pattern.
    if (!parse_request(query, &options, &header) || !build_load(&query->build, &query->load) ||
        (header && !readers_keep(&query->build, header))) {
        return query->status;
    }
    Report report = report_make(&query->arena, &query->build, options);
    trace_summary_warn(report.traces);
    int status = write_report(&query->out, &report);
    report_free(&report);
    return status;
}
