// Watching by tracing: each compiler is executed again through the wrapper, and the rest is
// followed.
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/watch/build_watch.h"
#include "profiler/watch/job_budget.h"
#include "profiler/watch/letting_go.h"
#include "profiler/watch/placement.h"
#include "profiler/watch/slots.h"
#include "toolchain/ancestors.h"
#include "toolchain/program_search.h"
#include "toolchain/variables.h"

enum {
    // Only memory depends on these looks. Under a budget, other jobs act on what they find.
    TICK_US = 50000,
    BUDGET_TICK_US = 20000,
};

typedef struct {
    BuildWatch *watch;
    Words settings;
    const char *wrapper; // Its path, or NULL.
    Arena scratch;       // For one event.
    bool has_warned_of_wrapper;
    bool has_warned_of_unreadable;
} Tracing;

static const char *find_wrapper(Arena *arena)
{
    Program wrapper;
    const char *folder = arena_string(arena, os_path_folder(slice_of(os_own_program(arena))));
    bool is_found = search_in(arena, folder, "procstat-cc", &wrapper) ||
                    search_first(arena, search_path(arena), "procstat-cc", &wrapper);
    return is_found ? os_real_path(arena, wrapper.path) : NULL;
}

static void on_started(void *context, uint64_t id, uint64_t parent)
{
    Tree *tree = &((Tracing *)context)->watch->tree;
    int64_t now_us = os_utc_us();
    // A listed process that has gone since the last look may have had this id.
    Process *earlier = tree_find(tree, id);
    if (earlier) {
        tree_end(tree, earlier, NULL, now_us);
    }
    Process *process = tree_add(tree, id, tree_find(tree, parent), now_us);
    process->is_traced = true;
    if (!process->parent) {
        process->execution->streams.shown = streams_of(id);
    }
}

static Words wrapper_prefix(Tracing *tracing, const WatchedJob *job, const OsProgram *program)
{
    Arena *arena = &tracing->scratch;
    Words prefix = {0};
    words_append(arena, &prefix, tracing->wrapper);
    words_append(arena, &prefix, "--procstat-exec");
    words_append_all(arena, &prefix, tracing->settings.items);
    words_append(arena, &prefix,
                 arena_join(arena, ANCESTORS_VARIABLE "=", job->row.ancestors.data, ""));
    // The user's choice holds even where the build has cleared the environment.
    const char *demangle = os_getenv("PROCSTAT_DEMANGLE");
    const Streams *streams = &job->main->streams;
    if (streams->is_in_substitution) {
        words_append(arena, &prefix, TRIAL_VARIABLE "=1");
    }
    // What the build sends to a file or a program of its own must stay as it is.
    if (!streams_show_errors(job->process, streams)) {
        words_append(arena, &prefix, "PROCSTAT_DEMANGLE=0");
    } else if (demangle && !variable_in(program->environment.items, "PROCSTAT_DEMANGLE")) {
        words_append(arena, &prefix, arena_join(arena, "PROCSTAT_DEMANGLE=", demangle, ""));
    }
    words_append(arena, &prefix, "--");
    words_append(arena, &prefix, program->path);
    return prefix;
}

static void measure_without_wrapper(Tracing *tracing, WatchedJob *job, const char *why)
{
    job->is_wrappers = false;
    watched_job_read_command_line(job, NULL);
    if (!tracing->has_warned_of_wrapper) {
        tracing->has_warned_of_wrapper = true;
        message("cannot run %s through procstat-cc: %s; its diagnostics are not demangled",
                watched_job_name(job), why);
    }
}

// Why the wrapper could not run in this process and write its row; or NULL.
static const char *obstacle_to_wrapper(Tracing *tracing, uint64_t process, const OsProgram *program)
{
    const char *log = tracing->watch->tree.log->path;
    if (!tracing->wrapper) {
        return "that is neither beside " PROGRAM_NAME " nor on PATH";
    }
    if (program->hazard == OS_HAZARD_UNREADABLE) {
        return "it cannot be read";
    }
    return log && os_trace_is_shut_out(&tracing->scratch, process, log)
               ? "it runs as another user or in a sandbox"
               : NULL;
}

// Only a limit within its own job counts, so `timeout 1h make` still keeps to the budget.
static bool has_time_limit(const Process *process)
{
    for (const Process *above = process; above && above->job == process->job;
         above = above->parent) {
        if (above->execution->command.known.traits & TRAIT_TIME_LIMIT) {
            return true;
        }
    }
    return false;
}

static OsAnswer answer_for(Tracing *tracing, Process *process, const OsProgram *program)
{
    WatchedJob *job = process->job;
    CommandRole role = process->execution->command.role;
    if (role == COMMAND_WRAPPER || role == COMMAND_OPAQUE) {
        return (OsAnswer){.action = OS_ANSWER_LET_GO};
    }
    bool lets_go = should_let_go(&tracing->watch->tree, process, program);
    bool starts_compile = role == COMMAND_COMPILER && job && job->main == process->execution;
    if (starts_compile && (process->execution->command.is_emulated ||
                           ancestors_include_configure(job->row.ancestors))) {
        // The wrapper changes nothing in a probe, and would be a quarter of what configure pays.
        watched_job_read_command_line(job, program->environment.items);
    } else if (starts_compile) {
        const char *obstacle = obstacle_to_wrapper(tracing, process->id, program);
        if (!obstacle) {
            job->is_wrappers = true;
            return (OsAnswer){.action = OS_ANSWER_REPLACE,
                              .prefix = wrapper_prefix(tracing, job, program)};
        }
        measure_without_wrapper(tracing, job, obstacle);
    }
    // A driver never joins two of its jobs by a pipe.
    const Process *top = job ? tree_find(&tracing->watch->tree, job->process) : NULL;
    const Process *above = top ? top->parent : NULL;
    bool may_be_piped = !above || above->execution->command.role != COMMAND_DRIVER;
    return (OsAnswer){.action = lets_go ? OS_ANSWER_LET_GO : OS_ANSWER_FOLLOW,
                      .hold = job && role > COMMAND_SHELL && !has_time_limit(process) &&
                              job_budget_enter(&tracing->watch->tree, job, true, may_be_piped)};
}

// Call before the process's program is replaced by the new one.
static Streams streams_for_next_program(const Process *process)
{
    const Execution *last = process->execution;
    return process->parent && last == process->parent->execution &&
                   last->command.role == COMMAND_DRIVER
               ? streams_below_driver(process->id, &last->command, last->streams)
               : last->streams;
}

// A makefile may say `MAKEFLAGS += -j8`, which shows only in what make hands on.
static void learn_slots_of_make(Tree *tree, Process *parent, const OsProgram *program)
{
    if (parent && parent->slots == 1 && parent->execution->command.known.traits & TRAIT_MAKE) {
        parent->slots = figure_max(slots_of_jobserver(program->environment.items), 1);
        tree->slots = figure_max(tree->slots, parent->slots);
    }
}

static OsAnswer on_executed(void *context, uint64_t id, const OsProgram *program)
{
    Tracing *tracing = context;
    Tree *tree = &tracing->watch->tree;
    Process *process = tree_find(tree, id);
    if (program->hazard == OS_HAZARD_UNREADABLE && !tracing->has_warned_of_unreadable) {
        tracing->has_warned_of_unreadable = true;
        message("%s cannot be read, so if it is set-user-ID it ran without its privileges; "
                "--watch sample avoids that",
                program->path);
    }
    arena_reset(&tracing->scratch);
    // Of the thousands of programs that configure runs, only the compilers matter.
    bool matters = !process->job || process->job->kind == JOB_GENERATOR ||
                   tool_family(program->path) != TOOL_OTHER;
    OsProgram located = *program;
    located.folder = matters ? os_trace_folder(&tracing->scratch, id) : NULL;
    learn_slots_of_make(tree, process->parent, program);
    Streams streams = streams_for_next_program(process);
    placement_execute(tree, process, &located, os_utc_us());
    if (process->execution->command.role == COMMAND_DRIVER) {
        streams.own = streams_of(id);
    }
    process->execution->streams = streams;
    OsAnswer answer = answer_for(tracing, process, program);
    // Within such a job, the largest process is the same whichever size a small one shows.
    const WatchedJob *job = process->job;
    answer.may_inherit_peak = job && job->kind != JOB_GENERATOR && job->process != id;
    process->is_traced = answer.action == OS_ANSWER_FOLLOW && program->hazard == OS_HAZARD_NONE;
    if (!process->is_traced) {
        poller_take_over(process, program);
    }
    return answer;
}

static void on_not_replaced(void *context, uint64_t id, OsError error)
{
    Tracing *tracing = context;
    Process *process = tree_find(&tracing->watch->tree, id);
    process->is_traced = true;
    measure_without_wrapper(tracing, process->job, os_error_text(error));
    job_budget_enter(&tracing->watch->tree, process->job, false, true);
}

static bool on_may_start(void *context, uint64_t id, bool forced)
{
    Tree *tree = &((Tracing *)context)->watch->tree;
    WatchedJob *job = tree_find(tree, id)->job;
    return !job || job_budget_may_start(tree, job, forced);
}

// Its parent's account has all the time of a child that was let go, which sampling sees in part.
static void add_time_of_untraced_children(Process *process, const OsProcessEnd *end)
{
    Spent seen = process->seen_children;
    int64_t unseen_us = end->children_us - seen.user_us - seen.system_us;
    if (!process->job || !process->untraced_children || process->had_untraced_job ||
        unseen_us <= 0) {
        return;
    }
    int64_t system_us = figure_max(end->children_us - end->children_user_us - seen.system_us, 0);
    system_us = system_us < unseen_us ? system_us : unseen_us;
    spent_add(&process->job->spent, (Spent){unseen_us - system_us, system_us, 0});
    if (process->untraced_children == 1) {
        process->untraced_child->ended_us += unseen_us;
        watched_job_consider(process->job, process->untraced_child);
    }
}

static void end_traced(BuildWatch *watch, Process *process, const OsProcessEnd *end)
{
    process->spent = (Spent){end->user_us, end->system_us, figure_max(end->peak_kib, 0)};
    add_time_of_untraced_children(process, end);
    process->seen_children =
        (Spent){end->children_user_us, end->children_us - end->children_user_us, 0};
    if (process->parent && process->parent->has_ended) {
        watch->orphans_cpu_us += end->user_us + end->system_us + end->children_us;
    }
}

static void end_untraced(BuildWatch *watch, Process *process, int64_t now_us)
{
    if (process->job && !process->job->is_wrappers) {
        poller_finish_process(&watch->poller, &watch->tree, process, now_us);
    }
    Process *parent = process->parent;
    if (parent) {
        parent->untraced_children++;
        parent->had_untraced_job |= process->job != parent->job;
        execution_assign(&parent->untraced_child, process->execution);
    }
}

static void on_ended(void *context, uint64_t id, const OsProcessEnd *end)
{
    BuildWatch *watch = ((Tracing *)context)->watch;
    Process *process = tree_find(&watch->tree, id);
    if (!process) {
        return;
    }
    int64_t now_us = os_utc_us();
    process->is_traced = end->was_traced;
    if (end->was_traced) {
        end_traced(watch, process, end);
    } else {
        end_untraced(watch, process, now_us);
    }
    tree_end(&watch->tree, process, end->ending_is_known ? &end->ending : NULL, now_us);
    run_log_flush(watch->tree.log);
}

static void on_tick(void *context)
{
    build_watch_look(((Tracing *)context)->watch);
}

static void on_finished(void *context, const OsExit *ending, const OsUsage *usage)
{
    build_watch_finish(((Tracing *)context)->watch, ending, usage);
}

const char *tracing_run(BuildWatch *watch, const OsCommand *command, Words settings,
                        Outcome *outcome)
{
    Arena arena = memory_arena();
    Tracing tracing = {.watch = watch,
                       .settings = settings,
                       .wrapper = find_wrapper(&arena),
                       .scratch = memory_arena()};
    OsWatcher watcher = {
        .context = &tracing,
        .started = on_started,
        .executed = on_executed,
        .not_replaced = on_not_replaced,
        .may_start = on_may_start,
        .ended = on_ended,
        .tick = on_tick,
        .tick_us = watch->tree.budget ? BUDGET_TICK_US : TICK_US,
        .finished = on_finished,
    };
    watch->method = WATCH_TRACE;
    OsTracer trace;
    const char *refusal = os_trace_start(&watcher, &trace);
    arena_free(&arena); // The tracer has its own copy.
    if (refusal) {
        return refusal;
    }
    *outcome = build_watch_run(watch, command);
    if (!os_trace_finish(&trace, outcome->ending, &outcome->usage)) {
        run_log_report_loss(watch->tree.log, "the process that watched the build died");
        build_watch_finish(watch, &outcome->ending, &outcome->usage);
    }
    return NULL;
}
