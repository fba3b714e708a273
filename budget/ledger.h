// The ledger: a file with an entry for each of a user's jobs that is under a budget.
//
// A job holds the lock of its slot and writes only its own entry. An entry whose lock is free was
// left by a killed process. Nobody ever waits for a lock, so a suspended process holds nobody up.
#ifndef BUDGET_LEDGER_H
#define BUDGET_LEDGER_H

#include "budget/entry.h"
#include "platform/os.h"

enum {
    LEDGER_FINISHED_SLOTS = 32, // These come first, and have no locks.
    LEDGER_JOB_SLOTS = 2048,
    LEDGER_SLOTS = LEDGER_FINISHED_SLOTS + LEDGER_JOB_SLOTS,
};

typedef struct {
    OsFile file;
    // The sound entries that are in use, as of the last ledger_read. Others may reorder them.
    LedgerEntry *entries;
    size_t count;
    int64_t read_us;
    bool ours[LEDGER_SLOTS];
    bool repaired;       // This process found the file damaged, and cleared what was.
    const char *failure; // Why the ledger cannot be used, or NULL. Once set, the calls do nothing.
    OsError error;       // If this is set, it says why instead.
    Arena *arena;
} Ledger;

void ledger_open(Ledger *ledger, Arena *arena, const char *path);

// Also clears the entries of killed processes, once they are overdue.
void ledger_read(Ledger *ledger, int64_t now_us);

// Takes a slot that the last ledger_read found free, and sets `entry->slot`.
void ledger_claim(Ledger *ledger, LedgerEntry *entry);

void ledger_write(Ledger *ledger, LedgerEntry *entry);
void ledger_release(Ledger *ledger, uint32_t slot);

#endif
