// Our descendants, from a job object that holds this process and tells of each new one.
#include "platform/process_lists.h"
#include "platform/win32/win32.h"

#include <stdlib.h>

enum {
    MOST_MEMBERS = 2048,
};

typedef struct {
    DWORD id;
    HANDLE handle;  // While this is open, the id stays taken and the figures can be read.
    bool has_ended; // It had, when it was last listed.
} Member;

struct OsListing {
    HANDLE job;
    HANDLE port;
    Buffer members;
};

static Member *members_of(const OsListing *listing, size_t *count)
{
    *count = listing->members.size / sizeof(Member);
    return (Member *)(void *)listing->members.data;
}

OsListing *os_listing_open(void)
{
    OsListing *listing = calloc(1, sizeof *listing);
    if (!listing) {
        return NULL;
    }
    listing->job = CreateJobObjectW(NULL, NULL);
    listing->port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    JOBOBJECT_ASSOCIATE_COMPLETION_PORT association = {.CompletionPort = listing->port};
    // The job that os_run makes, inside this one, decides whether a process may leave.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_BREAKAWAY_OK};
    if (!listing->job || !listing->port ||
        !SetInformationJobObject(listing->job, JobObjectAssociateCompletionPortInformation,
                                 &association, sizeof association) ||
        !SetInformationJobObject(listing->job, JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits) ||
        !AssignProcessToJobObject(listing->job, GetCurrentProcess())) {
        os_listing_close(listing);
        return NULL;
    }
    return listing;
}

void os_listing_close(OsListing *listing)
{
    size_t count;
    const Member *members = members_of(listing, &count);
    for (size_t i = 0; i < count; i++) {
        CloseHandle(members[i].handle);
    }
    if (listing->job) {
        CloseHandle(listing->job);
    }
    if (listing->port) {
        CloseHandle(listing->port);
    }
    buffer_free(&listing->members);
    free(listing);
}

bool os_listing_is_of_descendants(void)
{
    return true;
}

static void add_member(OsListing *listing, DWORD id)
{
    size_t count;
    const Member *members = members_of(listing, &count);
    for (size_t i = 0; i < count; i++) {
        if (members[i].id == id) {
            return;
        }
    }
    if (id != GetCurrentProcessId() && buffer_reserve(&listing->members, sizeof(Member))) {
        Member member = {
            id, OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, id), false};
        buffer_append(&listing->members,
                      (Slice){(const char *)&member, member.handle ? sizeof member : 0});
    }
}

// The job's own list is used rather than the ids in its messages, which may be lost, and may name
// a process that has gone and left its id to another.
static void add_new_members(OsListing *listing)
{
    // JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for its list.
    struct {
        DWORD assigned;
        DWORD count;
        ULONG_PTR ids[MOST_MEMBERS];
    } list;
    if (QueryInformationJobObject(listing->job, JobObjectBasicProcessIdList, &list, sizeof list,
                                  NULL)) {
        for (DWORD i = 0; i < list.count; i++) {
            add_member(listing, (DWORD)list.ids[i]);
        }
    }
}

void os_listing_read(OsListing *listing, OsProcessIds *ids)
{
    add_new_members(listing);
    size_t count;
    Member *members = members_of(listing, &count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (members[i].has_ended) {
            CloseHandle(members[i].handle);
            continue;
        }
        members[i].has_ended = WaitForSingleObject(members[i].handle, 0) != WAIT_TIMEOUT;
        process_ids_append(ids, members[i].id);
        members[kept++] = members[i];
    }
    listing->members.size = kept * sizeof *members;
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
