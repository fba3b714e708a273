// Test children. Most of the awkward conditions that tests put them in do not exist here.
#include "platform/testing.h"

#include "platform/win32/win32.h"

#include <psapi.h>

OsError os_test_start(const char *const *arguments, const OsFile streams[3], OsProcess *process)
{
    HANDLE handles[] = {handle_of(streams[0]), handle_of(streams[1]), handle_of(streams[2])};
    PROCESS_INFORMATION created;
    OsCommand command = {.arguments = arguments};
    OsError error = spawn_child(&command, handles, NULL, &created);
    if (!error) {
        ResumeThread(created.hThread);
        CloseHandle(created.hThread);
        *process = (OsProcess){created.dwProcessId, (intptr_t)created.hProcess};
    }
    return error;
}

// Of one process, not of its descendants. Wine can only give our own.
static OsUsage usage_of(HANDLE process)
{
    OsUsage usage = {0};
    FILETIME created;
    FILETIME ended;
    FILETIME system;
    FILETIME user;
    if (GetProcessTimes(process, &created, &ended, &system, &user)) {
        usage.user_us = clock_duration_us(user);
        usage.system_us = clock_duration_us(system);
    }
    return usage;
}

OsExit os_test_wait(OsProcess process, OsUsage *usage)
{
    HANDLE handle = handle_of(process.handle);
    DWORD code = 1;
    WaitForSingleObject(handle, INFINITE);
    GetExitCodeProcess(handle, &code);
    if (usage) {
        PROCESS_MEMORY_COUNTERS memory = {0};
        K32GetProcessMemoryInfo(handle, &memory, sizeof memory);
        *usage = usage_of(handle);
        usage->peak_kib = (int64_t)(memory.PeakPagefileUsage / 1024);
    }
    CloseHandle(handle);
    return (OsExit){.code = code};
}

void os_test_kill(OsProcess process)
{
    TerminateProcess(handle_of(process.handle), 1);
}

OsError os_test_pipe(OsFile *reader, OsFile *writer)
{
    HANDLE ends[2] = {INVALID_HANDLE_VALUE, INVALID_HANDLE_VALUE};
    // As large as a POSIX pipe, which tests may fill before they read.
    OsError error = error_unless(CreatePipe(&ends[0], &ends[1], NULL, 64 << 10));
    *reader = (OsFile)ends[0];
    *writer = (OsFile)ends[1];
    return error;
}

int64_t os_test_cpu_us(void)
{
    OsUsage usage = usage_of(GetCurrentProcess());
    return usage.user_us + usage.system_us;
}

// The job is never released, so it takes its members with it when this process ends.
bool os_test_new_session(void)
{
    HANDLE job = job_create("");
    return job && AssignProcessToJobObject(job, GetCurrentProcess());
}

bool os_test_kill_group(OsProcess process)
{
    return TerminateProcess(handle_of(process.handle), 1);
}

bool os_test_has_signals(void)
{
    return false;
}

bool os_test_signal(uint64_t process_id, const char *name)
{
    (void)process_id;
    (void)name;
    return false;
}

bool os_test_ignore_signal(const char *name)
{
    (void)name;
    return false;
}

bool os_test_block_signal(const char *name)
{
    (void)name;
    return false;
}

const char *os_test_signal_state(const char *name)
{
    (void)name;
    return "default";
}

bool os_test_terminal(int columns, OsFile *screen, OsFile *device)
{
    (void)columns;
    *screen = *device = OS_NO_FILE;
    return false;
}

bool os_test_make_nonblocking(OsFile file)
{
    (void)file;
    return false;
}

bool os_test_make_fifo(const char *path)
{
    (void)path;
    return false;
}

bool os_test_limit_file_size(int64_t size)
{
    (void)size;
    return false;
}

bool os_test_share_as(OsFile file, int number)
{
    (void)file;
    (void)number;
    return false;
}

bool os_test_adopts_orphans(void)
{
    return false;
}
