// The files that describe a process under /proc.
#include "platform/posix/system/linux/linux.h"

#include "base/hash.h"

// As proc(5) numbers them.
enum {
    FIELD_STATE = 3,
    FIELD_PARENT = 4,
    FIELD_FLAGS = 9,
    FIELD_USER_TIME = 14,
    FIELD_SYSTEM_TIME = 15,
    FIELD_CHILDREN_USER_TIME = 16,
    FIELD_CHILDREN_SYSTEM_TIME = 17,
    FIELD_THREADS = 20,
    FIELD_START_TIME = 22,
    FIELD_RESIDENT_PAGES = 24,
    FIELD_WAIT_CHANNEL = 35,
    FIELD_EXIT_CODE = 52,
    FLAG_FORK_WITHOUT_EXEC = 0x40, // PF_FORKNOEXEC, which ps shows too.
};

const char *linux_process_file(Buffer *path, pid_t pid, const char *name)
{
    buffer_clear(path);
    buffer_append_string(path, "/proc/");
    buffer_append_integer(path, pid);
    buffer_append_byte(path, '/');
    buffer_append_string(path, name);
    return buffer_string(path);
}

Slice linux_process_read(pid_t pid, const char *name, char *space, size_t capacity)
{
    char path[64];
    return linux_read(linux_process_file(&BUFFER_IN(path), pid, name), space, capacity);
}

Slice linux_labelled(Slice lines, const char *label)
{
    Slice rest = slice_skip(slice_skip(lines, slice_find(lines, label)), strlen(label));
    return slice_trim(slice_split(&rest, '\n'));
}

int64_t linux_process_number(pid_t pid, const char *name, const char *label)
{
    char space[LINUX_STATUS_SIZE];
    Slice lines = linux_process_read(pid, name, space, sizeof space);
    return linux_number_at(linux_labelled(lines, label), 0);
}

int64_t linux_ticks_us(int64_t ticks)
{
    return figure_max(ticks, 0) * (1000000 / sysconf(_SC_CLK_TCK));
}

static int64_t time_us(Slice field)
{
    return linux_ticks_us(linux_number_at(field, 0));
}

bool linux_process_stat(pid_t pid, LinuxStat *stat)
{
    // pid (name) state parent ..., where the name may hold anything.
    char space[1280];
    Slice line = linux_process_read(pid, "stat", space, sizeof space);
    size_t name_end = slice_find_last_byte(line, ')');
    if (name_end == SLICE_NOT_FOUND) {
        return false;
    }
    Slice rest = slice_skip(line, name_end + 2);
    Slice fields[FIELD_EXIT_CODE + 1];
    for (size_t i = FIELD_STATE; i <= FIELD_EXIT_CODE; i++) {
        fields[i] = slice_split(&rest, ' ');
    }
    Slice name = slice_take(line, name_end);
    slice_split(&name, '(');
    stat->origin = process_origin(pid, linux_number_at(fields[FIELD_PARENT], 0),
                                  time_us(fields[FIELD_START_TIME]), name);
    stat->figures = (OsFigures){
        .resident_kib =
            linux_number_at(fields[FIELD_RESIDENT_PAGES], 0) * (sysconf(_SC_PAGESIZE) / 1024),
        .user_us = time_us(fields[FIELD_USER_TIME]),
        .system_us = time_us(fields[FIELD_SYSTEM_TIME]),
        .children_user_us = time_us(fields[FIELD_CHILDREN_USER_TIME]),
        .children_system_us = time_us(fields[FIELD_CHILDREN_SYSTEM_TIME]),
        .program = hash_add(HASH_START, name),
        .is_fork = (linux_number_at(fields[FIELD_FLAGS], 0) & FLAG_FORK_WITHOUT_EXEC) != 0,
        // A first thread that has ended before the others is shown as a zombie too.
        .has_ended =
            slice_is(fields[FIELD_STATE], "Z") && linux_number_at(fields[FIELD_THREADS], 0) <= 1,
    };
    // Both fields read 0 to a user who may not look.
    int64_t status = linux_number_at(fields[FIELD_EXIT_CODE], 0);
    bool may_look = status > 0 || !slice_is(fields[FIELD_WAIT_CHANNEL], "0");
    stat->wait_status = stat->figures.has_ended && may_look ? status : OS_UNKNOWN;
    return stat->figures.resident_kib >= 0;
}

// The id is made as clock_getcpuclockid makes that of the exact clock.
int64_t linux_process_clock_ns(pid_t pid, LinuxClock which)
{
    struct timespec time;
    return clock_gettime((clockid_t)(~(unsigned)pid << 3 | which), &time) == 0
               ? (int64_t)time.tv_sec * 1000000000 + time.tv_nsec
               : OS_UNKNOWN;
}
