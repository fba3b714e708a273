// Looking into a traced process: its memory, its files under /proc, and what it has used.
#include "platform/posix/system/linux/trace/trace.h"

#include "base/array.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STATUS_SIZE = 8192, // About 1,500 bytes, and the list of the user's groups.
    // The three clocks of a process. The first two advance only on the scheduler's ticks.
    CLOCK_TICKED_TOTAL = 0,
    CLOCK_TICKED_USER = 1,
    CLOCK_EXACT_TOTAL = 2,
    // Places in /proc/PID/stat, where the state is at 0.
    STAT_USER_TIME = 11,
    STAT_SYSTEM_TIME = 12,
    STAT_CHILDREN_USER_TIME = 13,
    STAT_CHILDREN_SYSTEM_TIME = 14,
    STAT_THREADS = 17,
};

// Not through ptrace(), whose first parameter has another type in each C library.
bool tracee_request(int request, pid_t pid, long data)
{
    return syscall(SYS_ptrace, (long)request, (long)pid, 0L, data) == 0;
}

// Signal 0 is not sent: this only asks whether the task's id is its process's too.
bool tracee_is_thread(pid_t task)
{
    return syscall(SYS_tgkill, (long)task, (long)task, 0L) != 0 && errno == ESRCH;
}

static struct iovec remote_span(uint64_t address, size_t size)
{
    return (struct iovec){(void *)(uintptr_t)address, size}; // NOLINT(performance-no-int-to-ptr)
}

size_t tracee_read(pid_t pid, uint64_t address, void *bytes, size_t size)
{
    struct iovec remote = remote_span(address, size);
    ssize_t count = process_vm_readv(pid, &(struct iovec){bytes, size}, 1, &remote, 1, 0);
    return count < 0 ? 0 : (size_t)count;
}

bool tracee_write(pid_t pid, uint64_t address, Slice bytes)
{
    struct iovec local = {(void *)bytes.data, bytes.size};
    struct iovec remote = remote_span(address, bytes.size);
    return process_vm_writev(pid, &local, 1, &remote, 1, 0) == (ssize_t)bytes.size;
}

Slice tracee_file(pid_t pid, const char *name, char *space, size_t capacity)
{
    char path[64];
    return linux_read(linux_process_file(&BUFFER_IN(path), pid, name), space, capacity);
}

const char *os_trace_folder(Arena *arena, uint64_t process)
{
    char path[64];
    return os_link_target(arena, linux_process_file(&BUFFER_IN(path), (pid_t)process, "cwd"));
}

bool os_trace_is_shut_out(Arena *arena, uint64_t process, const char *path)
{
    char space[64];
    const char *own_folder = linux_process_file(&BUFFER_IN(space), (pid_t)process, "");
    struct stat owner;
    if (stat(own_folder, &owner) == 0 && owner.st_uid != geteuid()) {
        return true;
    }
    return access(arena_join(arena, own_folder, "root", path), W_OK) != 0 &&
           access(path, W_OK) == 0;
}

// The rest of the line after `label`.
static Slice status_value(Slice status, const char *label)
{
    Slice rest = slice_skip(slice_skip(status, slice_find(status, label)), strlen(label));
    return slice_trim(slice_split(&rest, '\n'));
}

int64_t tracee_status_number(pid_t pid, const char *label)
{
    char space[STATUS_SIZE];
    return linux_number_at(status_value(tracee_file(pid, "status", space, sizeof space), label), 0);
}

// Bit 0 is signal 1.
static uint64_t status_signals(Slice status, const char *label)
{
    char digits[17] = "";
    Slice value = slice_take(status_value(status, label), sizeof digits - 1);
    if (value.size) {
        memcpy(digits, value.data, value.size);
    }
    return strtoull(digits, NULL, 16);
}

bool tracee_has_fatal_signal(pid_t pid)
{
    static const int HARMLESS[] = {SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP,
                                   SIGTTIN, SIGTTOU, SIGURG,  SIGWINCH};
    char space[STATUS_SIZE];
    Slice status = tracee_file(pid, "status", space, sizeof space);
    uint64_t pending = status_signals(status, "\nShdPnd:") | status_signals(status, "\nSigPnd:");
    pending &= ~(status_signals(status, "\nSigBlk:") | status_signals(status, "\nSigIgn:"));
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++) {
        pending &= ~(UINT64_C(1) << (HARMLESS[i] - 1));
    }
    return pending != 0;
}

// A clock's id is made as clock_getcpuclockid makes that of the third.
static int64_t clock_us(pid_t pid, unsigned which)
{
    struct timespec time = {0};
    clock_gettime((clockid_t)(~(unsigned)pid << 3 | which), &time);
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

// wait4 gives only the sum of a process and its descendants. Its own time is read first, and is
// divided into user and system time as the kernel divides it, by the share of ticks.
OsProcessEnd tracee_collect(pid_t pid)
{
    int64_t own_us = clock_us(pid, CLOCK_EXACT_TOTAL);
    int64_t ticked_us = clock_us(pid, CLOCK_TICKED_TOTAL);
    double user_share =
        ticked_us ? (double)clock_us(pid, CLOCK_TICKED_USER) / (double)ticked_us : 1;
    int status = 0;
    struct rusage used = {0};
    wait4(pid, &status, __WALL, &used);
    OsUsage with_children = {0};
    process_add_usage(&with_children, &used);

    int64_t user_us = (int64_t)((double)own_us * user_share);
    return (OsProcessEnd){
        .exact = true,
        .ending = process_ending(status),
        .user_us = user_us,
        .system_us = own_us - user_us,
        .children_us = figure_max(0, with_children.user_us + with_children.system_us - own_us),
        .peak_kib = with_children.peak_kib,
    };
}

static int64_t stat_time_us(Slice fields, size_t index)
{
    return linux_number_at(fields, index) * 1000000 / sysconf(_SC_CLK_TCK);
}

bool tracee_sample(pid_t pid, OsProcessEnd *figures)
{
    // pid (name) state ..., where the name may hold anything.
    char space[512];
    Slice line = tracee_file(pid, "stat", space, sizeof space);
    Slice fields = slice_skip(slice_skip(line, slice_find_last_byte(line, ')')), 2);
    if (!fields.size) {
        return false;
    }
    figures->user_us = stat_time_us(fields, STAT_USER_TIME);
    figures->system_us = stat_time_us(fields, STAT_SYSTEM_TIME);
    figures->children_us = stat_time_us(fields, STAT_CHILDREN_USER_TIME) +
                           stat_time_us(fields, STAT_CHILDREN_SYSTEM_TIME);
    figures->peak_kib = figure_max(figures->peak_kib, tracee_status_number(pid, "\nVmHWM:"));
    // The state is the first thread's, which may end before the others.
    return fields.data[0] != 'Z' || linux_number_at(fields, STAT_THREADS) > 1;
}
