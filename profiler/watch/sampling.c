// Watching by sampling: the build runs untouched, and its processes are listed often.
#include "profiler/watch/build_watch.h"

enum {
    // A job of one second then loses at most 2% of its time and of its growth.
    INTERVAL_US = 15000,
};

typedef struct {
    BuildWatch *watch;
    uint64_t command;
    const OsCommand *given; // It may have a ticker of its own.
} Sampling;

static int64_t on_tick(void *context, OsChild *child)
{
    Sampling *sampling = context;
    BuildWatch *watch = sampling->watch;
    int64_t left_us = INTERVAL_US;
    if (!sampling->command) {
        sampling->command = os_child_id(child);
        tree_add(&watch->tree, sampling->command, NULL, watch->start_us)->is_listed = true;
    } else if (watch->poller.listing) {
        left_us = os_listing_wait(watch->poller.listing, INTERVAL_US);
    }
    build_watch_look(watch);
    if (sampling->given->tick) {
        sampling->given->tick(sampling->given->tick_context, child);
    }
    return os_listing_is_of_descendants() && watch->poller.listing ? 0 : left_us;
}

Outcome sampling_run(BuildWatch *watch, const OsCommand *command)
{
    watch->method = WATCH_SAMPLE;
    Sampling sampling = {.watch = watch, .given = command};
    OsCommand sampled = *command;
    sampled.tick = on_tick;
    sampled.tick_context = &sampling;
    Outcome outcome = build_watch_run(watch, &sampled);
    Process *top = tree_find(&watch->tree, sampling.command);
    if (top) {
        top->figures.ending_is_known = true;
        top->figures.ending = outcome.ending;
    }
    build_watch_look(watch);
    build_watch_finish(watch, &outcome.ending, &outcome.usage);
    return outcome;
}
