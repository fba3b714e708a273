// `procstat-build run`: its options, the build's environment, and the summary.
#include "base/array.h"
#include "platform/watch.h"
#include "profiler/commands/commands.h"
#include "profiler/commands/options.h"
#include "profiler/commands/run_progress.h"
#include "profiler/commands/run_summary.h"
#include "profiler/model/history.h"
#include "profiler/model/load.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/watch/build_watch.h"
#include "record/read.h"
#include "record/state_folder.h"
#include "record/timestamp.h"
#include "toolchain/program_search.h"
#include "toolchain/variables.h"

#include <inttypes.h>

static const char HELP[] =
    "Usage: " PROGRAM_NAME " run [OPTION...] [--] COMMAND [ARGUMENT...]\n"
    "Run a build, record every job in it, and exit as it does.\n"
    "\n"
    "      --headers      learn every header of every compile; takes about 10% longer\n"
    "      --log FILE     append to this log instead of the directory's history\n"
    "      --memory SIZE  keep the build within SIZE, such as 8G, or `auto`\n"
    "      --progress     tell of the jobs done and the time left, in a terminal's title or a "
    "line\n"
    "      --label TEXT   name the run, as with its commit; --run and the like then take that\n"
    "      --steps        also log the tools that gcc and clang run: cc1, as, the linker\n"
    "      --watch HOW    trace (the default on Linux for x86-64 and arm64) or sample\n";

enum {
    METHOD_TRACE,
    METHOD_SAMPLE,
    METHOD_BEST,
};

static const char *const METHOD_NAMES[] = {WATCH_TRACE, WATCH_SAMPLE};

typedef struct {
    const char *log; // NULL for the history.
    const char *label;
    bool steps;
    bool shows_progress;
    bool headers;
    size_t method;
    int64_t budget_kib; // 0 for none.
    const char *const *command;
} RunRequest;

// 20260301-093000-1e2404d2: sorts by time, and no spreadsheet takes it for a number or a date.
static const char *new_run_id(Arena *arena)
{
    int64_t now_us = os_utc_us();
    Buffer stamp = {0};
    timestamp_append(&stamp, now_us);
    const char *s = buffer_string(&stamp);
    const char *id =
        arena_format(arena, "%.4s%.2s%.2s-%.2s%.2s%.2s-%05" PRIx64 "%" PRIx64, s, s + 5, s + 8,
                     s + 11, s + 14, s + 17, (uint64_t)(now_us % 1000000), os_process_id());
    buffer_free(&stamp);
    return id;
}

// A slip such as `--log Makefile` must not add rows to that file.
static bool is_other_file(const char *path)
{
    OsFileInfo info;
    OsFile file;
    bool exists = !os_path_info(path, &info);
    // The summary reads the log back, which a pipe or a terminal would not allow.
    if (strcmp(path, "-") == 0 || (exists && info.kind != OS_FILE_REGULAR)) {
        return true;
    }
    if (!exists || os_open(path, OS_OPEN_READ, &file)) {
        return false;
    }
    LogVerdict verdict = LOG_EMPTY;
    OsError error = record_read_file(file, &(LogVisitor){0}, &verdict);
    os_close(file);
    return !error && verdict != LOG_EMPTY && verdict != LOG_FOUND;
}

static RunLog open_log(Arena *arena, const char *named)
{
    const char *folder = os_current_folder(arena);
    RunLog log = {.run = new_run_id(arena), .host = os_host_name(arena), .directory = folder};
    const char *why = NULL;
    log.path = named ? os_path_join(arena, folder, named) : history_open(arena, &why);
    if (why) {
        message("%s; building without a log (--log FILE names one)", why);
    }
    run_log_open(&log);
    return log;
}

static bool open_budget(Arena *arena, const RunRequest *request, Budget *budget)
{
    if (!request->budget_kib) {
        return false;
    }
    const char *folder = os_getenv(BUDGET_FOLDER_VARIABLE);
    bool opened =
        budget_open(budget, arena, request->budget_kib, folder && *folder ? folder : NULL);
    const char *warning = budget_take_warning(budget);
    if (warning) {
        message("%s", warning);
    }
    return opened;
}

// A wrapper that the build names finds its settings in the environment. One that we put in a
// compiler's place is given them as words, since the build may have changed that.
static void pass_setting(Arena *arena, Words *settings, const char *name, const char *value)
{
    os_setenv(name, value);
    words_append(arena, settings, arena_join(arena, name, "=", value ? value : ""));
}

static Words pass_settings(Arena *arena, const RunRequest *request, const RunLog *log,
                           const Budget *budget)
{
    Words settings = {0};
    pass_setting(arena, &settings, "PROCSTAT_LOG", log->path);
    pass_setting(arena, &settings, "PROCSTAT_RUN", log->run);
    pass_setting(arena, &settings, STATE_VARIABLE, state_folder_root(arena));
    if (request->steps) {
        pass_setting(arena, &settings, "PROCSTAT_STEPS", "1");
    }
    if (request->headers) {
        pass_setting(arena, &settings, "PROCSTAT_HEADERS", "1");
    }
    if (budget) {
        pass_setting(arena, &settings, BUDGET_VARIABLE, budget_setting(budget));
        pass_setting(arena, &settings, BUDGET_FOLDER_VARIABLE, budget->folder);
    } else {
        os_setenv(BUDGET_VARIABLE, NULL);
    }
    os_setenv(TRIED_VARIABLE, NULL);
    return settings;
}

// As the shell would. cmd.exe looks in the current folder first, unless a variable forbids that.
static int find_command(Arena *arena, const char *name, Program *program)
{
    bool looks_here =
        OS_TRAITS.windows_conventions && !os_getenv("NoDefaultCurrentDirectoryInExePath");
    if ((looks_here && search_in(arena, "", name, program)) ||
        search_first(arena, search_path(arena), name, program)) {
        return STATUS_OK;
    }
    OsFileInfo info;
    bool exists = search_has_folder(name) && !os_path_info(name, &info);
    message("cannot run %s: %s", name, exists ? "it is not an executable file" : "not found");
    return exists ? STATUS_CANNOT_RUN : STATUS_NOT_FOUND;
}

static Outcome run_watched(BuildWatch *watch, const OsCommand *command, Words settings,
                           size_t method)
{
    if (method == METHOD_TRACE || (method == METHOD_BEST && os_trace_exists())) {
        Outcome outcome;
        const char *refusal = tracing_run(watch, command, settings, &outcome);
        if (!refusal) {
            return outcome;
        }
        message("cannot trace the build: %s; sampling it instead", refusal);
    }
    if (watch->tree.budget) {
        message("sampling cannot hold jobs back, so only those that go through the wrapper keep to "
                "the budget: " PROGRAM_NAME " run --memory SIZE -- make CC=procstat-cc "
                "CXX=procstat-c++");
    }
    return sampling_run(watch, command);
}

// Under a tight limit even one more process could fail the build, so this one becomes it.
static void run_unwatched_if_short_of_room(const RunRequest *request, const Program *program)
{
    const char *limit = os_tight_limit();
    if (limit) {
        message("the limit on %s leaves no room to watch the build; running it unwatched", limit);
        OsError error =
            os_exec(&(OsCommand){.arguments = request->command, .program = program->path});
        message("cannot run %s: %s", request->command[0], os_error_text(error));
        os_exit_as(ending_of_failed_start(error));
    }
}

static int run_build(const RunRequest *request)
{
    Arena arena = memory_arena();
    os_survive_failed_writes();
    Program program;
    int status = find_command(&arena, request->command[0], &program);
    if (status) {
        arena_free(&arena);
        return status;
    }
    run_unwatched_if_short_of_room(request, &program);
    RunLog log = open_log(&arena, request->log);
    log.label = request->label;
    Budget opened;
    Budget *budget = open_budget(&arena, request, &opened) ? &opened : NULL;
    Words settings = pass_settings(&arena, request, &log, budget);
    BuildWatch watch = build_watch_make(&log, budget);
    OsCommand command = {.arguments = request->command, .program = program.path, .runs_long = true};
    ProgressDisplay display = {.log = log.path, .run = log.run};
    if (request->shows_progress && log.path) {
        command.tick = progress_display_tick;
        command.tick_context = &display;
    }
    Outcome outcome = run_watched(&watch, &command, settings, request->method);
    progress_display_finish(&display);
    memory_set_last_resort("", outcome.ending);
    run_log_close(&log);
    if (outcome.error) {
        message("cannot run %s: %s", request->command[0], os_error_text(outcome.error));
    } else if (log.path) {
        summary_print(request->log ? request->log : log.path, log.run);
    }
    os_exit_as(outcome.ending);
}

// Without the option, the variable that wrappers obey sets the budget of the whole build.
static bool read_budget(const char *option, RunRequest *request)
{
    const char *text = option ? option : os_getenv(BUDGET_VARIABLE);
    if ((option || (text && *text)) && !budget_parse(text, &request->budget_kib)) {
        message("%s needs a size such as 8G or 512M, or `auto`, not '%s'",
                option ? "--memory" : BUDGET_VARIABLE, text);
        return false;
    }
    return true;
}

static bool is_good_label(const char *label)
{
    enum {
        LONGEST_LABEL = 200,
    };
    if (label && (strlen(label) > LONGEST_LABEL ||
                  list_has(RUN_LATEST " " RUN_PREVIOUS " " RUN_ALL, slice_of(label)))) {
        message("--label takes up to %d bytes, and not " RUN_LATEST ", " RUN_PREVIOUS
                " or " RUN_ALL,
                LONGEST_LABEL);
        return false;
    }
    return true;
}

int command_run(Query *query)
{
    char **arguments = query->arguments;
    RunRequest request = {.method = METHOD_BEST, .command = (const char *const *)arguments};
    const char *memory = NULL;
    const char *method = NULL;
    const Option options[] = {{"--log", .value = &request.log},
                              {"--memory", .value = &memory},
                              {"--progress", .flag = &request.shows_progress},
                              {"--label", .value = &request.label},
                              {"--steps", .flag = &request.steps},
                              {"--headers", .flag = &request.headers},
                              {"--watch", .value = &method}};
    Syntax syntax = {"run", HELP, options, COUNT_OF(options), .takes_command = true};
    size_t count;
    int status;
    if (!options_parse(&syntax, arguments, &count, &status)) {
        return status;
    }
    arguments[count] = NULL;
    if (!read_budget(memory, &request) ||
        !option_choice("--watch", method, METHOD_NAMES, COUNT_OF(METHOD_NAMES), &request.method) ||
        !is_good_label(request.label)) {
        return STATUS_ERROR;
    }
    if (!count) {
        return message_error("run needs a build command, as in `" PROGRAM_NAME " run -- make -j8`");
    }
    if (request.log && is_other_file(request.log)) {
        return message_error(
            "will not append to %s, which is not a build log; choose another with --log",
            request.log);
    }
    return run_build(&request);
}
