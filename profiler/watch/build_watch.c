// The rows that describe a run: its beginning, its memory and its end.
#include "profiler/watch/build_watch.h"

#include "profiler/support/memory.h"
#include "profiler/watch/goals.h"
#include "profiler/watch/slots.h"
#include "toolchain/program_search.h"

enum {
    // The curve gets a point when memory has changed by 4% of its highest. Points thin out as the
    // build goes on, so that an hour has at most about 600.
    CHANGE_PER_HIGHEST = 25,
    SHORTEST_GAP_US = 200000,
    AGE_PER_GAP = 100,
};

BuildWatch build_watch_make(RunLog *log, Budget *budget)
{
    int64_t now_us = os_utc_us();
    return (BuildWatch){
        .tree = {.log = log,
                 .budget = budget,
                 .arena = memory_arena(),
                 .cores = os_processor_count(),
                 .slots = OS_UNKNOWN},
        .poller = poller_make(now_us),
        .start_us = now_us,
        .machine_cpu_us = os_machine_cpu_us(),
        .highest_kib = OS_UNKNOWN,
    };
}

static Row row_of_run(RowKind kind, int64_t time_us)
{
    Row row = row_unknown();
    row.kind = kind;
    row.usage.start_us = time_us;
    return row;
}

Outcome build_watch_run(BuildWatch *watch, const OsCommand *command)
{
    const Tree *tree = &watch->tree;
    Row row = row_of_run(ROW_BEGIN, watch->start_us);
    row.watch = slice_of(watch->method);
    GoalsDigest goals = goals_digest(command->arguments);
    row.command = (Slice){goals.letters, sizeof goals.letters};
    row.process = (int64_t)os_process_id();
    row.cores = tree->cores;
    row.budget_kib = tree->budget ? tree->budget->size_kib : OS_UNKNOWN;
    run_log_add(tree->log, row);
    run_log_flush(tree->log);
    Outcome outcome = {0};
    outcome.error = os_run(command, &outcome.ending, &outcome.usage);
    outcome.ending = outcome.error ? ending_of_failed_start(outcome.error) : outcome.ending;
    return outcome;
}

static void write_memory(BuildWatch *watch, int64_t now_us)
{
    Row row = row_of_run(ROW_MEMORY, watch->unwritten_us);
    row.memory_kib = watch->unwritten_kib;
    run_log_add(watch->tree.log, row);
    watch->written_us = now_us;
    watch->written_kib = watch->unwritten_kib;
}

// Each point is the highest sample of its interval, so no peak is lost.
static void note_memory(BuildWatch *watch, int64_t memory_kib, int64_t now_us)
{
    watch->highest_kib = figure_max(watch->highest_kib, memory_kib);
    if (memory_kib > watch->unwritten_kib) {
        watch->unwritten_kib = memory_kib;
        watch->unwritten_us = now_us;
    }
    if (now_us - watch->written_us >=
        figure_max(SHORTEST_GAP_US, (now_us - watch->start_us) / AGE_PER_GAP)) {
        int64_t change_kib = watch->unwritten_kib - watch->written_kib;
        if (figure_max(change_kib, -change_kib) > watch->highest_kib / CHANGE_PER_HIGHEST) {
            write_memory(watch, now_us);
        }
        watch->unwritten_kib = 0;
    }
}

void build_watch_look(BuildWatch *watch)
{
    int64_t now_us = os_utc_us();
    poller_poll(&watch->poller, &watch->tree, now_us);
    int64_t memory_kib = tree_sum_up(&watch->tree, now_us);
    if (memory_kib) {
        note_memory(watch, memory_kib, now_us);
    }
    run_log_flush(watch->tree.log);
}

static void write_end(BuildWatch *watch, OsExit ending, const OsUsage *usage, int64_t now_us)
{
    Arena arena = memory_arena();
    int64_t machine_cpu_us = os_machine_cpu_us();
    Row row = row_of_run(ROW_END, now_us);
    row.status = row_status(&arena, ending);
    row.watch = slice_of(watch->method);
    row.elapsed_us = usage->wall_us;
    if (usage->user_us != OS_UNKNOWN) {
        row.cpu_us = usage->user_us + usage->system_us + watch->orphans_cpu_us;
    }
    if (watch->machine_cpu_us != OS_UNKNOWN && machine_cpu_us >= watch->machine_cpu_us) {
        row.machine_cpu_us = machine_cpu_us - watch->machine_cpu_us;
    }
    row.memory_kib = watch->highest_kib;
    row.slots = watch->tree.slots == SLOTS_UNLIMITED ? OS_UNKNOWN : watch->tree.slots;
    row.detail = slice_skip(buffer_slice(&watch->tree.daemons), 1);
    run_log_add(watch->tree.log, row);
    arena_free(&arena);
}

void build_watch_finish(BuildWatch *watch, const OsExit *ending, const OsUsage *usage)
{
    int64_t now_us = os_utc_us();
    RunLog *log = watch->tree.log;
    if (watch->unwritten_kib > watch->written_kib) {
        write_memory(watch, now_us);
    }
    // The jobs of a run that was killed stay as they were last announced.
    if (!ending) {
        run_log_flush(log);
        log->path = NULL;
    }
    tree_finish(&watch->tree, now_us);
    if (ending) {
        write_end(watch, *ending, usage, now_us);
    }
    run_log_flush(log);
    poller_free(&watch->poller);
    buffer_free(&watch->tree.daemons);
}
