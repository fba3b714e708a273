// Whether the system's limits leave room for a watcher beside a build.
#include "platform/posix/system.h"

#include "platform/processes.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    // Twice what the watcher has open at once, and more than the wrapper adds to a compiler's.
    DESCRIPTORS = 24,
    // The watcher is three processes, and each compile gets two more.
    PROCESSES = 64,
    PROCESSES_PER_CORE = 4,
    MEMORY_BYTES = 12 << 20,
};

static bool has_descriptors(void)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &limit);
    int unused = 0;
    for (int i = 0; (rlim_t)i < limit.rlim_cur && unused < DESCRIPTORS; i++) {
        unused += fcntl(i, F_GETFD) < 0;
    }
    return unused == DESCRIPTORS;
}

// The limit counts all the user's processes, and does not bind root. Only a trial tells.
static bool can_fork_under(struct rlimit lowered, const struct rlimit *limit)
{
    if (setrlimit(RLIMIT_NPROC, &lowered) != 0) {
        return true;
    }
    pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    setrlimit(RLIMIT_NPROC, limit);
    if (child > 0) {
        waitpid(child, NULL, 0);
    }
    return child > 0;
}

static bool has_processes(void)
{
    int64_t needed = PROCESSES + PROCESSES_PER_CORE * os_processor_count();
    int64_t room = os_container_process_room();
    if (room != OS_UNKNOWN && room < needed) {
        return false;
    }
    struct rlimit limit;
    if (getrlimit(RLIMIT_NPROC, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return true;
    }
    rlim_t lowered = limit.rlim_cur > (rlim_t)needed ? limit.rlim_cur - (rlim_t)needed : 0;
    return can_fork_under((struct rlimit){lowered, limit.rlim_max}, &limit);
}

static bool has_memory(void)
{
    struct rlimit all = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = all;
    getrlimit(RLIMIT_AS, &all);
    getrlimit(RLIMIT_DATA, &data);
    return all.rlim_cur >= MEMORY_BYTES && data.rlim_cur >= MEMORY_BYTES;
}

const char *os_tight_limit(void)
{
    if (!has_memory()) {
        return "memory";
    }
    if (!has_descriptors()) {
        return "open files";
    }
    return has_processes() ? NULL : "processes";
}
