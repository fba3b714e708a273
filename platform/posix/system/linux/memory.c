// The memory that Linux can still give, within the limits of our control groups.
#include "platform/posix/system/linux/linux.h"

typedef struct {
    const char *mount;
    const char *limit;
    const char *usage;
    // In memory.stat: the file cache, which counts as usage but is given up before a kill.
    const char *cache[2];
} Hierarchy;

static const Hierarchy VERSION_1 = {"/sys/fs/cgroup/memory",
                                    "memory.limit_in_bytes",
                                    "memory.usage_in_bytes",
                                    {"total_inactive_file ", "total_active_file "}};
static const Hierarchy VERSION_2 = {
    "/sys/fs/cgroup", "memory.max", "memory.current", {"inactive_file ", "active_file "}};

enum {
    FILE_CAPACITY = 8192,
};

static int64_t least_known(int64_t a, int64_t b)
{
    return a == OS_UNKNOWN || (b != OS_UNKNOWN && b < a) ? b : a;
}

// The number after `label` on the first line that starts with it.
static int64_t read_labelled(const char *path, const char *label)
{
    char space[FILE_CAPACITY];
    Slice lines = linux_read(path, space, sizeof space);
    while (lines.size) {
        Slice line = slice_split(&lines, '\n');
        if (slice_accept(&line, label)) {
            return linux_number_at(slice_trim(line), 0);
        }
    }
    return OS_UNKNOWN;
}

static int64_t read_group(const Hierarchy *hierarchy, Slice group, const char *name,
                          const char *label)
{
    Buffer path = {0};
    buffer_append_string(&path, hierarchy->mount);
    buffer_append(&path, group);
    buffer_append_byte(&path, '/');
    buffer_append_string(&path, name);
    int64_t number = read_labelled(buffer_string(&path), label);
    buffer_free(&path);
    return number;
}

static int64_t room_in_group_kib(const Hierarchy *hierarchy, Slice group)
{
    int64_t limit = read_group(hierarchy, group, hierarchy->limit, "");
    if (limit == OS_UNKNOWN) {
        return OS_UNKNOWN;
    }
    int64_t used = read_group(hierarchy, group, hierarchy->usage, "");
    for (size_t i = 0; i < 2; i++) {
        int64_t cache = read_group(hierarchy, group, "memory.stat", hierarchy->cache[i]);
        used -= cache == OS_UNKNOWN ? 0 : cache;
    }
    used = used < 0 ? 0 : used;
    return limit > used ? (limit - used) / 1024 : 0;
}

// Every ancestor's limit binds too. In a container only the last of them may be mounted.
static int64_t room_under_kib(const Hierarchy *hierarchy, Slice group)
{
    int64_t room = room_in_group_kib(hierarchy, group);
    for (size_t end; (end = slice_find_last_byte(group, '/')) != SLICE_NOT_FOUND;) {
        group = slice_take(group, end);
        room = least_known(room, room_in_group_kib(hierarchy, group));
    }
    return room;
}

int64_t os_available_memory_kib(void)
{
    int64_t available = read_labelled("/proc/meminfo", "MemAvailable:");
    char space[FILE_CAPACITY];
    Slice lines = linux_read("/proc/self/cgroup", space, sizeof space);
    while (lines.size) {
        // hierarchy-id:controllers:group
        Slice group = slice_split(&lines, '\n');
        slice_split(&group, ':');
        Slice controllers = slice_split(&group, ':');
        if (controllers.size == 0) {
            available = least_known(available, room_under_kib(&VERSION_2, group));
        } else if (slice_contains(controllers, "memory")) {
            available = least_known(available, room_under_kib(&VERSION_1, group));
        }
    }
    return available;
}
