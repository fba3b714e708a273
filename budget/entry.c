// Telling a sound entry from one that is damaged or half written.
#include "budget/entry.h"

#include "base/array.h"
#include "budget/size.h"

// A thousand years.
#define TIME_LIMIT_US (INT64_C(1) << 55)

// A word at a time, because every job checks every entry many times a second.
static uint64_t checksum_of(const LedgerEntry *entry)
{
    uint64_t words[offsetof(LedgerEntry, checksum) / sizeof(uint64_t)];
    memcpy(words, entry, sizeof words);
    uint64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        sum = (sum ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
        sum ^= sum >> 32;
    }
    return sum;
}

void entry_seal(LedgerEntry *entry)
{
    entry->checksum = checksum_of(entry);
}

static bool all_within(const int64_t *figures, size_t count, int64_t limit)
{
    for (size_t i = 0; i < count; i++) {
        if (figures[i] < 0 || figures[i] > limit) {
            return false;
        }
    }
    return true;
}

bool entry_is_sound(const LedgerEntry *entry, size_t slot)
{
    static const LedgerEntry FREE = {0};
    if (entry->state == ENTRY_FREE) {
        return memcmp(entry, &FREE, sizeof FREE) == 0;
    }
    const int64_t sizes[] = {entry->budget_kib, entry->peak_kib,         entry->mean_kib,
                             entry->use_kib,    entry->growth_kib_per_s, entry->grown_kib};
    const int64_t times[] = {entry->arrived_us, entry->started_us, entry->seen_us, entry->due_us,
                             entry->idle_us,    entry->wall_us,    entry->grew_us, entry->light_us};
    return entry->checksum == checksum_of(entry) && entry->slot == slot &&
           entry->state <= ENTRY_FINISHED && all_within(sizes, COUNT_OF(sizes), SIZE_LIMIT_KIB) &&
           all_within(times, COUNT_OF(times), TIME_LIMIT_US);
}
