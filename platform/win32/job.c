// The job object that holds a child's process tree, and keeps its accounts.
#include "platform/win32/win32.h"

static bool set_limits(HANDLE job, DWORD flags)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = flags};
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

static bool is_beside(const char *program, const char *name)
{
    Arena scratch = scratch_arena();
    const char *folder = arena_string(&scratch, os_path_folder(slice_of(program)));
    OsFileInfo info;
    bool found = !os_path_info(os_path_join(&scratch, folder, name), &info);
    arena_free(&scratch);
    return found;
}

// Without leave to break away, a program that asks to do so fails to start its child. But Cygwin
// and MSYS look first, and take every child out of a job that allows it.
static DWORD breakaway_flag(const char *program)
{
    bool is_cygwin = is_beside(program, "cygwin1.dll") || is_beside(program, "msys-2.0.dll");
    return is_cygwin ? 0 : JOB_OBJECT_LIMIT_BREAKAWAY_OK;
}

HANDLE job_create(const char *program)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job) {
        // Whoever terminates us means to stop the compiler.
        set_limits(job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | breakaway_flag(program));
    }
    return job;
}

bool job_read_usage(HANDLE job, OsUsage *usage)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION memory;
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION times;
    // Wine answers both with zeros, and no process runs in no memory.
    if (!QueryInformationJobObject(job, JobObjectExtendedLimitInformation, &memory, sizeof memory,
                                   NULL) ||
        !memory.PeakProcessMemoryUsed ||
        !QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &times, sizeof times,
                                   NULL)) {
        return false;
    }
    usage->user_us = times.TotalUserTime.QuadPart / 10;
    usage->system_us = times.TotalKernelTime.QuadPart / 10;
    usage->peak_kib = (int64_t)(memory.PeakProcessMemoryUsed / 1024);
    usage->tree_peak_kib = (int64_t)(memory.PeakJobMemoryUsed / 1024);
    return true;
}

bool job_list_members(HANDLE job, JobMembers *members)
{
    return QueryInformationJobObject(job, JobObjectBasicProcessIdList, members, sizeof *members,
                                     NULL);
}

bool job_allow_leaving(HANDLE job)
{
    return set_limits(job, JOB_OBJECT_LIMIT_BREAKAWAY_OK);
}

// mspdbsrv and vctip outlive cl.exe, and serve other jobs.
void job_release(HANDLE job)
{
    job_allow_leaving(job);
    CloseHandle(job);
}
