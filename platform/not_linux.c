// What only Linux offers, for every other system.
#include "platform/processes.h"
#include "platform/watch.h"

#ifndef __linux__

OsIdentity os_own_identity(Arena *arena)
{
    const char *path = os_own_program(arena);
    OsFileInfo info;
    return path && !os_path_info(path, &info) ? info.identity : (OsIdentity){0};
}

int64_t os_process_activity(uint64_t id)
{
    (void)id;
    return OS_UNKNOWN;
}

int64_t os_process_shared_kib(uint64_t id)
{
    (void)id;
    return OS_UNKNOWN;
}

int64_t os_container_process_room(void)
{
    return OS_UNKNOWN;
}

const char *os_trace_start(const OsWatcher *watcher, OsTracer *trace)
{
    (void)watcher;
    *trace = (OsTracer){.channel = OS_NO_FILE};
    return "this system has no tracing";
}

bool os_trace_finish(OsTracer *trace, OsExit ending, const OsUsage *usage)
{
    (void)trace;
    (void)ending;
    (void)usage;
    return false;
}

bool os_trace_exists(void)
{
    return false;
}

const char *os_trace_folder(Arena *arena, uint64_t process)
{
    (void)arena;
    (void)process;
    return NULL;
}

OsFileInfo os_trace_stream(uint64_t process, OsStream stream)
{
    (void)process;
    (void)stream;
    return (OsFileInfo){0};
}

bool os_trace_is_shut_out(Arena *arena, uint64_t process, const char *path)
{
    (void)arena;
    (void)process;
    (void)path;
    return false;
}

const char *os_trace_stream_path(Arena *arena, uint64_t process, OsStream stream)
{
    (void)arena;
    (void)process;
    (void)stream;
    return NULL;
}

#endif
