// One look at all the build's processes: which are new, what each has used, and which have gone.
//
// Under tracing it finds only the descendants of the processes that are not traced.
#ifndef PROFILER_WATCH_POLLER_H
#define PROFILER_WATCH_POLLER_H

#include "platform/shared_pages.h"
#include "profiler/watch/tree.h"

typedef struct {
    OsListing *listing;       // NULL if the system has refused one.
    OsProcessIds earlier_ids; // In the last listing, in rising order.
    int64_t earlier_us;       // When that was made.
    SharedPages shared_pages;
} Poller;

// Call before the build starts.
Poller poller_make(int64_t now_us);

void poller_poll(Poller *poller, Tree *tree, int64_t now_us);

// For a process that has just been let go to run `program`.
void poller_take_over(Process *process, const OsProgram *program);

// For such a process that has just ended: brings its figures up to date, as far as that is still
// possible, and ends those of its descendants that have gone too.
void poller_finish_process(Poller *poller, Tree *tree, Process *process, int64_t now_us);

void poller_free(Poller *poller);

#endif
