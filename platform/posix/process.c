// Running a child to its end, and measuring it.
#include "platform/posix/system/system.h"

#include <sys/wait.h>

enum {
    SAMPLE_INTERVAL_US = 50000,
    // Where a sample is costly, samples are spaced out to stay within half of 1% of one processor.
    INTERVAL_PER_SAMPLE_COST = 200,
    // mold's worker exits within milliseconds of its parent, or for a large link within a small
    // share of the link's time. A daemon that stays in our process group costs no more than this.
    ORPHAN_WAIT_US = 100000,
    ORPHAN_WAIT_SHARE = 20,
    ORPHAN_WAIT_LIMIT_US = 1000000,
};

typedef struct {
    pid_t pid;
    Capture capture;
    sigset_t waiting_mask; // Lets SIGCHLD end a wait.
    OsUsage *usage;
    ProcessTree tree;
    int64_t next_sample_us;
} Child;

static int64_t microseconds(struct timeval time)
{
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

OsExit process_ending(int status)
{
    return WIFSIGNALED(status) ? (OsExit){.signal = WTERMSIG(status)}
                               : (OsExit){.code = (uint32_t)WEXITSTATUS(status)};
}

void process_add_usage(OsUsage *usage, const struct rusage *used)
{
    usage->user_us += microseconds(used->ru_utime);
    usage->system_us += microseconds(used->ru_stime);
    usage->peak_kib = figure_max(usage->peak_kib, system_peak_kib(used));
}

// Collects one process that has ended. Returns its id, 0 if none has, or -1 if there are none.
static pid_t reap(const Child *child, pid_t which, int *status)
{
    struct rusage used;
    pid_t ended = wait4(which, status, WNOHANG, &used);
    if (ended > 0) {
        process_add_usage(child->usage, &used);
    }
    return ended;
}

// Returns the time until the next sample.
static int64_t sample_if_due(Child *child)
{
    int64_t now_us = os_monotonic_us();
    if (now_us >= child->next_sample_us) {
        int64_t before_us = clock_cpu_us();
        OsUsage *usage = child->usage;
        usage->tree_peak_kib = figure_max(usage->tree_peak_kib, system_tree_kib(&child->tree));
        int64_t cost_us = clock_cpu_us() - before_us;
        child->next_sample_us =
            now_us + figure_max(SAMPLE_INTERVAL_US, cost_us * INTERVAL_PER_SAMPLE_COST);
    }
    return child->next_sample_us - now_us;
}

static int wait_for_exit(Child *child, bool watch_tree)
{
    int status = 0;
    do {
        capture_wait(&child->capture, &child->waiting_mask, watch_tree ? sample_if_due(child) : -1);
    } while (reap(child, child->pid, &status) == 0);
    signals_forward_to(0);
    return status;
}

// A linker may fork and let its parent exit first, as mold does. A daemon has left our process
// group, so it is not waited for.
static void reap_orphans(Child *child)
{
    int64_t patience_us = figure_max(ORPHAN_WAIT_US, child->usage->wall_us / ORPHAN_WAIT_SHARE);
    int64_t deadline_us = os_monotonic_us() +
                          (patience_us < ORPHAN_WAIT_LIMIT_US ? patience_us : ORPHAN_WAIT_LIMIT_US);
    int status;
    for (pid_t ended; (ended = reap(child, 0, &status)) >= 0;) {
        int64_t left_us = deadline_us - os_monotonic_us();
        if (left_us <= 0) {
            break;
        }
        if (ended == 0) {
            capture_wait(&child->capture, &child->waiting_mask, left_us);
        }
    }
}

static OsError start_child(Child *child, const OsCommand *command, sigset_t *inherited)
{
    const Channel *channels = child->capture.channels;
    int output = channels[command->capture & OS_CAPTURE_MERGED ? 1 : 0].writer;
    OsError error = spawn_child(command, output, channels[1].writer, inherited, &child->pid);
    capture_close_writers(&child->capture);
    return error;
}

OsError os_run(const OsCommand *command, OsExit *ending, OsUsage *usage)
{
    Child child = {.usage = usage};
    bool adopts_orphans = command->watch_tree && system_adopt_orphans();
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
    child.next_sample_us = started_us + SAMPLE_INTERVAL_US;

    *ending = process_ending(wait_for_exit(&child, command->watch_tree));
    usage->wall_us = os_monotonic_us() - started_us;
    if (adopts_orphans && !ending->signal) {
        reap_orphans(&child);
    }
    capture_finish(&child.capture);
    sigprocmask(SIG_SETMASK, &inherited, NULL);

    // Samples can miss the moment of the largest process, which the kernel does not.
    if (usage->tree_peak_kib != OS_UNKNOWN) {
        usage->tree_peak_kib = figure_max(usage->tree_peak_kib, usage->peak_kib);
    }
    buffer_free(&child.tree.members);
    buffer_free(&child.tree.seen);
    return 0;
}
