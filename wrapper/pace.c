// Timing a fixed loop now and then.
#include "wrapper/pace.h"

#include "platform/os.h"

enum {
    // About 20 us. The intervals keep that under 0.5% of the shortest job that is sampled.
    LOOP_ROUNDS = 20000,
    FIRST_INTERVAL_US = 15000,
    LONGEST_INTERVAL_US = 240000,
};

// Independent stores fill the processor, so another thread on the same core slows them about as
// much as it slows a compiler. A chain of dependent steps would hardly notice it.
static int64_t time_loop_us(void)
{
    volatile uint32_t cells[8];
    int64_t start_us = os_monotonic_us();
    for (uint32_t i = 0; i < LOOP_ROUNDS; i++) {
        cells[0] = i;
        cells[1] = i;
        cells[2] = i;
        cells[3] = i;
        cells[4] = i;
        cells[5] = i;
        cells[6] = i;
        cells[7] = i;
    }
    (void)cells[0];
    return os_monotonic_us() - start_us;
}

// The quicker of two, since an interrupt may fall into one.
static void take_sample(Pace *pace)
{
    int64_t first_us = time_loop_us();
    int64_t second_us = time_loop_us();
    pace->sum_us += first_us < second_us ? first_us : second_us;
    pace->count++;
}

int64_t pace_tick(Pace *pace)
{
    int64_t now_us = os_monotonic_us();
    if (!pace->interval_us) {
        pace->interval_us = FIRST_INTERVAL_US;
    } else if (now_us >= pace->due_us) {
        take_sample(pace);
        pace->interval_us *= pace->interval_us < LONGEST_INTERVAL_US ? 2 : 1;
    } else {
        return pace->due_us - now_us;
    }
    pace->due_us = now_us + pace->interval_us;
    return pace->interval_us;
}

int64_t pace_finish_ns(Pace *pace)
{
    if (!pace->count) {
        return OS_UNKNOWN;
    }
    take_sample(pace);
    return pace->sum_us ? pace->sum_us * 1000 / pace->count : OS_UNKNOWN;
}
