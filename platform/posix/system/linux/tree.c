// Finding our descendants through /proc.
//
// Many kernels lack /proc/PID/task/TID/children, so descendants are found by their parent's id.
// Only processes that are new since the last sample are looked at, which keeps a sample cheap on a
// busy machine.
#include "platform/posix/system/linux/linux.h"

typedef ARRAY(OsOrigin) Origins;

// Before the first sample nothing has been seen, but what is below the child's id is older than
// the child, unless ids have wrapped round since.
static uint64_t lowest_candidate(const Descendants *tree)
{
    if (tree->seen.count) {
        return 0;
    }
    char space[128];
    int64_t newest = linux_number_at(linux_read("/proc/loadavg", space, sizeof space), 4);
    return newest >= tree->child ? (uint64_t)tree->child : 0;
}

// The processes that are new since the last call.
static Origins list_newcomers(Descendants *tree)
{
    OsProcessIds listed = {0};
    os_listing_read(NULL, &listed);
    uint64_t lowest = lowest_candidate(tree);
    const OsProcessIds *seen = &tree->seen;
    Origins newcomers = {0};
    // The kernel lists ids in rising order.
    for (size_t i = 0, old = 0; i < listed.count; i++) {
        uint64_t id = listed.items[i];
        while (old < seen->count && seen->items[old] < id) {
            old++;
        }
        LinuxStat stat;
        if (id >= lowest && (old == seen->count || seen->items[old] != id) &&
            linux_process_stat((pid_t)id, &stat)) {
            (void)ARRAY_TRY_PUSH(&newcomers, stat.origin);
        }
    }
    ARRAY_FREE(&tree->seen);
    tree->seen = listed;
    return newcomers;
}

void system_find_descendants(Descendants *tree)
{
    Origins newcomers = list_newcomers(tree);
    pid_t self = getpid();
    // When ids have wrapped round, a child is listed before its parent.
    for (size_t known = SIZE_MAX; known != tree->members.count;) {
        known = tree->members.count;
        for (size_t i = 0; i < newcomers.count; i++) {
            int64_t parent = newcomers.items[i].parent;
            if (parent == self || process_ids_contain(&tree->members, (uint64_t)parent)) {
                process_ids_add(&tree->members, (uint64_t)newcomers.items[i].id);
            }
        }
    }
    ARRAY_FREE(&newcomers);
}
