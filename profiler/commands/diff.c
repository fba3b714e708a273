// `procstat-build diff`: its options and its exit status.
#include "base/decimal.h"
#include "profiler/commands/commands.h"
#include "profiler/model/roots.h"
#include "profiler/output/formats.h"
#include "profiler/support/message.h"

static const char HELP[] =
    "Usage: " PROGRAM_NAME " diff [OPTION...] [LOG | OLD NEW]\n"
    "Show what got slower or larger, and why. OLD and NEW are logs or folders of\n"
    "logs, and their latest runs are compared. With one log, or with none for this\n"
    "folder's history, each job of the latest run is compared with when it last ran.\n"
    "\n"
    "  -f, --format F         text, markdown or json\n"
    "  -o, --output FILE      write here; the suffix sets the default format\n"
    "  -n, --top N            each list's length, or all (default 10; in json all)\n"
    "      --fail-cpu N%      exit 1 if the build's CPU time, or a job's, grew by more\n"
    "      --fail-memory N%   the same for peak memory\n"
    "      --fail-input N%    exit 1 if the bytes that all compiles read grew by more\n"
    "      --only total|jobs  apply the first two only to the build, or to its jobs\n"
    "      --max-memory SIZE  exit 1 if any job takes more, such as 2G\n"
    "      --ignore GLOB      leave out the jobs with such a name or source; repeatable\n"
    "      --old-run RUN      an id or a label, latest, previous, or all for medians\n"
    "      --new-run RUN      the same for NEW\n"
    "      --run RUN          the same for both\n"
    "\n"
    "Exits 0 within the limits, 1 over them beyond doubt, and 2 if it cannot tell.\n"
    "Record with `run --headers`: then a job that did not change is never blamed.\n";

typedef struct {
    LoadRequest loads[SIDE_COUNT]; // With no `run`, the old side is the runs before the new.
    CompareOptions compare;
    bool one_log; // Both sides come from it.
    OptionValues ignored;
} Request;

static bool choose_limit(const char *option, const char *value, double *limit)
{
    *limit = -1;
    Slice text = slice_of(value);
    if (!value) {
        return true;
    }
    // 0.1 could be a tenth or a thousandth.
    if (!decimal_take(&text, limit) ||
        (text.size ? !slice_is(slice_trim(text), "%") : *limit > 0 && *limit < 1)) {
        message("%s takes a percentage such as 10%%, not \"%s\"", option, value);
        return false;
    }
    *limit /= 100;
    return true;
}

static bool choose_sides(const Query *query, const char *run, Request *request)
{
    size_t count = query->load.path_count;
    if (count > SIDE_COUNT) {
        message("diff takes at most two logs or folders; see `" PROGRAM_NAME " diff --help`");
        return false;
    }
    request->one_log = count < SIDE_COUNT;
    if (request->one_log && run && strcmp(run, RUN_ALL) != 0) {
        message("--run would compare a run with itself; give --old-run or --new-run");
        return false;
    }
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        LoadRequest *load = &request->loads[side];
        load->paths = query->load.paths + (request->one_log ? 0 : side);
        load->path_count = count ? 1 : 0;
        load->with_earlier = true;
        const char *otherwise = !request->one_log ? RUN_LATEST : NULL;
        load->run = load->run                         ? load->run
                    : request->one_log && side == NEW ? RUN_LATEST
                    : run                             ? run
                                                      : otherwise;
        request->compare.scope.rows[side] = !load->run ? ROWS_OF_LAST_RUN
                                            : strcmp(load->run, RUN_LATEST) == 0
                                                ? ROWS_OF_LAST_BUILDS
                                                : ROWS_OF_ALL_RUNS;
    }
    return true;
}

static bool parse_request(Query *query, Request *request)
{
    static const char *const GATES[] = {[GATE_TOTAL] = "total", [GATE_JOBS] = "jobs"};
    const char *cpu = NULL;
    const char *memory = NULL;
    const char *input = NULL;
    const char *only = NULL;
    const char *most = NULL;
    const char *run = NULL;
    const Option options[] = {
        {"--output", 'o', .value = &query->out.path},
        {"--fail-cpu", .value = &cpu},
        {"--fail-memory", .value = &memory},
        {"--fail-input", .value = &input},
        {"--only", .value = &only},
        {"--max-memory", .value = &most},
        {"--ignore", .values = &request->ignored},
        {"--old-run", .value = &request->loads[OLD].run},
        {"--new-run", .value = &request->loads[NEW].run},
        {"--run", .value = &run},
    };
    size_t gate = GATE_BOTH;
    if (!query_parse(query, HELP, TEXT_MARKDOWN_OR_JSON, options, COUNT_OF(options)) ||
        !option_choice("--only", only, GATES, COUNT_OF(GATES), &gate)) {
        return false;
    }
    CompareOptions *compare = &request->compare;
    compare->top = query_list_length(query);
    compare->gate = (Gate)gate;
    compare->scope.ignored =
        (Words){.items = request->ignored.items, .count = request->ignored.count};
    return choose_sides(query, run, request) &&
           choose_limit("--fail-cpu", cpu, &compare->cpu_limit) &&
           choose_limit("--fail-memory", memory, &compare->memory_limit) &&
           choose_limit("--fail-input", input, &compare->input_limit) &&
           option_size("--max-memory", most, &compare->most_memory_kib);
}

static const char *name_side(Arena *arena, const Request *request, Side side)
{
    const char *run = request->loads[side].run;
    return !request->one_log           ? request->loads[side].paths[0]
           : !run                      ? "the history"
           : strcmp(run, RUN_ALL) == 0 ? "the other runs"
           : strcmp(run, RUN_LATEST) == 0 || strcmp(run, RUN_PREVIOUS) == 0
               ? arena_format(arena, "the %s run", run)
               : arena_format(arena, "run %s", run);
}

// What the side has none of, though the comparison needs it; or NULL.
static const char *find_lack(const CompareOptions *options, const Build *build)
{
    bool has_time = false;
    bool has_memory = false;
    for (size_t i = 0; i < build->job_count; i++) {
        has_time |= build->jobs[i].user_us != OS_UNKNOWN;
        has_memory |= job_memory_kib(&build->jobs[i]) != OS_UNKNOWN;
    }
    bool needs_memory = options->memory_limit >= 0 || options->most_memory_kib;
    return !build->job_count                                       ? "jobs"
           : !has_time && (options->cpu_limit >= 0 || !has_memory) ? "CPU time"
           : !has_memory && needs_memory                           ? "memory"
                                                                   : NULL;
}

static int write_comparison(Output *out, Arena *arena, const Comparison *comparison)
{
    if (!output_open(out)) {
        return STATUS_ERROR;
    }
    // A failure goes to standard error too, unless that would only repeat the last line.
    bool is_seen = !out->path && out->format == FORMAT_TEXT &&
                   (!comparison->no_verdict || os_is_terminal(out->file));
    if (out->format == FORMAT_JSON) {
        diff_write_json(out, arena, comparison);
    } else {
        diff_write_text(out, arena, comparison);
    }
    int status = output_close(out);
    const char *failure = diff_failure(arena, comparison);
    if (failure && !is_seen) {
        message("%s", failure);
    }
    return status != STATUS_OK || !failure ? status
           : comparison->no_verdict        ? STATUS_ERROR
                                           : STATUS_OVER_LIMIT;
}

static int compare(Query *query, Request *request, Build builds[SIDE_COUNT])
{
    Arena *arena = &query->arena;
    // A run that counted on both sides would outvote a change.
    if (request->loads[OLD].run && !build_drop_shared(&builds[NEW], &builds[OLD])) {
        build_drop_shared(&builds[OLD], &builds[NEW]);
    }
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        const char *name = request->compare.names[side] = name_side(arena, request, side);
        const char *lack = find_lack(&request->compare, &builds[side]);
        if (lack && build_latest(&builds[NEW])->state != RUN_GOING) {
            const char *option = side == OLD ? "--old-run" : "--new-run";
            return request->one_log
                       ? message_error("%s has no %s to compare; choose another from `" PROGRAM_NAME
                                       " runs` with %s",
                                       name, lack, option)
                       : message_error("%s has no %s to compare", name, lack);
        }
        roots_widen_to(&builds[side], &builds[side_other(side)]);
        if (request->one_log) {
            builds[side].other_run_count = 0; // Those are left out by design, and need no note.
        }
    }
    Comparison comparison = comparison_make(arena, &builds[OLD], &builds[NEW], request->compare);
    return write_comparison(&query->out, arena, &comparison);
}

// A full build is compared with the last full one and those since, so that it can lack jobs.
static bool show_earlier_runs(const Build *build, Build *view)
{
    const Run *oldest = build->runs - build->earlier_count;
    if (oldest == build->runs) {
        message("no previous run in %s: it has only one so far%s", build->contexts[0]->log,
                *build->runs->id ? "" : "; give each build its own PROCSTAT_RUN");
        return false;
    }
    const Run *first = build->runs - 1;
    while (first > oldest && (build->runs->partial || !run_is_full(first))) {
        first--;
    }
    *view = *build;
    build_show(view, first, (size_t)(build->runs - first));
    return true;
}

int command_diff(Query *query)
{
    Request request = {0};
    Build builds[SIDE_COUNT] = {{0}};
    if (parse_request(query, &request) &&
        (!request.loads[OLD].run || build_load(&builds[OLD], &request.loads[OLD])) &&
        build_load(&builds[NEW], &request.loads[NEW]) &&
        (request.loads[OLD].run || show_earlier_runs(&builds[NEW], &builds[OLD]))) {
        query->status = compare(query, &request, builds);
    }
    if (request.loads[OLD].run) {
        build_free(&builds[OLD]);
    }
    build_free(&builds[NEW]);
    ARRAY_FREE(&request.ignored);
    return query->status;
}
