// Other processes and the machine's processors, from /proc.
#include "platform/posix/system/linux/limits.h"
#include "platform/posix/system/linux/linux.h"

#include <dirent.h>
#include <sched.h>

enum {
    READ_SIZE = 4096,
};

void os_listing_read(OsListing *listing, OsProcessIds *ids)
{
    (void)listing;
    DIR *processes = opendir("/proc");
    if (!processes) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(processes));) {
        int64_t id;
        if (slice_to_integer(slice_of(entry->d_name), &id)) {
            process_ids_append(ids, (uint64_t)id);
        }
    }
    closedir(processes);
}

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    LinuxStat stat;
    if (!linux_process_stat((pid_t)id, &stat)) {
        return false;
    }
    *origin = stat.origin;
    origin->start_us += os_utc_us() - clock_read_us(CLOCK_BOOTTIME);
    return true;
}

bool os_process_figures(uint64_t id, OsFigures *figures)
{
    LinuxStat stat = {0};
    bool exists = linux_process_stat((pid_t)id, &stat);
    *figures = stat.figures;
    return exists;
}

int64_t os_process_peak_kib(uint64_t id)
{
    return linux_process_number((pid_t)id, "status", "\nVmHWM:");
}

// Before Linux 5.3 the files that it maps, such as libraries, are divided too.
int64_t os_process_shared_kib(uint64_t id)
{
    char space[READ_SIZE];
    Slice sums = linux_process_read((pid_t)id, "smaps_rollup", space, sizeof space);
    bool is_itemised = slice_contains(sums, "\nPss_Anon:");
    Slice whole = linux_labelled(sums, is_itemised ? "\nAnonymous:" : "\nRss:");
    Slice part = linux_labelled(sums, is_itemised ? "\nPss_Anon:" : "\nPss:");
    return part.size ? linux_number_at(whole, 0) - linux_number_at(part, 0) : OS_UNKNOWN;
}

// A clock that counts whole ticks, as gVisor's does, misses a process that runs briefly.
int64_t os_process_activity(uint64_t id)
{
    int64_t time_ns = linux_process_clock_ns((pid_t)id, LINUX_CLOCK_EXACT_TOTAL);
    return time_ns % 1000000 ? time_ns : OS_UNKNOWN;
}

static Words read_strings(Arena *arena, const char *path)
{
    Buffer text = {0};
    OsFile file;
    if (!os_open(path, OS_OPEN_READ, &file)) {
        size_t size;
        while (buffer_reserve(&text, READ_SIZE) &&
               !os_read(file, text.data + text.size, text.capacity - text.size - 1, &size) &&
               size) {
            text.size += size;
        }
        os_close(file);
    }
    Slice block = buffer_slice(&text);
    Words words = process_strings_take(arena, &block, SIZE_MAX);
    buffer_free(&text);
    return words;
}

bool os_process_command(Arena *arena, uint64_t id, OsProcessCommand *command)
{
    Buffer path = {0};
    pid_t pid = (pid_t)id;
    command->arguments = read_strings(arena, linux_process_file(&path, pid, "cmdline"));
    command->environment = read_strings(arena, linux_process_file(&path, pid, "environ"));
    command->file = os_process_program(arena, pid);
    command->folder = os_link_target(arena, linux_process_file(&path, pid, "cwd"));
    buffer_free(&path);
    return command->arguments.count > 0;
}

int64_t os_processor_count(void)
{
    cpu_set_t allowed;
    int64_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : sysconf(_SC_NPROCESSORS_ONLN);
    return figure_max(figure_min(count, linux_processor_quota("")), 1);
}

int64_t os_machine_cpu_us(void)
{
    // cpu  user nice system idle iowait irq softirq ...
    char space[256];
    Slice words = linux_read("/proc/stat", space, sizeof space);
    if (!slice_accept(&words, "cpu ")) {
        return OS_UNKNOWN;
    }
    return linux_ticks_us(linux_number_at(words, 0) + linux_number_at(words, 1) +
                          linux_number_at(words, 2) + linux_number_at(words, 5) +
                          linux_number_at(words, 6));
}
