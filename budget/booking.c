// Adding up the expected course of jobs, period by period.
#include "budget/booking.h"

#include "platform/os.h"

static const double FIRST_PERIOD_US = 20000;
static const double PERIOD_RATIO = 1.1;
// A job is stopped for what it is about to hold, so it is booked that far ahead.
static const double LEAD_US = 50000;
// A job seldom takes just as long as it did before.
static const double LATENESS = 0.1;

void booking_add_steady(Bookings *bookings, int64_t size_kib)
{
    for (size_t i = 0; i < BOOKING_PERIODS; i++) {
        bookings->most_kib[i] += size_kib;
    }
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

void booking_add_job(Bookings *bookings, const LedgerEntry *job, int64_t age_us)
{
    age_us = figure_max(age_us, 0);
    int64_t top_kib = figure_max(job->peak_kib, job->use_kib);
    // There is no telling when one that is overdue will end.
    if (age_us >= job->wall_us || !job->peak_kib) {
        booking_add_steady(bookings, top_kib);
        return;
    }
    double wall_us = (double)job->wall_us;
    double rise_us = larger(2 * wall_us * (1 - (double)job->mean_kib / (double)job->peak_kib), 1);
    rise_us = rise_us < wall_us ? rise_us : wall_us;
    // Its age and its memory each say how far it has come. It is expected to grow as the one that
    // is ahead says, and to end as the one that is behind says.
    double age = (double)age_us;
    double share = (double)job->use_kib / (double)top_kib;
    double ahead_us = larger(age, share * rise_us);
    double behind_us = share < 0.9 && share * rise_us < age ? share * rise_us : age;
    double left_us = wall_us - behind_us + LATENESS * wall_us;

    double begin_us = 0;
    double end_us = FIRST_PERIOD_US;
    for (size_t i = 0; i < BOOKING_PERIODS && begin_us < left_us; i++) {
        double grown = (ahead_us + end_us + LEAD_US) / rise_us;
        bool at_peak = grown >= 1 || i + 1 == BOOKING_PERIODS;
        bookings->most_kib[i] += at_peak ? top_kib : (int64_t)(grown * (double)top_kib);
        begin_us = end_us;
        end_us *= PERIOD_RATIO;
    }
}

int64_t booking_highest_kib(const Bookings *bookings)
{
    int64_t highest_kib = 0;
    for (size_t i = 0; i < BOOKING_PERIODS; i++) {
        highest_kib = figure_max(highest_kib, bookings->most_kib[i]);
    }
    return highest_kib;
}
