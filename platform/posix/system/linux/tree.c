// Finding our descendants through /proc.
//
// Many kernels lack /proc/PID/task/TID/children, so descendants are found by their parent's id.
// Only processes that are new since the last sample are looked at, which keeps a sample cheap on a
// busy machine.
#include "platform/posix/system/linux/linux.h"

#include <dirent.h>
#include <unistd.h>

static pid_t parent_of(pid_t pid)
{
    LinuxStat stat;
    return linux_process_stat(pid, &stat) ? stat.parent : 0;
}

// Before the first sample nothing has been seen, but what is below the child's id is older than
// the child, unless ids have wrapped round since.
static pid_t lowest_candidate(const ProcessTree *tree)
{
    if (tree->seen.size) {
        return 0;
    }
    char space[128];
    int64_t newest = linux_number_at(linux_read("/proc/loadavg", space, sizeof space), 4);
    return newest >= tree->child ? tree->child : 0;
}

// Appends each process that is new since the last call, and then its parent.
static void list_new_processes(ProcessTree *tree, Buffer *pairs)
{
    DIR *processes = opendir("/proc");
    if (!processes) {
        return;
    }
    pid_t lowest = lowest_candidate(tree);
    Buffer seen = {0};
    size_t old = 0;
    // The kernel lists ids in rising order.
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)linux_number_at(slice_of(entry->d_name), 0);
        if (pid <= 0) {
            continue;
        }
        pids_append(&seen, pid);
        while (old < pids_count(&tree->seen) && pids_at(&tree->seen, old) < pid) {
            old++;
        }
        if (pid >= lowest && (old == pids_count(&tree->seen) || pids_at(&tree->seen, old) != pid)) {
            pid_t pair[] = {pid, parent_of(pid)};
            buffer_append(pairs, (Slice){(const char *)pair, sizeof pair});
        }
    }
    closedir(processes);
    buffer_free(&tree->seen);
    tree->seen = seen;
}

void system_find_descendants(ProcessTree *tree)
{
    Buffer pairs = {0};
    list_new_processes(tree, &pairs);
    pid_t self = getpid();
    // When ids have wrapped round, a child is listed before its parent.
    for (size_t known = SIZE_MAX; known != tree->members.size;) {
        known = tree->members.size;
        for (size_t i = 0; i < pids_count(&pairs); i += 2) {
            pid_t pid = pids_at(&pairs, i);
            pid_t parent = pids_at(&pairs, i + 1);
            if ((parent == self || pids_contain(&tree->members, parent)) &&
                !pids_contain(&tree->members, pid)) {
                pids_append(&tree->members, pid);
            }
        }
    }
    buffer_free(&pairs);
}
