// What a job under a budget tells the other jobs about itself, and how that is stored.
#ifndef BUDGET_ENTRY_H
#define BUDGET_ENTRY_H

#include "base/slice.h"

typedef enum {
    ENTRY_FREE,
    ENTRY_RUNNING,
    ENTRY_STOPPING, // It has been told to stop, and has not given its memory back yet.
    ENTRY_WAITING,
    ENTRY_FINISHED, // Kept for a while, as a guide to jobs that have no history.
} EntryState;

// Where a job's expected figures come from.
typedef enum {
    BASIS_NONE,       // A share of the budget, since no sibling has shown its size yet.
    BASIS_SIMILAR,    // Its siblings.
    BASIS_STOPPED,    // What it had reached when it was stopped.
    BASIS_REMEMBERED, // The same job in an earlier build.
} EntryBasis;

// Times are those of os_monotonic_us. There is no padding, so the bytes can be stored as they are.
typedef struct {
    uint8_t state;   // An EntryState.
    uint8_t basis;   // An EntryBasis.
    uint8_t is_tool; // A compiler, linker or archiver. Any other program may be a test.
    uint8_t can_restart;
    uint32_t slot;    // Its place in the ledger.
    uint64_t program; // A hash. The jobs that share it are siblings.
    int64_t process;  // The wrapper, all of whose descendants the entry counts; or 0.
    int64_t budget_kib;
    int64_t peak_kib; // Expected, as are the next two; measured, once it has finished.
    int64_t mean_kib;
    int64_t wall_us; // 0 if there is no telling. Then it is booked at its peak for good.
    int64_t use_kib; // At seen_us.
    int64_t growth_kib_per_s;
    int64_t grown_kib;  // Its use when it had last grown by a tenth,
    int64_t grew_us;    // and when that was.
    int64_t light_us;   // For how long it stayed light. Until it starts: its heavy siblings.
    int64_t arrived_us; // Gives its place in the queue, which it keeps if it is stopped.
    int64_t started_us;
    int64_t seen_us; // When the entry was written.
    int64_t due_us;  // When it will be written again.
    int64_t idle_us; // From then on it may be waiting for another job, so none waits for it.
    uint64_t checksum;
} LedgerEntry;

// Fills the checksum.
void entry_seal(LedgerEntry *entry);

// Whether these bytes are all zero, or were sealed for this slot with every figure in range.
bool entry_is_sound(const LedgerEntry *entry, size_t slot);

#endif
