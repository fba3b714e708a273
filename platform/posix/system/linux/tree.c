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

typedef struct {
    pid_t pid;
    pid_t parent;
} Newcomer;

typedef ARRAY(Newcomer) Newcomers;

// Before the first sample nothing has been seen, but what is below the child's id is older than
// the child, unless ids have wrapped round since.
static pid_t lowest_candidate(const Descendants *tree)
{
    if (tree->seen.count) {
        return 0;
    }
    char space[128];
    int64_t newest = linux_number_at(linux_read("/proc/loadavg", space, sizeof space), 4);
    return newest >= tree->child ? tree->child : 0;
}

// Appends each process that is new since the last call.
static void list_new_processes(Descendants *tree, Newcomers *newcomers)
{
    DIR *processes = opendir("/proc");
    if (!processes) {
        return;
    }
    pid_t lowest = lowest_candidate(tree);
    Pids seen = {0};
    size_t old = 0;
    // The kernel lists ids in rising order.
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)linux_number_at(slice_of(entry->d_name), 0);
        if (pid <= 0) {
            continue;
        }
        pids_append(&seen, pid);
        while (old < tree->seen.count && tree->seen.items[old] < pid) {
            old++;
        }
        if (pid >= lowest && (old == tree->seen.count || tree->seen.items[old] != pid)) {
            (void)ARRAY_TRY_PUSH(newcomers, (Newcomer){pid, parent_of(pid)});
        }
    }
    closedir(processes);
    ARRAY_FREE(&tree->seen);
    tree->seen = seen;
}

void system_find_descendants(Descendants *tree)
{
    Newcomers newcomers = {0};
    list_new_processes(tree, &newcomers);
    pid_t self = getpid();
    // When ids have wrapped round, a child is listed before its parent.
    for (size_t known = SIZE_MAX; known != tree->members.count;) {
        known = tree->members.count;
        for (size_t i = 0; i < newcomers.count; i++) {
            pid_t pid = newcomers.items[i].pid;
            pid_t parent = newcomers.items[i].parent;
            if ((parent == self || pids_contain(&tree->members, parent)) &&
                !pids_contain(&tree->members, pid)) {
                pids_append(&tree->members, pid);
            }
        }
    }
    ARRAY_FREE(&newcomers);
}
