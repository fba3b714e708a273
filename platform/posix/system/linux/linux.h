// Reading the kernel's small text files under /proc and /sys.
#ifndef PLATFORM_POSIX_SYSTEM_LINUX_LINUX_H
#define PLATFORM_POSIX_SYSTEM_LINUX_LINUX_H

#include "platform/posix/system.h"

// As much of the file as fits in `space`; empty if it cannot be read.
Slice linux_read(const char *path, char *space, size_t capacity);

// The word at `index` among words separated by spaces, as a number; or OS_UNKNOWN.
int64_t linux_number_at(Slice words, size_t index);

// ---- process_files.c ----

enum {
    LINUX_STATUS_SIZE = 8192, // About 1,500 bytes, and the list of the user's groups.
};

// Replaces the contents of `path` with /proc/PID/NAME, and returns that.
const char *linux_process_file(Buffer *path, pid_t pid, const char *name);

// The text of that file, or as much as fits; empty if the process is gone.
Slice linux_process_read(pid_t pid, const char *name, char *space, size_t capacity);

// The rest of the line after a label such as "\nPPid:".
Slice linux_labelled(Slice lines, const char *label);

// The number after such a label in /proc/PID/NAME, or OS_UNKNOWN.
int64_t linux_process_number(pid_t pid, const char *name, const char *label);

// From the unit of the times in /proc. An unknown time gives 0.
int64_t linux_ticks_us(int64_t ticks);

typedef struct {
    OsOrigin origin; // Its start counts from the machine's.
    OsFigures figures;
    int64_t wait_status; // Once it has ended, if we may know; else OS_UNKNOWN.
} LinuxStat;

// Reads /proc/PID/stat. False if the process is gone.
bool linux_process_stat(pid_t pid, LinuxStat *stat);

// The first two advance only on the scheduler's ticks.
typedef enum {
    LINUX_CLOCK_TICKED_TOTAL,
    LINUX_CLOCK_TICKED_USER,
    LINUX_CLOCK_EXACT_TOTAL,
} LinuxClock;

// The CPU time of a process with all its threads, or OS_UNKNOWN.
int64_t linux_process_clock_ns(pid_t pid, LinuxClock which);

#endif
