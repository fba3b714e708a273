// Measuring a job from outside, for Wine, whose jobs know their members and nothing more.
//
// Time is read thread by thread, because Wine answers GetProcessTimes with the caller's own.
// Neither time nor memory can be read once a process has gone, so its last moments are missed.
#include "platform/win32/win32.h"

#include <psapi.h>
#include <tlhelp32.h>

enum {
    // A search for threads lists all those of the machine. One that is found late still has all its
    // time on its clock.
    SAMPLES_PER_SEARCH = 10,
};

// Returns what they hold: a process's commit charge, or its working set if that is more.
static int64_t sample_memory(Sampler *sampler, const JobMembers *members)
{
    int64_t total_kib = 0;
    int64_t held_kib = 0;
    for (DWORD i = 0; i < members->count; i++) {
        HANDLE process =
            OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)members->ids[i]);
        if (!process) {
            continue;
        }
        PROCESS_MEMORY_COUNTERS memory;
        if (K32GetProcessMemoryInfo(process, &memory, sizeof memory)) {
            total_kib += (int64_t)(memory.WorkingSetSize / 1024);
            held_kib += figure_max((int64_t)(memory.WorkingSetSize / 1024),
                                   (int64_t)(memory.PagefileUsage / 1024));
            sampler->seen.peak_kib =
                figure_max(sampler->seen.peak_kib, (int64_t)(memory.PeakWorkingSetSize / 1024));
        }
        CloseHandle(process);
    }
    sampler->seen.tree_peak_kib = figure_max(sampler->seen.tree_peak_kib, total_kib);
    return held_kib;
}

int64_t sampler_memory_kib(Sampler *sampler, HANDLE job)
{
    JobMembers members;
    return job_list_members(job, &members) ? sample_memory(sampler, &members) : 0;
}

static bool is_member(const JobMembers *members, DWORD process_id)
{
    for (DWORD i = 0; i < members->count; i++) {
        if (members->ids[i] == process_id) {
            return true;
        }
    }
    return false;
}

static void follow_thread(Sampler *sampler, DWORD id)
{
    for (size_t i = 0; i < sampler->threads.count; i++) {
        if (sampler->threads.items[i].id == id) {
            return;
        }
    }
    if (ARRAY_RESERVE(&sampler->threads, 1)) {
        SampledThread thread = {id, OpenThread(THREAD_QUERY_INFORMATION | SYNCHRONIZE, FALSE, id),
                                0, 0};
        if (thread.handle) {
            sampler->threads.items[sampler->threads.count++] = thread;
        }
    }
}

static void find_threads(Sampler *sampler, const JobMembers *members)
{
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    if (snapshot == INVALID_HANDLE_VALUE) {
        return;
    }
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    for (BOOL more = Thread32First(snapshot, &entry); more; more = Thread32Next(snapshot, &entry)) {
        if (is_member(members, entry.th32OwnerProcessID)) {
            follow_thread(sampler, entry.th32ThreadID);
        }
    }
    CloseHandle(snapshot);
}

static void find_threads_if_due(Sampler *sampler, const JobMembers *members)
{
    uint64_t hash = 0;
    for (DWORD i = 0; i < members->count; i++) {
        hash = hash * 31 + members->ids[i];
    }
    if (sampler->samples++ % SAMPLES_PER_SEARCH == 0 || hash != sampler->member_hash) {
        sampler->member_hash = hash;
        find_threads(sampler, members);
    }
}

static void read_times(SampledThread *thread)
{
    FILETIME created;
    FILETIME ended;
    FILETIME system;
    FILETIME user;
    if (GetThreadTimes(thread->handle, &created, &ended, &system, &user)) {
        thread->user_us = figure_max(thread->user_us, clock_duration_us(user));
        thread->system_us = figure_max(thread->system_us, clock_duration_us(system));
    }
}

static void retire(Sampler *sampler, const SampledThread *thread)
{
    sampler->seen.user_us += thread->user_us;
    sampler->seen.system_us += thread->system_us;
    CloseHandle(thread->handle);
}

static void sample_times(Sampler *sampler)
{
    size_t count = sampler->threads.count;
    SampledThread *threads = sampler->threads.items;
    size_t alive = 0;
    for (size_t i = 0; i < count; i++) {
        if (WaitForSingleObject(threads[i].handle, 0) == WAIT_TIMEOUT) {
            read_times(&threads[i]);
            threads[alive++] = threads[i];
        } else {
            retire(sampler, &threads[i]);
        }
    }
    sampler->threads.count = alive;
}

void sampler_take(Sampler *sampler, HANDLE job)
{
    JobMembers members;
    if (job_list_members(job, &members)) {
        // Memory first, since a search for threads may outlast a short job.
        sample_memory(sampler, &members);
        find_threads_if_due(sampler, &members);
    }
    sample_times(sampler);
}

int64_t sampler_cpu_us(const Sampler *sampler)
{
    int64_t cpu_us = sampler->seen.user_us + sampler->seen.system_us;
    for (size_t i = 0; i < sampler->threads.count; i++) {
        cpu_us += sampler->threads.items[i].user_us + sampler->threads.items[i].system_us;
    }
    return cpu_us;
}

void sampler_finish(Sampler *sampler, OsUsage *usage)
{
    for (size_t i = 0; i < sampler->threads.count; i++) {
        retire(sampler, &sampler->threads.items[i]);
    }
    ARRAY_FREE(&sampler->threads);
    usage->user_us = sampler->seen.user_us;
    usage->system_us = sampler->seen.system_us;
    usage->peak_kib = sampler->seen.peak_kib;
    usage->tree_peak_kib = figure_max(sampler->seen.tree_peak_kib, sampler->seen.peak_kib);
}
