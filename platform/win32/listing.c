// Our descendants, from a job object that holds this process and tells of each new one.
//
// Cygwin and MSYS take every child out of a job that allows it, while other programs fail if they
// ask to leave and may not. So there are two jobs: a process may leave the inner one, which takes
// it only as far as the outer one, and is then put back so that its own children may leave too.
#include "platform/process_lists.h"
#include "platform/win32/win32.h"

#include <stdlib.h>

typedef struct {
    DWORD id;
    HANDLE handle;  // While this is open, the id stays taken and the figures can be read.
    bool has_ended; // It had, when it was last listed.
} Member;

struct OsListing {
    HANDLE job;
    HANDLE inner_job;
    HANDLE port;
    ARRAY(Member) members;
};

OsListing *os_listing_open(void)
{
    OsListing *listing = calloc(1, sizeof *listing);
    if (!listing) {
        return NULL;
    }
    listing->job = CreateJobObjectW(NULL, NULL);
    listing->inner_job = CreateJobObjectW(NULL, NULL);
    listing->port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    JOBOBJECT_ASSOCIATE_COMPLETION_PORT association = {.CompletionPort = listing->port};
    if (!listing->job || !listing->inner_job || !listing->port ||
        !SetInformationJobObject(listing->job, JobObjectAssociateCompletionPortInformation,
                                 &association, sizeof association) ||
        !job_allow_leaving(listing->inner_job) ||
        !AssignProcessToJobObject(listing->job, GetCurrentProcess()) ||
        !AssignProcessToJobObject(listing->inner_job, GetCurrentProcess())) {
        os_listing_close(listing);
        return NULL;
    }
    return listing;
}

void os_listing_close(OsListing *listing)
{
    for (size_t i = 0; i < listing->members.count; i++) {
        CloseHandle(listing->members.items[i].handle);
    }
    if (listing->job) {
        job_release(listing->job);
    }
    if (listing->inner_job) {
        CloseHandle(listing->inner_job);
    }
    if (listing->port) {
        CloseHandle(listing->port);
    }
    ARRAY_FREE(&listing->members);
    free(listing);
}

bool os_listing_is_of_descendants(void)
{
    return true;
}

static void put_back(const OsListing *listing, DWORD id)
{
    HANDLE process =
        OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, id);
    if (!process) {
        return;
    }
    BOOL is_inside;
    if (IsProcessInJob(process, listing->inner_job, &is_inside) && !is_inside) {
        AssignProcessToJobObject(listing->inner_job, process);
    }
    CloseHandle(process);
}

static void add_member(OsListing *listing, DWORD id)
{
    for (size_t i = 0; i < listing->members.count; i++) {
        if (listing->members.items[i].id == id) {
            return;
        }
    }
    if (id == GetCurrentProcessId() || !ARRAY_RESERVE(&listing->members, 1)) {
        return;
    }
    Member member = {id, OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, id),
                     false};
    if (member.handle) {
        listing->members.items[listing->members.count++] = member;
        put_back(listing, id);
    }
}

void os_listing_read(OsListing *listing, OsProcessIds *ids)
{
    // The job's own list is used rather than the ids in its messages, which may be lost, and may
    // name a process that has gone and left its id to another.
    JobMembers now;
    DWORD count = job_list_members(listing->job, &now) ? now.count : 0;
    for (DWORD i = 0; i < count; i++) {
        add_member(listing, (DWORD)now.ids[i]);
    }
    Member *members = listing->members.items;
    size_t kept = 0;
    for (size_t i = 0; i < listing->members.count; i++) {
        if (members[i].has_ended) {
            CloseHandle(members[i].handle);
            continue;
        }
        members[i].has_ended = WaitForSingleObject(members[i].handle, 0) != WAIT_TIMEOUT;
        process_ids_append(ids, members[i].id);
        members[kept++] = members[i];
    }
    listing->members.count = kept;
}

int64_t os_listing_wait(OsListing *listing, int64_t timeout_us)
{
    DWORD message;
    ULONG_PTR key;
    OVERLAPPED *subject;
    // One look answers all the messages that are waiting.
    DWORD timeout_ms = (DWORD)(timeout_us / 1000);
    while (GetQueuedCompletionStatus(listing->port, &message, &key, &subject, timeout_ms)) {
        timeout_ms = 0;
    }
    return 0;
}
