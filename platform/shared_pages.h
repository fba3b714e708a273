// Counting once the memory that a process shares with its forks, each of which shows it as its own.
#ifndef PLATFORM_SHARED_PAGES_H
#define PLATFORM_SHARED_PAGES_H

#include "platform/processes.h"

typedef struct {
    uint64_t id;
    uint64_t parent;
    OsFigures figures;
    int64_t own_kib; // The result: its resident memory, less what others count.
} ResidentProcess;

typedef struct {
    uint64_t id;
    int64_t cpu_us;
    int64_t shared_kib;  // OS_UNKNOWN where the system cannot tell.
    int64_t reading_kib; // The same, from a reading that is not complete yet.
    bool is_present;
    bool is_new;
} PageSharer;

// What is kept from one sample to the next, since reading it is costly. Starts zeroed.
typedef struct {
    ARRAY(PageSharer) sharers;
    bool is_stale;
    int64_t next_reading_us;
} SharedPages;

// Sets `own_kib` in each process of one sample.
void shared_pages_divide(SharedPages *pages, ResidentProcess *processes, size_t count);

void shared_pages_free(SharedPages *pages);

#endif
