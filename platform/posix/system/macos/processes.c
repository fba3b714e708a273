// Other processes and the machine's processors, from libproc and sysctl.
#include "base/hash.h"
#include "platform/process_lists.h"

#include <libproc.h>
#include <mach/mach.h>
#include <sys/resource.h>
#include <sys/sysctl.h>
#include <unistd.h>

// Only this user's, since the others' cannot be read.
void os_listing_read(OsListing *listing, OsProcessIds *ids)
{
    (void)listing;
    // The size that is asked for has room for processes that start meanwhile.
    int size = proc_listpids(PROC_UID_ONLY, geteuid(), NULL, 0);
    Buffer found = {0};
    if (size > 0 && buffer_reserve(&found, (size_t)size)) {
        size = proc_listpids(PROC_UID_ONLY, geteuid(), found.data, size);
        const pid_t *pids = (const pid_t *)(const void *)found.data;
        for (int i = 0; i < size / (int)sizeof *pids; i++) {
            if (pids[i] > 0) {
                process_ids_append(ids, (uint64_t)pids[i]);
            }
        }
    }
    buffer_free(&found);
}

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    struct proc_bsdinfo info;
    if (proc_pidinfo((int)id, PROC_PIDTBSDINFO, 0, &info, sizeof info) != (int)sizeof info) {
        return false;
    }
    int64_t start_us = (int64_t)(info.pbi_start_tvsec * 1000000 + info.pbi_start_tvusec);
    Slice name = {info.pbi_comm, strnlen(info.pbi_comm, sizeof info.pbi_comm)};
    *origin = process_origin(id, info.pbi_ppid, start_us, name);
    return true;
}

const char *os_process_program(Arena *arena, int64_t id)
{
    char path[PROC_PIDPATHINFO_MAXSIZE];
    return proc_pidpath((int)id, path, sizeof path) > 0 ? arena_string(arena, slice_of(path))
                                                        : NULL;
}

// The kernel counts ticks of the hardware's timer. mach_timebase_info would give their length, but
// not to a program that runs under Rosetta.
static double microseconds_per_tick(void)
{
    int64_t frequency = 0;
    size_t size = sizeof frequency;
    bool known = sysctlbyname("hw.tbfrequency", &frequency, &size, NULL, 0) == 0 && frequency > 0;
    return known ? 1e6 / (double)frequency : 1e-3;
}

static bool is_fork(uint64_t id)
{
    struct proc_bsdshortinfo info;
    return proc_pidinfo((int)id, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info) == sizeof info &&
           !(info.pbsi_flags & PROC_FLAG_EXEC);
}

bool os_process_figures(uint64_t id, OsFigures *figures)
{
    struct rusage_info_v2 used;
    if (proc_pid_rusage((int)id, RUSAGE_INFO_V2, (rusage_info_t *)&used) != 0) {
        return false;
    }
    double tick_us = microseconds_per_tick();
    *figures = (OsFigures){
        .resident_kib = (int64_t)(used.ri_resident_size / 1024),
        .user_us = (int64_t)((double)used.ri_user_time * tick_us),
        .system_us = (int64_t)((double)used.ri_system_time * tick_us),
        .children_user_us = (int64_t)((double)used.ri_child_user_time * tick_us),
        .children_system_us = (int64_t)((double)used.ri_child_system_time * tick_us),
        .program = hash_add(HASH_START, (Slice){(const char *)used.ri_uuid, sizeof used.ri_uuid}),
        .is_fork = is_fork(id),
        .has_ended = used.ri_proc_exit_abstime != 0,
    };
    return true;
}

// The kernel keeps only the peak of the footprint, which is another measure.
int64_t os_process_peak_kib(uint64_t id)
{
    (void)id;
    return OS_UNKNOWN;
}

// KERN_PROCARGS2 gives the number of arguments, the path given to exec, NULs to align what follows,
// the arguments, and the environment.
static void split_arguments(Arena *arena, Slice block, OsProcessCommand *command)
{
    int count;
    memcpy(&count, block.data, sizeof count);
    block = slice_skip(block, sizeof count);
    slice_split(&block, '\0');
    while (block.size && !block.data[0]) {
        block = slice_skip(block, 1);
    }
    command->arguments = process_strings_take(arena, &block, (size_t)count);
    command->environment = process_strings_take(arena, &block, SIZE_MAX);
}

bool os_process_command(Arena *arena, uint64_t id, OsProcessCommand *command)
{
    *command = (OsProcessCommand){.file = os_process_program(arena, (int64_t)id)};
    int name[] = {CTL_KERN, KERN_PROCARGS2, (int)id};
    size_t size = (size_t)sysconf(_SC_ARG_MAX);
    Buffer block = {0};
    if (buffer_reserve(&block, size) && sysctl(name, 3, block.data, &size, NULL, 0) == 0 &&
        size > sizeof(int)) {
        split_arguments(arena, (Slice){block.data, size}, command);
    }
    buffer_free(&block);
    struct proc_vnodepathinfo folders;
    if (proc_pidinfo((int)id, PROC_PIDVNODEPATHINFO, 0, &folders, sizeof folders) ==
        (int)sizeof folders) {
        command->folder = arena_string(arena, slice_of(folders.pvi_cdir.vip_path));
    }
    return command->arguments.count > 0;
}

int64_t os_processor_count(void)
{
    return figure_max(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

int64_t os_machine_cpu_us(void)
{
    host_cpu_load_info_data_t load;
    mach_msg_type_number_t count = HOST_CPU_LOAD_INFO_COUNT;
    if (host_statistics(mach_host_self(), HOST_CPU_LOAD_INFO, (host_info_t)&load, &count) !=
        KERN_SUCCESS) {
        return OS_UNKNOWN;
    }
    int64_t ticks = (int64_t)load.cpu_ticks[CPU_STATE_USER] + load.cpu_ticks[CPU_STATE_NICE] +
                    load.cpu_ticks[CPU_STATE_SYSTEM];
    return ticks * (1000000 / sysconf(_SC_CLK_TCK));
}
