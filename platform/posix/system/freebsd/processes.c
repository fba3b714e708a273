// Other processes and the machine's processors, from sysctl.
#include "base/hash.h"
#include "platform/posix/system.h"

#include <sys/param.h>

#include <sys/cpuset.h>
#include <sys/proc.h>
#include <sys/sysctl.h>
#include <sys/user.h>

// Replaces the contents of `answer`, which is left empty if the system refuses.
static bool ask(int question, int subject, Buffer *answer)
{
    int name[] = {CTL_KERN, KERN_PROC, question, subject};
    size_t size = 0;
    buffer_clear(answer);
    if (sysctl(name, 4, NULL, &size, NULL, 0) == 0) {
        size += size / 4 + 1; // For what is added between the two calls.
        if (buffer_reserve(answer, size) && sysctl(name, 4, answer->data, &size, NULL, 0) == 0) {
            answer->size = size;
            return true;
        }
    }
    return false;
}

// Only this user's, since the others' cannot be read.
void os_listing_read(OsListing *listing, OsProcessIds *ids)
{
    (void)listing;
    Buffer answer = {0};
    ask(KERN_PROC_UID, (int)geteuid(), &answer);
    const struct kinfo_proc *processes = (const struct kinfo_proc *)(const void *)answer.data;
    for (size_t i = 0; i < answer.size / sizeof *processes; i++) {
        process_ids_append(ids, (uint64_t)processes[i].ki_pid);
    }
    buffer_free(&answer);
}

// For an answer of bounded size, which takes only one call.
static bool ask_into(int question, int64_t id, void *answer, size_t size)
{
    int name[] = {CTL_KERN, KERN_PROC, question, (int)id};
    return sysctl(name, 4, answer, &size, NULL, 0) == 0 && size > 0;
}

const char *os_process_program(Arena *arena, int64_t id)
{
    char path[PATH_MAX];
    bool found = ask_into(KERN_PROC_PATHNAME, id, path, sizeof path);
    return found ? arena_string(arena, slice_of(path)) : NULL;
}

static bool ask_about(int64_t id, struct kinfo_proc *info)
{
    return ask_into(KERN_PROC_PID, id, info, sizeof *info) && info->ki_structsize == sizeof *info;
}

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    struct kinfo_proc info;
    if (!ask_about(id, &info)) {
        return false;
    }
    *origin = process_origin(id, info.ki_ppid, timeval_us(info.ki_start), slice_of(info.ki_comm));
    return true;
}

bool os_process_figures(uint64_t id, OsFigures *figures)
{
    struct kinfo_proc info;
    if (!ask_about((int64_t)id, &info)) {
        return false;
    }
    *figures = (OsFigures){
        .resident_kib = (int64_t)info.ki_rssize * (getpagesize() / 1024),
        .user_us = timeval_us(info.ki_rusage.ru_utime),
        .system_us = timeval_us(info.ki_rusage.ru_stime),
        .children_user_us = timeval_us(info.ki_rusage_ch.ru_utime),
        .children_system_us = timeval_us(info.ki_rusage_ch.ru_stime),
        .program = hash_add(HASH_START, slice_of(info.ki_comm)),
        .is_fork = !(info.ki_flag & P_EXEC),
        .has_ended = info.ki_stat == SZOMB,
    };
    return true;
}

// The kernel's own peak is sampled too, and is not reset by exec.
int64_t os_process_peak_kib(uint64_t id)
{
    (void)id;
    return OS_UNKNOWN;
}

static bool ask_strings(Arena *arena, int question, uint64_t id, Buffer *answer, Words *strings)
{
    bool answered = ask(question, (int)id, answer);
    Slice block = buffer_slice(answer);
    *strings = process_strings_take(arena, &block, SIZE_MAX);
    return answered;
}

bool os_process_command(Arena *arena, uint64_t id, OsProcessCommand *command)
{
    Buffer answer = {0};
    ask_strings(arena, KERN_PROC_ARGS, id, &answer, &command->arguments);
    // Unless security.bsd.unprivileged_proc_debug is set, no other process's can be read. The one
    // that it inherited from us is then the likeliest.
    if (!ask_strings(arena, KERN_PROC_ENV, id, &answer, &command->environment)) {
        words_append_all(arena, &command->environment, os_environment(arena));
    }
    command->file = os_process_program(arena, (int64_t)id);
    // A kinfo_file, cut short after its path.
    ask(KERN_PROC_CWD, (int)id, &answer);
    Slice path = slice_skip(buffer_slice(&answer), offsetof(struct kinfo_file, kf_path));
    path = slice_split(&path, '\0');
    command->folder = path.size ? arena_string(arena, path) : NULL;
    buffer_free(&answer);
    return command->arguments.count > 0;
}

int64_t os_processor_count(void)
{
    cpuset_t allowed;
    bool known =
        cpuset_getaffinity(CPU_LEVEL_WHICH, CPU_WHICH_PID, -1, sizeof allowed, &allowed) == 0;
    return figure_max(known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN), 1);
}

int64_t os_machine_cpu_us(void)
{
    long ticks[CPUSTATES];
    struct clockinfo clock;
    size_t ticks_size = sizeof ticks;
    size_t clock_size = sizeof clock;
    if (sysctlbyname("kern.cp_time", ticks, &ticks_size, NULL, 0) != 0 ||
        sysctlbyname("kern.clockrate", &clock, &clock_size, NULL, 0) != 0) {
        return OS_UNKNOWN;
    }
    int64_t busy = (int64_t)ticks[CP_USER] + ticks[CP_NICE] + ticks[CP_SYS] + ticks[CP_INTR];
    return busy * 1000000 / (clock.stathz ? clock.stathz : clock.hz);
}
