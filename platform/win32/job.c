// The job object that holds a child's process tree, and keeps its accounts.
#include "platform/win32/win32.h"

static void set_limits(HANDLE job, DWORD flags)
{
    // Without leave to break away, a program that asks to do so would fail to start its child.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_BREAKAWAY_OK | flags,
    };
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

HANDLE job_enclose(HANDLE process)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (!job) {
        return NULL;
    }
    // Whoever terminates us means to stop the compiler.
    set_limits(job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
    if (!AssignProcessToJobObject(job, process)) {
        CloseHandle(job);
        return NULL;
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

// mspdbsrv and vctip outlive cl.exe, and serve other jobs.
void job_release(HANDLE job)
{
    set_limits(job, 0);
    CloseHandle(job);
}
