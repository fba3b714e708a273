// FreeBSD's ways with processes and memory.
#include "platform/posix/system.h"

#include <sys/procctl.h>
#include <sys/sysctl.h>

enum {
    MAX_DESCENDANTS = 512, // Any more go uncounted.
};

const char *os_own_program(Arena *arena)
{
    return os_process_program(arena, getpid());
}

static int64_t count_pages(const char *name)
{
    unsigned pages = 0;
    size_t size = sizeof pages;
    return sysctlbyname(name, &pages, &size, NULL, 0) == 0 ? pages : 0;
}

static int64_t count_kib(const char *name)
{
    uint64_t bytes = 0;
    size_t size = sizeof bytes;
    return sysctlbyname(name, &bytes, &size, NULL, 0) == 0 ? (int64_t)(bytes / 1024) : 0;
}

int64_t os_available_memory_kib(void)
{
    int64_t pages =
        count_pages("vm.stats.vm.v_free_count") + count_pages("vm.stats.vm.v_inactive_count");
    // ZFS's cache counts as wired, but shrinks on demand.
    int64_t spare_kib =
        count_kib("kstat.zfs.misc.arcstats.size") - count_kib("kstat.zfs.misc.arcstats.c_min");
    return pages ? pages * (getpagesize() / 1024) + figure_max(spare_kib, 0) : OS_UNKNOWN;
}

void system_die_with_parent(void)
{
    int signal = SIGKILL;
    procctl(P_PID, 0, PROC_PDEATHSIG_CTL, &signal);
}

bool system_adopt_orphans(void)
{
    return procctl(P_PID, getpid(), PROC_REAP_ACQUIRE, NULL) == 0;
}

// Having adopted orphans, we may ask the kernel for all our descendants.
void system_find_descendants(Descendants *tree)
{
    struct procctl_reaper_pidinfo found[MAX_DESCENDANTS] = {0};
    struct procctl_reaper_pids request = {.rp_count = MAX_DESCENDANTS, .rp_pids = found};
    procctl(P_PID, getpid(), PROC_REAP_GETPIDS, &request);
    for (size_t i = 0; i < MAX_DESCENDANTS && (found[i].pi_flags & REAPER_PIDINFO_VALID); i++) {
        process_ids_add(&tree->members, (uint64_t)found[i].pi_pid);
    }
}
