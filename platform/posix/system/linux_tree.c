// Sampling the memory of our descendants through /proc.
//
// Many kernels lack /proc/PID/task/TID/children, so descendants are found by their parent's id.
// Only processes that are new since the last sample are looked at, which keeps a sample cheap on a
// busy machine.
#include "platform/posix/system/linux.h"

#include <dirent.h>
#include <unistd.h>

static pid_t parent_of(pid_t pid, Buffer *path)
{
    // pid (name) state parent ..., where the name may hold anything.
    char space[128];
    Slice status = linux_read(linux_process_file(path, pid, "stat"), space, sizeof space);
    return (pid_t)linux_number_at(slice_skip(status, slice_find_last_byte(status, ')')), 2);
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

static bool add_new_members(ProcessTree *tree, Buffer *path)
{
    DIR *processes = opendir("/proc");
    if (!processes) {
        return false;
    }
    pid_t self = getpid();
    pid_t lowest = lowest_candidate(tree);
    Buffer seen = {0};
    size_t old = 0;
    // The kernel lists ids in rising order, so a parent comes before its children.
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)linux_number_at(slice_of(entry->d_name), 0);
        if (pid <= 0) {
            continue;
        }
        pids_append(&seen, pid);
        while (old < pids_count(&tree->seen) && pids_at(&tree->seen, old) < pid) {
            old++;
        }
        if (pid < lowest || (old < pids_count(&tree->seen) && pids_at(&tree->seen, old) == pid)) {
            continue;
        }
        pid_t parent = parent_of(pid, path);
        if (parent == self || pids_contain(&tree->members, parent)) {
            pids_append(&tree->members, pid);
        }
    }
    closedir(processes);
    buffer_free(&tree->seen);
    tree->seen = seen;
    return true;
}

int64_t system_tree_kib(ProcessTree *tree)
{
    Buffer path = {0};
    if (!add_new_members(tree, &path)) {
        return OS_UNKNOWN;
    }
    Buffer living = {0};
    int64_t pages = 0;
    for (size_t i = 0; i < pids_count(&tree->members); i++) {
        pid_t pid = pids_at(&tree->members, i);
        char space[128];
        Slice sizes = linux_read(linux_process_file(&path, pid, "statm"), space, sizeof space);
        int64_t resident = linux_number_at(sizes, 1);
        if (resident != OS_UNKNOWN) {
            pages += resident;
            pids_append(&living, pid);
        }
    }
    buffer_free(&path);
    buffer_free(&tree->members);
    tree->members = living;
    return pages ? pages * (sysconf(_SC_PAGESIZE) / 1024) : OS_UNKNOWN;
}
