// A process's origin, from /proc/PID/stat.
#include "platform/origin.h"
#include "platform/posix/system/linux/linux.h"

#include <time.h>
#include <unistd.h>

enum {
    // Counted from the parenthesis that ends the name, which is field 2 in proc(5).
    PARENT_WORD = 2,
    START_WORD = 20,
};

static int64_t boot_time_us(void)
{
    struct timespec up;
    clock_gettime(CLOCK_BOOTTIME, &up);
    return os_utc_us() - ((int64_t)up.tv_sec * 1000000 + up.tv_nsec / 1000);
}

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    char path_space[48];
    Buffer path = BUFFER_IN(path_space);
    char space[512];
    Slice status = linux_read(linux_process_file(&path, (pid_t)id, "stat"), space, sizeof space);
    buffer_free(&path);
    size_t name_end = slice_find_last_byte(status, ')');
    Slice words = slice_skip(status, name_end);
    int64_t start_ticks = linux_number_at(words, START_WORD);
    if (start_ticks == OS_UNKNOWN) {
        return false;
    }
    origin->id = id;
    origin->parent = linux_number_at(words, PARENT_WORD);
    origin->start_us = boot_time_us() + start_ticks * 1000000 / sysconf(_SC_CLK_TCK);
    Slice name = slice_take(status, name_end);
    slice_split(&name, '(');
    os_origin_set_name(origin, name);
    return true;
}
