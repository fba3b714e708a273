// Running a child to its end, and measuring it.
#include "platform/posix/system.h"

#include "platform/shared_pages.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_INTERVAL_US = 50000,
    // The first sample costs the most. Only a link is likely to be many large processes before
    // this.
    FIRST_SAMPLE_US = 200000,
    // While nothing runs, as when a compile is done on another machine, each wait is twice the
    // last.
    LONGEST_IDLE_INTERVAL_US = 800000,
    // Where a sample is costly, samples are spaced out to stay within half of 1% of one processor.
    INTERVAL_PER_SAMPLE_COST = 200,
    // A search for descendants takes up to a millisecond on a busy machine.
    CPU_PER_SEARCH_US = 200000,
    // mold's worker exits within milliseconds of its parent, or for a large link within a small
    // share of the link's time. A daemon that stays in our process group costs no more than this.
    ORPHAN_WAIT_US = 100000,
    ORPHAN_WAIT_SHARE = 20,
    ORPHAN_WAIT_LIMIT_US = 1000000,
    // A compiler that is told to stop needs a few milliseconds to remove its files.
    CLEANUP_US = 250000,
    // Only a process that is stuck in the kernel outlasts SIGKILL for long.
    DYING_US = 5000000,
    STOP_POLL_US = 2000,
};

struct OsChild {
    pid_t pid;
    Capture capture;
    sigset_t waiting_mask; // Lets SIGCHLD end a wait.
    OsUsage *usage;
    Descendants tree;
    SharedPages shared_pages;
    int64_t next_sample_us;
    int64_t cpu_at_sample_us; // The members' time at the last sample, and at the last search.
    int64_t cpu_at_search_us;
    // The members' activity just before the last sample, if that searched; else OS_UNKNOWN.
    int64_t activity_at_search;
    OsTreeUse use;            // At the last sample.
    int64_t idle_interval_us; // 0 if some member had run by the last sample.
    int64_t next_tick_us;
    int64_t probe_us; // When to start the group's probe.
    bool was_stopped;
};

OsExit process_ending(int status)
{
    return WIFSIGNALED(status) ? (OsExit){.signal = WTERMSIG(status)}
                               : (OsExit){.code = (uint32_t)WEXITSTATUS(status)};
}

void process_add_usage(OsUsage *usage, const struct rusage *used)
{
    usage->user_us += timeval_us(used->ru_utime);
    usage->system_us += timeval_us(used->ru_stime);
    usage->peak_kib = figure_max(usage->peak_kib, used->ru_maxrss / MAXRSS_PER_KIB);
}

// Collects one process that has ended. Returns its id, 0 if none has, or -1 if there are none.
static pid_t reap(const OsChild *child, pid_t which, int *status)
{
    struct rusage used;
    pid_t ended = wait4(which, status, WNOHANG, &used);
    if (ended > 0) {
        process_add_usage(child->usage, &used);
    }
    return ended;
}

uint64_t os_child_id(const OsChild *child)
{
    return (uint64_t)child->pid;
}

// Only a fork's parent matters, so the others' are not asked for.
static ResidentProcess resident_process(uint64_t id, OsFigures figures)
{
    OsOrigin origin = {0};
    if (figures.is_fork) {
        os_process_origin((int64_t)id, &origin);
    }
    return (ResidentProcess){id, (uint64_t)origin.parent, figures, 0};
}

// Drops from the tree what has ended, and daemons, which have a session of their own.
static OsTreeUse add_up_members(OsChild *child)
{
    OsProcessIds *members = &child->tree.members;
    ARRAY(ResidentProcess) living = {0};
    pid_t session = getsid(0);
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++) {
        uint64_t id = members->items[i];
        pid_t pid = (pid_t)id;
        OsFigures figures;
        if (pid != group_probe_process() && os_process_figures(id, &figures) &&
            !figures.has_ended && (pid == child->pid || getsid(pid) == session)) {
            members->items[kept++] = id;
            (void)ARRAY_TRY_PUSH(&living, resident_process(id, figures));
        }
    }
    members->count = kept;
    shared_pages_divide(&child->shared_pages, living.items, living.count);
    OsTreeUse use = {0};
    for (size_t i = 0; i < living.count; i++) {
        use.memory_kib += living.items[i].own_kib;
        use.cpu_us += living.items[i].figures.user_us + living.items[i].figures.system_us;
    }
    ARRAY_FREE(&living);
    return use;
}

// A driver starts a tool when another has ended, and then sleeps until that one ends.
static bool members_are_busy(OsChild *child, OsTreeUse *use)
{
    size_t count_before = child->tree.members.count;
    *use = add_up_members(child);
    return child->tree.members.count == count_before && use->cpu_us > child->cpu_at_sample_us &&
           use->cpu_us < child->cpu_at_search_us + CPU_PER_SEARCH_US;
}

static int64_t activity_of(const OsProcessIds *members)
{
    int64_t sum = 0;
    for (size_t i = 0; i < members->count; i++) {
        int64_t activity = os_process_activity(members->items[i]);
        if (activity == OS_UNKNOWN) {
            return OS_UNKNOWN;
        }
        sum += activity;
    }
    return sum;
}

bool os_child_is_idle(const OsChild *child)
{
    return child->idle_interval_us > 0;
}

static void sample_members(OsChild *child, bool thorough, int64_t activity)
{
    int64_t before_us = clock_read_us(CLOCK_PROCESS_CPUTIME_ID);
    child->activity_at_search = OS_UNKNOWN;
    if (thorough || !members_are_busy(child, &child->use)) {
        system_find_descendants(&child->tree);
        child->use = add_up_members(child);
        child->cpu_at_search_us = child->use.cpu_us;
        child->activity_at_search = child->shared_pages.is_stale ? OS_UNKNOWN : activity;
    }
    child->cpu_at_sample_us = child->use.cpu_us;
    if (child->use.memory_kib) {
        child->usage->tree_peak_kib =
            figure_max(child->usage->tree_peak_kib, child->use.memory_kib);
    }
    int64_t cost_us = clock_read_us(CLOCK_PROCESS_CPUTIME_ID) - before_us;
    child->idle_interval_us = 0;
    child->next_sample_us =
        os_monotonic_us() + figure_max(SAMPLE_INTERVAL_US, cost_us * INTERVAL_PER_SAMPLE_COST);
}

// Processes that have not run have neither grown nor started others.
OsTreeUse os_child_sample(OsChild *child, bool thorough)
{
    if (!child->tree.members.count) {
        process_ids_append(&child->tree.members, os_child_id(child));
    }
    int64_t activity = activity_of(&child->tree.members);
    if (activity == OS_UNKNOWN || activity != child->activity_at_search) {
        sample_members(child, thorough, activity);
        return child->use;
    }
    int64_t interval_us = 2 * figure_max(child->idle_interval_us, SAMPLE_INTERVAL_US);
    child->idle_interval_us = figure_min(interval_us, LONGEST_IDLE_INTERVAL_US);
    child->next_sample_us = os_monotonic_us() + child->idle_interval_us;
    return child->use;
}

// Sends `number` to the members that are not in `told` yet, parents first. Each gets it once, since
// a second would cut its cleanup short.
static void signal_members(const OsChild *child, int number, OsProcessIds *told)
{
    const OsProcessIds *members = &child->tree.members;
    for (size_t i = 0; i <= members->count; i++) {
        uint64_t id = i ? members->items[i - 1] : os_child_id(child);
        if (!process_ids_contain(told, id)) {
            kill((pid_t)id, number);
            process_ids_append(told, id);
        }
    }
}

static void signal_until_gone(OsChild *child, int number, OsProcessIds *told, int64_t patience_us)
{
    int64_t deadline_us = os_monotonic_us() + patience_us;
    do {
        signal_members(child, number, told);
        capture_wait(&child->capture, &child->waiting_mask, STOP_POLL_US);
        // Not os_child_sample, to which a process that has died seems only idle.
        sample_members(child, true, OS_UNKNOWN);
    } while (child->tree.members.count && os_monotonic_us() < deadline_us);
    ARRAY_FREE(told);
}

void os_child_stop(OsChild *child)
{
    child->was_stopped = true;
    // From the first kill on, a request to stop this process waits for os_exit_as.
    sigset_t before = signals_block_all();
    OsProcessIds terminated = {0};
    signal_members(child, SIGTERM, &terminated);
    signals_forward_to(0);
    sigprocmask(SIG_SETMASK, &before, NULL);
    signal_until_gone(child, SIGTERM, &terminated, CLEANUP_US);
    signal_until_gone(child, SIGKILL, &(OsProcessIds){0}, DYING_US);
}

// Returns the time until there is more to do, or -1 if there never is.
static int64_t do_what_is_due(OsChild *child, const OsCommand *command)
{
    if (os_monotonic_us() >= child->probe_us && !child->was_stopped) {
        group_probe_start();
        child->probe_us = INT64_MAX;
    }
    int64_t next_us = child->was_stopped ? INT64_MAX : child->probe_us;
    if (command->tick && !child->was_stopped) {
        if (os_monotonic_us() >= child->next_tick_us) {
            int64_t pause_us = command->tick(command->tick_context, child);
            child->next_tick_us = os_monotonic_us() + (child->was_stopped ? 0 : pause_us);
        }
        next_us = figure_min(next_us, child->next_tick_us);
    }
    if (command->watch_tree) {
        if (os_monotonic_us() >= child->next_sample_us) {
            os_child_sample(child, command->await_orphans);
        }
        next_us = figure_min(next_us, child->next_sample_us);
    }
    return next_us == INT64_MAX ? -1 : figure_max(next_us - os_monotonic_us(), 0);
}

static int wait_for_exit(OsChild *child, const OsCommand *command)
{
    int status = 0;
    do {
        capture_wait(&child->capture, &child->waiting_mask, do_what_is_due(child, command));
    } while (reap(child, child->pid, &status) == 0);
    signals_forward_to(0);
    return status;
}

// Returns whether all have ended. A daemon has left our process group, so it does not count.
static bool reap_orphans(OsChild *child, int64_t patience_us)
{
    int64_t deadline_us = os_monotonic_us() + patience_us;
    int status;
    for (pid_t ended; (ended = reap(child, 0, &status)) >= 0;) {
        if (ended == 0) {
            int64_t left_us = deadline_us - os_monotonic_us();
            if (left_us <= 0) {
                return false;
            }
            capture_wait(&child->capture, &child->waiting_mask, left_us);
        }
    }
    return true;
}

static void count_orphans(OsChild *child, const OsCommand *command, OsExit ending)
{
    OsUsage *usage = child->usage;
    if (!ending.signal) {
        // A linker may fork and let its parent exit first, as mold does.
        int64_t wait_us = figure_max(ORPHAN_WAIT_US, usage->wall_us / ORPHAN_WAIT_SHARE);
        wait_us = figure_min(wait_us, ORPHAN_WAIT_LIMIT_US);
        reap_orphans(child, command->await_orphans ? wait_us : 0);
    } else if (!reap_orphans(child, ORPHAN_WAIT_US)) {
        // A driver dies without waiting for the tool that did the work. After Ctrl-C that ends too,
        // but this one goes on, and the driver's figures are not the job's.
        usage->user_us = usage->system_us = usage->peak_kib = OS_UNKNOWN;
    }
}

static OsError start_child(OsChild *child, const OsCommand *command, sigset_t *inherited)
{
    const Channel *channels = child->capture.channels;
    int output = channels[command->capture & OS_CAPTURE_MERGED ? 1 : 0].writer;
    OsError error = spawn_child(command, output, channels[1].writer, inherited, &child->pid);
    capture_close_writers(&child->capture);
    return error;
}

OsError os_run(const OsCommand *command, OsExit *ending, OsUsage *usage)
{
    OsChild child = {.usage = usage, .activity_at_search = OS_UNKNOWN};
    bool adopts_orphans = (command->watch_tree || command->supervised) && system_adopt_orphans();
    capture_open(&child.capture, command);

    *usage = (OsUsage){.start_us = os_utc_us(), .tree_peak_kib = OS_UNKNOWN};
    int64_t started_us = os_monotonic_us();
    sigset_t inherited;
    OsError error = start_child(&child, command, &inherited);
    if (error) {
        capture_finish(&child.capture);
        return error;
    }
    child.waiting_mask = inherited;
    sigdelset(&child.waiting_mask, SIGCHLD);
    child.tree.child = child.pid;
    child.next_sample_us =
        started_us + (command->await_orphans ? SAMPLE_INTERVAL_US : FIRST_SAMPLE_US);
    child.probe_us = started_us + GROUP_PROBE_DELAY_US;

    *ending = process_ending(wait_for_exit(&child, command));
    usage->wall_us = os_monotonic_us() - started_us;
    if (adopts_orphans) {
        count_orphans(&child, command, *ending);
    }
    capture_finish(&child.capture);
    sigprocmask(SIG_SETMASK, &inherited, NULL);

    // FreeBSD notes the peak only on clock ticks, and a short job may see none.
    usage->peak_kib = usage->peak_kib ? usage->peak_kib : OS_UNKNOWN;
    // Samples can miss the moment of the largest process, which the kernel does not.
    if (usage->tree_peak_kib != OS_UNKNOWN) {
        usage->tree_peak_kib = figure_max(usage->tree_peak_kib, usage->peak_kib);
    }
    ARRAY_FREE(&child.tree.members);
    ARRAY_FREE(&child.tree.seen);
    shared_pages_free(&child.shared_pages);
    return 0;
}
