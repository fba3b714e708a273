// What the machine has free, and the limits of our control groups, in version 2 or 1.
#include "platform/posix/system/linux/limits.h"

#include "platform/posix/system/linux/linux.h"

enum {
    FILE_CAPACITY = 16384,
};

static Slice read_in(Slice folder, const char *name, char space[FILE_CAPACITY])
{
    char path_space[256];
    Buffer path = BUFFER_IN(path_space);
    buffer_append(&path, folder);
    buffer_append_byte(&path, '/');
    buffer_append_string(&path, name);
    Slice text = linux_read(buffer_string(&path), space, FILE_CAPACITY);
    buffer_free(&path);
    return text;
}

// The number at `index` among the words that follow `label`, on the first line that starts with it.
static int64_t read_number(Slice folder, const char *name, const char *label, size_t index)
{
    char space[FILE_CAPACITY];
    for (Slice lines = read_in(folder, name, space); lines.size;) {
        Slice line = slice_split(&lines, '\n');
        if (slice_accept(&line, label)) {
            return linux_number_at(line, index);
        }
    }
    return OS_UNKNOWN;
}

// ---- One group ----

// Above memory.high a group is not killed, but it is slowed to a crawl.
static int64_t room_in_group_kib(Slice group, bool is_version_2)
{
    int64_t limit = is_version_2 ? figure_min(read_number(group, "memory.max", "", 0),
                                              read_number(group, "memory.high", "", 0))
                                 : read_number(group, "memory.limit_in_bytes", "", 0);
    if (limit == OS_UNKNOWN) {
        return OS_UNKNOWN;
    }
    int64_t used =
        read_number(group, is_version_2 ? "memory.current" : "memory.usage_in_bytes", "", 0);
    // The file cache counts as usage, but is given up before a kill.
    static const char *const CACHE[2][2] = {{"total_inactive_file ", "total_active_file "},
                                            {"inactive_file ", "active_file "}};
    for (size_t i = 0; i < 2; i++) {
        used -= figure_max(read_number(group, "memory.stat", CACHE[is_version_2][i], 0), 0);
    }
    return figure_max(limit - figure_max(used, 0), 0) / 1024;
}

static int64_t processors_of_group(Slice group, bool is_version_2)
{
    int64_t quota = read_number(group, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", "", 0);
    if (quota <= 0) {
        return OS_UNKNOWN;
    }
    int64_t period = is_version_2 ? read_number(group, "cpu.max", "", 1)
                                  : read_number(group, "cpu.cfs_period_us", "", 0);
    return period > 0 ? (quota + period - 1) / period : OS_UNKNOWN;
}

static int64_t process_room_in_group(Slice group, bool is_version_2)
{
    (void)is_version_2;
    int64_t limit = read_number(group, "pids.max", "", 0);
    return limit == OS_UNKNOWN ? OS_UNKNOWN
                               : figure_max(limit - read_number(group, "pids.current", "", 0), 0);
}

// ---- All our groups ----

typedef int64_t GroupLimit(Slice group, bool is_version_2);

// Appends `group` to the mount point in `path`. A container may have one of the group's ancestors
// mounted as the top, and then the start of the name is left out.
static void find_group(Buffer *path, Slice group)
{
    size_t mount_size = path->size;
    while (slice_accept(&group, "/") && group.size) {
        buffer_append_byte(path, '/');
        buffer_append(path, group);
        if (access(buffer_string(path), F_OK) == 0) {
            return;
        }
        path->size = mount_size;
        group = slice_skip(group, slice_find_byte(group, '/'));
    }
}

// Every ancestor's limit binds too. `controller` is NULL for version 2.
static int64_t least_above(const char *root, const char *controller, Slice group, GroupLimit *limit)
{
    char space[256];
    Buffer path = BUFFER_IN(space);
    buffer_append_string(&path, root);
    buffer_append_string(&path, controller ? "/sys/fs/cgroup/" : "/sys/fs/cgroup");
    buffer_append_string(&path, controller);
    size_t mount_size = path.size;
    find_group(&path, group);
    int64_t least = OS_UNKNOWN;
    for (Slice folder = buffer_slice(&path); !path.failed && folder.size >= mount_size;) {
        least = figure_min(least, limit(folder, !controller));
        folder = slice_take(folder, slice_find_last_byte(folder, '/'));
    }
    buffer_free(&path);
    return least;
}

static int64_t least_of_groups(const char *root, const char *controller, GroupLimit *limit)
{
    int64_t least = OS_UNKNOWN;
    char space[FILE_CAPACITY];
    for (Slice lines = read_in(slice_of(root), "proc/self/cgroup", space); lines.size;) {
        // hierarchy-id:controllers:group
        Slice group = slice_split(&lines, '\n');
        slice_split(&group, ':');
        Slice controllers = slice_split(&group, ':');
        if (!controllers.size) {
            least = figure_min(least, least_above(root, NULL, group, limit));
        }
        while (controllers.size) {
            if (slice_is(slice_split(&controllers, ','), controller)) {
                least = figure_min(least, least_above(root, controller, group, limit));
            }
        }
    }
    return least;
}

// ZFS's cache shrinks on demand, down to c_min, but MemAvailable counts all of it as used.
static int64_t spare_zfs_cache_kib(Slice root)
{
    static const char STATISTICS[] = "proc/spl/kstat/zfs/arcstats"; // Name, type and value.
    int64_t size = read_number(root, STATISTICS, "size ", 1);
    return size > 0 ? figure_max(size - read_number(root, STATISTICS, "c_min ", 1), 0) / 1024 : 0;
}

int64_t linux_available_memory_kib(const char *root)
{
    int64_t available_kib = read_number(slice_of(root), "proc/meminfo", "MemAvailable:", 0);
    if (available_kib != OS_UNKNOWN) {
        available_kib += spare_zfs_cache_kib(slice_of(root));
    }
    return figure_min(available_kib, least_of_groups(root, "memory", room_in_group_kib));
}

int64_t linux_processor_quota(const char *root)
{
    return least_of_groups(root, "cpu", processors_of_group);
}

int64_t os_available_memory_kib(void)
{
    return linux_available_memory_kib("");
}

int64_t os_container_process_room(void)
{
    return least_of_groups("", "pids", process_room_in_group);
}
