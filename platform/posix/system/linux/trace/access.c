// Looking into a traced process: its memory, its files under /proc, and what it has used.
#include "platform/posix/system/linux/trace/trace.h"

#include "base/array.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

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

const char *os_trace_folder(Arena *arena, uint64_t process)
{
    char path[64];
    return os_link_target(arena, linux_process_file(&BUFFER_IN(path), (pid_t)process, "cwd"));
}

OsFileInfo os_trace_stream(uint64_t process, OsStream stream)
{
    static const char *const NAMES[] = {
        [OS_STDIN] = "fd/0", [OS_STDOUT] = "fd/1", [OS_STDERR] = "fd/2"};
    char path[64];
    OsFileInfo info;
    return os_path_info(linux_process_file(&BUFFER_IN(path), (pid_t)process, NAMES[stream]), &info)
               ? (OsFileInfo){0}
               : info;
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

// Bit 0 is signal 1.
static uint64_t status_signals(Slice status, const char *label)
{
    char digits[17] = "";
    Slice value = slice_take(linux_labelled(status, label), sizeof digits - 1);
    if (value.size) {
        memcpy(digits, value.data, value.size);
    }
    return strtoull(digits, NULL, 16);
}

bool tracee_has_fatal_signal(pid_t pid)
{
    static const int HARMLESS[] = {SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP,
                                   SIGTTIN, SIGTTOU, SIGURG,  SIGWINCH};
    char space[LINUX_STATUS_SIZE];
    Slice status = linux_process_read(pid, "status", space, sizeof space);
    uint64_t pending = status_signals(status, "\nShdPnd:") | status_signals(status, "\nSigPnd:");
    pending &= ~(status_signals(status, "\nSigBlk:") | status_signals(status, "\nSigIgn:"));
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++) {
        pending &= ~(UINT64_C(1) << (HARMLESS[i] - 1));
    }
    return pending != 0;
}

static int64_t clock_us(pid_t pid, LinuxClock which)
{
    return linux_process_clock_ns(pid, which) / 1000;
}

// wait4 gives only the sum of a process and its descendants. Its own time is read first, and is
// divided into user and system time as the kernel divides it, by the share of ticks.
OsProcessEnd tracee_collect(pid_t pid)
{
    int64_t own_us = clock_us(pid, LINUX_CLOCK_EXACT_TOTAL);
    int64_t ticked_us = clock_us(pid, LINUX_CLOCK_TICKED_TOTAL);
    double user_share =
        ticked_us ? (double)clock_us(pid, LINUX_CLOCK_TICKED_USER) / (double)ticked_us : 1;
    int status = 0;
    struct rusage used = {0};
    wait4(pid, &status, __WALL, &used);
    OsUsage with_children = {0};
    process_add_usage(&with_children, &used);

    int64_t user_us = (int64_t)((double)own_us * user_share);
    return (OsProcessEnd){
        .was_traced = true,
        .ending_is_known = true,
        .ending = process_ending(status),
        .user_us = user_us,
        .system_us = own_us - user_us,
        .children_us = figure_max(0, with_children.user_us + with_children.system_us - own_us),
        .children_user_us = figure_max(0, with_children.user_us - user_us),
        .peak_kib = with_children.peak_kib,
    };
}

const char *os_trace_stream_path(Arena *arena, uint64_t process, OsStream stream)
{
    char space[64];
    const char name[] = {'f', 'd', '/', (char)('0' + stream), '\0'};
    const char *path =
        os_link_target(arena, linux_process_file(&BUFFER_IN(space), (pid_t)process, name));
    return os_path_is_absolute(slice_of(path)) ? path : NULL;
}
