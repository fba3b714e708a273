// Looking at other processes from outside, and at the machine's processors.
#ifndef PLATFORM_PROCESSES_H
#define PLATFORM_PROCESSES_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/words.h"
#include "platform/os.h"

// ---- Which processes there are ----

typedef struct OsListing OsListing;
typedef ARRAY(uint64_t) OsProcessIds;

// Call before starting the processes that are to be listed. NULL if the system refuses.
OsListing *os_listing_open(void);
void os_listing_close(OsListing *listing);

// Whether a listing holds only the descendants of this process, as on Windows. Elsewhere it holds
// every process of the machine.
bool os_listing_is_of_descendants(void);

// Appends the ids, in no order. Windows lists each process once more after its
// end, and keeps its final figures until the next call.
void os_listing_read(OsListing *listing, OsProcessIds *ids);

// Where the system tells of processes that start and end: waits up to `timeout_us` for one, and
// returns 0. Elsewhere it returns `timeout_us` at once, for the caller to wait.
int64_t os_listing_wait(OsListing *listing, int64_t timeout_us);

// ---- One process ----

typedef struct {
    int64_t id;
    int64_t parent;   // 0 if it has none.
    int64_t start_us; // Since 1970, UTC. On Linux it is up to 10 ms early.
    char name[32];    // Of its program, without the folder; cut short if need be.
} OsOrigin;

typedef struct {
    int64_t resident_kib;
    int64_t user_us;
    int64_t system_us;
    // Of the descendants that it has waited for. 0 on Windows, which keeps no such sum.
    int64_t children_user_us;
    int64_t children_system_us;
    uint64_t program; // Changes when the process runs a program of another name.
    bool is_fork;     // It has run no program of its own.
    bool has_ended;
    bool ending_is_known; // Only on Windows.
    OsExit ending;
} OsFigures;

// Both are false if the process is gone, or the system does not let us ask.
bool os_process_origin(int64_t id, OsOrigin *origin);
bool os_process_figures(uint64_t id, OsFigures *figures);

// The most that its present program has had resident, or OS_UNKNOWN.
int64_t os_process_peak_kib(uint64_t id);

// How much of its resident memory falls to its forks and its parent, if each page is divided
// equally among those that have it; or OS_UNKNOWN. This takes some milliseconds for each GiB.
int64_t os_process_shared_kib(uint64_t id);

// A number that changes whenever the process runs, and is far cheaper to read than its figures; or
// OS_UNKNOWN.
int64_t os_process_activity(uint64_t id);

typedef struct {
    const char *file;   // The program's, with links followed; or NULL.
    const char *folder; // Or NULL.
    Words arguments;    // At least one. A script's interpreter comes first.
    Words environment;  // NAME=VALUE
} OsProcessCommand;

// False if it has ended, is in the middle of starting a program, or is another user's.
bool os_process_command(Arena *arena, uint64_t id, OsProcessCommand *command);

// ---- The machine ----

// The processors that this process may use, within a container's quota. At least 1.
int64_t os_processor_count(void);

// How many more processes its container lets this one start, or OS_UNKNOWN.
int64_t os_container_process_room(void);

// NULL; or what is so tightly limited that a watcher's share could fail a build: "open files".
const char *os_tight_limit(void);

// The time that all processors have spent at work since the machine started, or OS_UNKNOWN.
int64_t os_machine_cpu_us(void);

#endif
