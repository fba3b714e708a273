// Dividing the pages of a fork and its parent between them.
#include "platform/shared_pages.h"

enum {
    WORTH_READING_KIB = 8 << 10,
    // A reading walks the page tables. They are spaced out to take 2% of one processor at most.
    INTERVAL_PER_COST = 50,
    // A new fork puts a reading off, by this much at most: after vfork it has no pages of its own
    // at all, and yet shows its parent's as private.
    PATIENCE_US = 1000000,
    IDLE_FORK_US = 10000, // One tick of Linux's accounts.
};

static int64_t cpu_us_of(const ResidentProcess *process)
{
    return process->figures.user_us + process->figures.system_us;
}

static const ResidentProcess *find_process(const ResidentProcess *processes, size_t count,
                                           uint64_t id)
{
    for (size_t i = 0; i < count; i++) {
        if (processes[i].id == id) {
            return &processes[i];
        }
    }
    return NULL;
}

static PageSharer *find_sharer(const SharedPages *pages, uint64_t id)
{
    for (size_t i = 0; i < pages->sharers.count; i++) {
        if (pages->sharers.items[i].id == id) {
            return &pages->sharers.items[i];
        }
    }
    return NULL;
}

static void note_sharer(SharedPages *pages, const ResidentProcess *process)
{
    PageSharer *sharer = find_sharer(pages, process->id);
    if (sharer) {
        pages->is_stale |= sharer->cpu_us != cpu_us_of(process);
        sharer->cpu_us = cpu_us_of(process);
        sharer->is_present = true;
    } else {
        // Until a reading, all that a fork has is taken for its parent's.
        int64_t shared_kib = process->figures.is_fork ? process->figures.resident_kib : 0;
        PageSharer added = {process->id, cpu_us_of(process), shared_kib, shared_kib, true, true};
        pages->is_stale |= ARRAY_TRY_PUSH(&pages->sharers, added);
    }
}

// Returns whether one of them is new.
static bool list_sharers(SharedPages *pages, const ResidentProcess *processes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ResidentProcess *process = &processes[i];
        if (process->figures.is_fork && process->figures.resident_kib >= WORTH_READING_KIB) {
            const ResidentProcess *parent = find_process(processes, count, process->parent);
            note_sharer(pages, process);
            if (parent) {
                note_sharer(pages, parent);
            }
        }
    }
    bool has_new = false;
    size_t kept = 0;
    for (size_t i = 0; i < pages->sharers.count; i++) {
        PageSharer sharer = pages->sharers.items[i];
        has_new |= sharer.is_new;
        if (sharer.is_present) {
            pages->sharers.items[kept++] = sharer;
        }
    }
    pages->is_stale |= kept != pages->sharers.count;
    pages->sharers.count = kept;
    return has_new;
}

// One that exits or runs a program leaves its part to the others, which would then count twice.
static bool still_has_its_pages(const ResidentProcess *process)
{
    OsFigures now;
    return os_process_figures(process->id, &now) && now.is_fork == process->figures.is_fork &&
           now.resident_kib >= process->figures.resident_kib / 2;
}

// All at once, since each one's part depends on how many others there are.
static void read_sharers(SharedPages *pages, const ResidentProcess *processes, size_t count)
{
    int64_t before_us = os_monotonic_us();
    PageSharer *sharers = pages->sharers.items;
    for (size_t i = 0; i < pages->sharers.count; i++) {
        if (!sharers[i].is_new) {
            sharers[i].reading_kib = os_process_shared_kib(sharers[i].id);
        }
    }
    pages->next_reading_us = before_us + (os_monotonic_us() - before_us) * INTERVAL_PER_COST;
    for (size_t i = 0; i < pages->sharers.count; i++) {
        if (!still_has_its_pages(find_process(processes, count, sharers[i].id))) {
            return;
        }
    }
    pages->is_stale = false;
    for (size_t i = 0; i < pages->sharers.count; i++) {
        sharers[i].shared_kib = sharers[i].reading_kib;
        pages->is_stale |= sharers[i].is_new;
    }
}

// With no reading, a fork is taken to have its parent's pages in common until it has done some
// work.
static int64_t likely_shared_kib(const ResidentProcess *processes, size_t count,
                                 const ResidentProcess *process)
{
    bool shares = process->figures.is_fork && cpu_us_of(process) < IDLE_FORK_US;
    const ResidentProcess *parent = shares ? find_process(processes, count, process->parent) : NULL;
    return parent ? parent->figures.resident_kib : 0;
}

void shared_pages_divide(SharedPages *pages, ResidentProcess *processes, size_t count)
{
    int64_t now_us = os_monotonic_us();
    if (!pages->sharers.count) {
        pages->next_reading_us = figure_max(pages->next_reading_us, now_us);
    }
    bool has_new = list_sharers(pages, processes, count);
    if (pages->is_stale && now_us >= pages->next_reading_us + (has_new ? PATIENCE_US : 0)) {
        read_sharers(pages, processes, count);
    }
    for (size_t i = 0; i < count; i++) {
        ResidentProcess *process = &processes[i];
        const PageSharer *sharer = find_sharer(pages, process->id);
        int64_t shared_kib = sharer ? sharer->shared_kib : OS_UNKNOWN;
        if (shared_kib == OS_UNKNOWN) {
            shared_kib = likely_shared_kib(processes, count, process);
        }
        process->own_kib = figure_max(process->figures.resident_kib - shared_kib, 0);
    }
    for (size_t i = 0; i < pages->sharers.count; i++) {
        pages->sharers.items[i].is_present = pages->sharers.items[i].is_new = false;
    }
}

void shared_pages_free(SharedPages *pages)
{
    ARRAY_FREE(&pages->sharers);
}
