// How much memory some jobs will hold together, from now on. Pure logic.
//
// A job is taken to grow evenly to its peak and to stay there until it ends, in the way that gives
// its mean. So a job may start in room that another will have left by the time it is needed.
#ifndef BUDGET_BOOKING_H
#define BUDGET_BOOKING_H

#include "budget/entry.h"

enum {
    // Each is a tenth longer than the last, from 20 ms to half an hour.
    BOOKING_PERIODS = 120,
};

// Zeroed, it holds no job.
typedef struct {
    int64_t most_kib[BOOKING_PERIODS];
} Bookings;

// Adds memory that neither grows nor ends.
void booking_add_steady(Bookings *bookings, int64_t size_kib);

// Adds a job that is within its estimate. `age_us` is 0 for one that would start now.
void booking_add_job(Bookings *bookings, const LedgerEntry *job, int64_t age_us);

int64_t booking_highest_kib(const Bookings *bookings);

#endif
