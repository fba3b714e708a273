// Other processes and the machine's processors, from /proc.
#include "base/hash.h"
#include "platform/posix/system/linux/limits.h"
#include "platform/posix/system/linux/linux.h"
#include "platform/process_lists.h"

#include <dirent.h>
#include <sched.h>
#include <unistd.h>

enum {
    // In /proc/PID/stat, counted from the parenthesis that ends field 2 of proc(5).
    USER_WORD = 12,
    SYSTEM_WORD = 13,
    CHILDREN_USER_WORD = 14,
    CHILDREN_SYSTEM_WORD = 15,
    THREADS_WORD = 18,
    RESIDENT_WORD = 22,
    READ_SIZE = 4096,
};

void os_listing_read(OsListing *listing, Buffer *ids)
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

static Slice read_start(uint64_t id, const char *name, char *space, size_t capacity)
{
    char path_space[48];
    Buffer path = BUFFER_IN(path_space);
    Slice text = linux_read(linux_process_file(&path, (pid_t)id, name), space, capacity);
    buffer_free(&path);
    return text;
}

static int64_t ticks_at_us(Slice words, size_t index)
{
    return figure_max(linux_number_at(words, index), 0) * (1000000 / sysconf(_SC_CLK_TCK));
}

bool os_process_figures(uint64_t id, OsFigures *figures)
{
    char space[512];
    Slice status = read_start(id, "stat", space, sizeof space);
    size_t name_end = slice_find_last_byte(status, ')');
    Slice words = slice_skip(status, name_end);
    int64_t pages = linux_number_at(words, RESIDENT_WORD);
    // A first thread that has ended before the others is shown as a zombie too.
    bool is_zombie = slice_starts_with(words, ") Z") && linux_number_at(words, THREADS_WORD) <= 1;
    *figures = (OsFigures){
        .resident_kib = pages * (sysconf(_SC_PAGESIZE) / 1024),
        .user_us = ticks_at_us(words, USER_WORD),
        .system_us = ticks_at_us(words, SYSTEM_WORD),
        .children_user_us = ticks_at_us(words, CHILDREN_USER_WORD),
        .children_system_us = ticks_at_us(words, CHILDREN_SYSTEM_WORD),
        .program = hash_add(HASH_START, slice_take(status, name_end)),
        .has_ended = is_zombie,
    };
    return pages != OS_UNKNOWN;
}

int64_t os_process_peak_kib(uint64_t id)
{
    char space[READ_SIZE];
    Slice status = read_start(id, "status", space, sizeof space);
    Slice line = slice_skip(status, slice_find(status, "\nVmHWM:"));
    slice_split(&line, ':');
    return linux_number_at(slice_trim(line), 0);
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
    command->file = os_link_target(arena, linux_process_file(&path, pid, "exe"));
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
    int64_t quota = linux_processor_quota("");
    return figure_max(quota != OS_UNKNOWN && quota < count ? quota : count, 1);
}

int64_t os_machine_cpu_us(void)
{
    // cpu  user nice system idle iowait irq softirq ...
    char space[256];
    Slice words = linux_read("/proc/stat", space, sizeof space);
    if (!slice_accept(&words, "cpu ")) {
        return OS_UNKNOWN;
    }
    words = slice_trim(words);
    return ticks_at_us(words, 0) + ticks_at_us(words, 1) + ticks_at_us(words, 2) +
           ticks_at_us(words, 5) + ticks_at_us(words, 6);
}
