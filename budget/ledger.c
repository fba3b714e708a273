// Reading and writing the ledger's file, and clearing what killed processes and damage leave in it.
#include "budget/ledger.h"

enum {
    // Asking after a lock is a system call, so it is done only for an entry that is this late.
    OVERDUE_US = 50000,
    // No entry is due so far ahead, unless the clock has started again with the machine.
    LONGEST_PROMISE_US = 10000000,
    // A read that overlaps a write may get half of an entry.
    READ_TRIES = 3,
    // Held while repairing, so that only one process reports the damage.
    REPAIR_LOCK = LEDGER_SLOTS,
};

// This takes no memory, since a wrapper that runs out must not be in the middle of a compile.
static void fail_on(Ledger *ledger, OsError error)
{
    if (error && !ledger->failure) {
        ledger->failure = "";
        ledger->error = error;
    }
}

void ledger_open(Ledger *ledger, Arena *arena, const char *path)
{
    *ledger = (Ledger){.arena = arena};
    ledger->entries = arena_allocate(arena, LEDGER_SLOTS * sizeof(LedgerEntry));
    fail_on(ledger, os_open(path, OS_OPEN_SHARED, &ledger->file));
}

static void store(Ledger *ledger, size_t slot, const LedgerEntry *entry)
{
    if (!ledger->failure) {
        fail_on(ledger, os_shared_write(ledger->file, (int64_t)(slot * sizeof *entry),
                                        (Slice){(const char *)entry, sizeof *entry}));
    }
}

static bool try_lock(Ledger *ledger, size_t number)
{
    OsLockResult result = os_shared_try_lock(ledger->file, (uint32_t)number);
    if (result == OS_LOCK_UNSUPPORTED) {
        ledger->failure = "its file system has no locks";
    }
    return result == OS_LOCK_TAKEN;
}

static bool clear_if_abandoned(Ledger *ledger, size_t slot)
{
    if (ledger->ours[slot] || !try_lock(ledger, slot)) {
        return false;
    }
    ledger_release(ledger, (uint32_t)slot);
    return true;
}

// Puts each slot's bytes at its index in `entries`. Returns whether all are sound.
static bool load(Ledger *ledger)
{
    size_t size = 0;
    fail_on(ledger, os_read_at(ledger->file, 0, ledger->entries, LEDGER_SLOTS * sizeof(LedgerEntry),
                               &size));
    ledger->count = (size + sizeof(LedgerEntry) - 1) / sizeof(LedgerEntry);
    memset((char *)ledger->entries + size, 0, ledger->count * sizeof(LedgerEntry) - size);
    for (size_t slot = 0; slot < ledger->count; slot++) {
        if (!entry_is_sound(&ledger->entries[slot], slot)) {
            return false;
        }
    }
    return true;
}

// A job may have been writing the slot when it was read, and have left since.
static bool clear_if_damaged(Ledger *ledger, size_t slot)
{
    if (ledger->ours[slot] || !try_lock(ledger, slot)) {
        return false;
    }
    LedgerEntry entry = {0};
    size_t size;
    os_read_at(ledger->file, (int64_t)(slot * sizeof entry), &entry, sizeof entry, &size);
    ledger_release(ledger, (uint32_t)slot);
    return !entry_is_sound(&entry, slot);
}

// A living job mends its own entry when it next writes it.
static void repair(Ledger *ledger)
{
    bool holds_lock = try_lock(ledger, REPAIR_LOCK);
    load(ledger);
    for (size_t slot = 0; slot < ledger->count; slot++) {
        if (!entry_is_sound(&ledger->entries[slot], slot)) {
            ledger->entries[slot].state = ENTRY_FREE;
            ledger->repaired |= holds_lock && clear_if_damaged(ledger, slot);
        }
    }
    if (holds_lock) {
        os_shared_unlock(ledger->file, REPAIR_LOCK);
    }
}

static bool is_in_use(Ledger *ledger, const LedgerEntry *entry, int64_t now_us)
{
    if (entry->state == ENTRY_FREE) {
        return false;
    }
    bool on_time =
        entry->due_us + OVERDUE_US > now_us && entry->due_us < now_us + LONGEST_PROMISE_US;
    return entry->state == ENTRY_FINISHED || on_time || !clear_if_abandoned(ledger, entry->slot);
}

void ledger_read(Ledger *ledger, int64_t now_us)
{
    for (int tries = 1; !ledger->failure && !load(ledger); tries++) {
        if (tries == READ_TRIES) {
            repair(ledger);
            break;
        }
    }
    size_t kept = 0;
    for (size_t slot = 0; !ledger->failure && slot < ledger->count; slot++) {
        if (is_in_use(ledger, &ledger->entries[slot], now_us)) {
            ledger->entries[kept++] = ledger->entries[slot];
        }
    }
    ledger->count = kept;
    ledger->read_us = now_us;
}

void ledger_claim(Ledger *ledger, LedgerEntry *entry)
{
    bool taken[LEDGER_SLOTS];
    memcpy(taken, ledger->ours, sizeof taken);
    for (size_t i = 0; i < ledger->count; i++) {
        taken[ledger->entries[i].slot] = true;
    }
    for (uint32_t slot = LEDGER_FINISHED_SLOTS; !ledger->failure; slot++) {
        if (slot == LEDGER_SLOTS) {
            ledger->failure = "it has no room for another job";
        } else if (!taken[slot] && try_lock(ledger, slot)) {
            ledger->ours[slot] = true;
            entry->slot = slot;
            return;
        }
    }
}

void ledger_write(Ledger *ledger, LedgerEntry *entry)
{
    entry_seal(entry);
    store(ledger, entry->slot, entry);
}

void ledger_release(Ledger *ledger, uint32_t slot)
{
    store(ledger, slot, &(LedgerEntry){0});
    os_shared_unlock(ledger->file, slot);
    ledger->ours[slot] = false;
}
