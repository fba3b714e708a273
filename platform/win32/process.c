// Running a child to its end, and measuring it.
#include "platform/win32/win32.h"

enum {
    // As often as Wine's figures change.
    SAMPLE_INTERVAL_US = 10000,
    // A long job can spare more of its end, so its samples thin out to this share of its age.
    AGE_PER_INTERVAL = 50,
    LONGEST_INTERVAL_US = 250000,
    // Only a process that is stuck in the kernel takes long to be terminated.
    DYING_US = 5000000,
    STOP_POLL_US = 2000,
};

struct OsChild {
    HANDLE process;
    HANDLE job; // May be NULL.
    Capture capture;
    Sampler sampler;
    bool sampling; // Until the job shows that it keeps its own accounts.
    int64_t started_us;
    int64_t next_sample_us;
    int64_t next_tick_us;
    bool was_stopped;
};

static void sample(OsChild *child)
{
    OsUsage unused;
    if (job_read_usage(child->job, &unused)) {
        child->sampling = false;
        return;
    }
    sampler_take(&child->sampler, child->job);
    int64_t now_us = os_monotonic_us();
    int64_t interval_us =
        figure_min((now_us - child->started_us) / AGE_PER_INTERVAL, LONGEST_INTERVAL_US);
    child->next_sample_us = now_us + figure_max(SAMPLE_INTERVAL_US, interval_us);
}

uint64_t os_child_id(const OsChild *child)
{
    return GetProcessId(child->process);
}

bool os_child_is_idle(const OsChild *child)
{
    (void)child;
    return false;
}

OsTreeUse os_child_sample(OsChild *child, bool thorough)
{
    (void)thorough; // The job knows its members.
    if (!child->job) {
        return (OsTreeUse){0};
    }
    OsUsage usage;
    bool has_accounts = job_read_usage(child->job, &usage);
    return (OsTreeUse){sampler_memory_kib(&child->sampler, child->job),
                       has_accounts ? usage.user_us + usage.system_us
                                    : sampler_cpu_us(&child->sampler)};
}

// A console's Ctrl-Break cannot be sent to one tree alone, so nothing gets a chance to clean up.
void os_child_stop(OsChild *child)
{
    child->was_stopped = true;
    if (!child->job || !TerminateJobObject(child->job, 1)) {
        TerminateProcess(child->process, 1);
    }
    int64_t deadline_us = os_monotonic_us() + DYING_US;
    while (os_child_sample(child, true).memory_kib && os_monotonic_us() < deadline_us) {
        os_sleep_us(STOP_POLL_US);
    }
}

// Returns the milliseconds until there is more to do.
static DWORD do_what_is_due(OsChild *child, const OsCommand *command)
{
    if (child->sampling && os_monotonic_us() >= child->next_sample_us) {
        sample(child);
    }
    int64_t next_us = child->sampling ? child->next_sample_us : INT64_MAX;
    if (command->tick && !child->was_stopped) {
        if (os_monotonic_us() >= child->next_tick_us) {
            int64_t pause_us = command->tick(command->tick_context, child);
            child->next_tick_us = os_monotonic_us() + pause_us;
        }
        next_us = figure_min(next_us, child->next_tick_us);
    }
    return next_us == INT64_MAX
               ? INFINITE
               : (DWORD)((figure_max(next_us - os_monotonic_us(), 0) + 999) / 1000);
}

static OsError start_child(OsChild *child, const OsCommand *command)
{
    const Channel *channels = child->capture.channels;
    HANDLE output = channels[command->capture & OS_CAPTURE_MERGED ? 1 : 0].writer;
    HANDLE streams[] = {
        handle_of(os_standard(OS_STDIN)),
        output ? output : handle_of(os_standard(OS_STDOUT)),
        channels[1].writer ? channels[1].writer : handle_of(os_standard(OS_STDERR)),
    };
    PROCESS_INFORMATION created;
    child->job = job_create(command->program ? command->program : command->arguments[0]);
    OsError error = spawn_child(command, streams, child->job, &created);
    // A job that we are in ourselves may forbid one within it.
    if (error && child->job) {
        CloseHandle(child->job);
        child->job = NULL;
        error = spawn_child(command, streams, NULL, &created);
    }
    capture_close_writers(&child->capture);
    if (error) {
        return error;
    }
    child->process = created.hProcess;
    signals_leave_to_child();
    ResumeThread(created.hThread);
    CloseHandle(created.hThread);
    return 0;
}

static OsExit wait_for_exit(OsChild *child, const OsCommand *command)
{
    while (!capture_wait(&child->capture, child->process, do_what_is_due(child, command))) {
    }
    DWORD code = 1;
    GetExitCodeProcess(child->process, &code);
    CloseHandle(child->process);
    return (OsExit){.code = code};
}

static void collect_usage(OsChild *child, OsUsage *usage)
{
    sampler_finish(&child->sampler, usage);
    if (child->job) {
        job_read_usage(child->job, usage);
        job_release(child->job);
    }
    // Time is charged a clock tick at a time, and a short job may be charged none.
    if (!usage->user_us) {
        usage->user_us = usage->system_us = OS_UNKNOWN;
    }
    if (!usage->peak_kib) {
        usage->peak_kib = usage->tree_peak_kib = OS_UNKNOWN;
    }
}

static OsError run(const OsCommand *command, bool may_sample, OsExit *ending, OsUsage *usage)
{
    OsChild child = {0};
    capture_open(&child.capture, command);
    *usage = (OsUsage){.start_us = os_utc_us()};
    child.started_us = os_monotonic_us();
    OsError error = start_child(&child, command);
    if (!error) {
        child.sampling = may_sample && child.job;
        child.next_sample_us = os_monotonic_us() + SAMPLE_INTERVAL_US;
        *ending = wait_for_exit(&child, command);
        usage->wall_us = os_monotonic_us() - child.started_us;
        collect_usage(&child, usage);
        signals_child_ended();
    }
    capture_finish(&child.capture);
    return error;
}

OsError os_run(const OsCommand *command, OsExit *ending, OsUsage *usage)
{
    return run(command, true, ending, usage);
}

OsError os_exec(const OsCommand *command)
{
    OsCommand plain = {.arguments = command->arguments, .program = command->program};
    OsExit ending = {0};
    OsUsage unused;
    OsError error = run(&plain, false, &ending, &unused);
    if (!error) {
        os_exit_as(ending);
    }
    return error;
}
