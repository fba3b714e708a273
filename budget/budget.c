// A job's way through the budget: the policy applied to the ledger.
#include "budget/budget.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "budget/estimate.h"
#include "budget/peaks.h"
#include "budget/size.h"
#include "platform/processes.h"
#include "record/state_folder.h"

enum {
    // After Ctrl-Z and `fg`, the time that the build's other jobs get to show that they are back.
    RESUMING_US = 500000,
    FRESH_US = 10000,
};

bool budget_parse(const char *text, int64_t *size_kib)
{
    *size_kib = BUDGET_AUTO;
    return slice_is_folded(slice_trim(slice_of(text)), "auto") || size_parse(text, size_kib);
}

// What the running jobs hold is not available, but is theirs to share.
static int64_t choose_size_kib(Ledger *ledger)
{
    int64_t size_kib = os_available_memory_kib();
    if (size_kib == OS_UNKNOWN) {
        ledger->failure = "the system does not say how much memory is available for `auto`";
    }
    for (size_t i = 0; i < ledger->count; i++) {
        size_kib += ledger->entries[i].use_kib;
    }
    return size_clamp(figure_max(size_kib / 10 * 9, 1));
}

// Returns NULL, or why it cannot be used.
static const char *make_chosen_folder(const char *folder)
{
    OsError error = os_make_folder(folder);
    if (error) {
        return os_error_text(error);
    }
    return os_folder_is_private(folder) ? NULL : "it is not private to this user";
}

bool budget_open(Budget *budget, Arena *arena, int64_t size_kib, const char *folder)
{
    bool is_chosen = folder != NULL;
    folder = is_chosen ? folder : state_folder(arena, "budget");
    // Machines may share a home folder. The number is that of the layout of LedgerEntry.
    const char *host = os_host_name(arena);
    const char *path = os_path_join(arena, folder, arena_join(arena, "ledger-2-", host, ""));
    *budget = (Budget){.size_kib = size_kib, .folder = folder, .ledger_path = path};
    budget->peaks = OS_NO_FILE;
    budget->processors = os_processor_count();
    Ledger *ledger = &budget->ledger;
    *ledger = (Ledger){.file = OS_NO_FILE, .arena = arena};
    ledger->failure = is_chosen ? make_chosen_folder(folder) : state_folder_make(arena, folder);
    if (ledger->failure) {
        return false;
    }
    ledger_open(ledger, arena, path);
    ledger_read(ledger, os_monotonic_us());
    os_open(os_path_join(arena, folder, "peaks-1"), OS_OPEN_SHARED, &budget->peaks);
    if (size_kib == BUDGET_AUTO) {
        budget->size_kib = choose_size_kib(ledger);
    }
    return !ledger->failure;
}

const char *budget_take_warning(Budget *budget)
{
    const Ledger *ledger = &budget->ledger;
    if (budget->has_warned || (!ledger->failure && !ledger->repaired)) {
        return NULL;
    }
    budget->has_warned = true;
    if (!ledger->failure) {
        return arena_join(ledger->arena, "the memory budget's ledger ", budget->ledger_path,
                          " was damaged, and has been repaired");
    }
    const char *cause = ledger->error ? os_error_text(ledger->error) : ledger->failure;
    return arena_join(ledger->arena, "going on without a memory budget: cannot use the ledger ",
                      budget->ledger_path, arena_join(ledger->arena, ": ", cause, ""));
}

static const char *spell_size(Arena *arena, const char *before, int64_t number, const char *unit)
{
    Buffer digits = BUFFER_ON(arena);
    buffer_append_integer(&digits, number);
    return arena_join(arena, before, buffer_string(&digits), unit);
}

const char *budget_setting(const Budget *budget)
{
    return spell_size(budget->ledger.arena, "", budget->size_kib, "K");
}

uint64_t budget_key(const char *folder, const char *tool, const char *output, const char *source)
{
    const char *parts[] = {folder, tool, output, source};
    uint64_t key = HASH_START;
    for (size_t i = 0; i < 4; i++) {
        key = hash_add(hash_add(key, slice_of(parts[i])), SLICE("\n"));
    }
    return key;
}

static Jobs last_reading(Budget *budget, int64_t now_us)
{
    return policy_arrange(budget->ledger.entries, budget->ledger.count, now_us);
}

// Reads the ledger, with `ours` in place of what the file says of that job.
static Jobs look(Budget *budget, LedgerEntry *ours, int64_t now_us)
{
    Ledger *ledger = &budget->ledger;
    ours->seen_us = ours->due_us = now_us;
    ledger_read(ledger, now_us);
    size_t index = 0;
    while (index < ledger->count && ledger->entries[index].slot != ours->slot) {
        index++;
    }
    ledger->entries[index] = *ours;
    ledger->count += index == ledger->count;
    return policy_arrange(ledger->entries, ledger->count, now_us);
}

static void publish(Budget *budget, LedgerEntry *entry, const Jobs *jobs)
{
    entry->due_us = jobs->now_us + policy_interval_us(jobs, entry, budget->processors);
    ledger_write(&budget->ledger, entry);
}

void budget_enter(Budget *budget, BudgetJob *job, BudgetRequest request)
{
    int64_t now_us = os_monotonic_us();
    *job = (BudgetJob){.request = request};
    LedgerEntry *entry = &job->entry;
    *entry = (LedgerEntry){.state = ENTRY_WAITING,
                           .is_tool = request.kind != ROW_OTHER,
                           .program =
                               budget_key(NULL, request.program, row_kind_name(request.kind), NULL),
                           .can_restart = request.can_restart,
                           .process = request.process,
                           .budget_kib = budget->size_kib,
                           .arrived_us = now_us,
                           .seen_us = now_us,
                           .due_us = now_us};
    // Only a job that can be stopped may count on room that is not free yet.
    if (peaks_recall(budget->peaks, request.key, entry) && !request.can_restart) {
        entry->wall_us = 0;
    }
    ledger_claim(&budget->ledger, entry);
}

static void note_activity(BudgetJob *job, int64_t cpu_us, const Jobs *jobs)
{
    int64_t idle_us = patience_end_us(&job->activity, &job->entry, cpu_us, jobs);
    job->entry.idle_us = job->has_jobs_within ? 0 : idle_us;
}

static void mark_running(Budget *budget, BudgetJob *job, const Jobs *jobs)
{
    estimate_at_start(&job->entry, jobs->now_us);
    job->activity = (Activity){.may_be_piped = job->request.may_be_piped};
    job->highest_kib = 0;
    job->kib_us = 0;
    note_activity(job, 0, jobs);
    publish(budget, &job->entry, jobs);
}

const LedgerEntry *budget_find(Budget *budget, int64_t process)
{
    Ledger *ledger = &budget->ledger;
    int64_t now_us = os_monotonic_us();
    if (now_us > ledger->read_us + FRESH_US) {
        ledger_read(ledger, now_us);
    }
    for (size_t i = 0; i < ledger->count; i++) {
        if (ledger->entries[i].process == process) {
            return &ledger->entries[i];
        }
    }
    return NULL;
}

static void start_by_force(Budget *budget, BudgetJob *job)
{
    job->entry.can_restart = false;
    Jobs jobs = look(budget, &job->entry, os_monotonic_us());
    estimate_from_others(&job->entry, &jobs);
    mark_running(budget, job, &jobs);
}

// Another job may have started since we read the clock, and have found itself the oldest.
static void take_place_as_youngest(Budget *budget, LedgerEntry *entry, const Jobs *jobs)
{
    entry->started_us = os_monotonic_us();
    entry->can_restart &= !policy_is_oldest(jobs, entry->slot);
    ledger_write(&budget->ledger, entry);
}

// Whether this job has just been suspended. Then the others may only seem to be suspended still.
static bool is_resuming(BudgetJob *job, int64_t now_us)
{
    if (now_us > job->entry.due_us + POLICY_SUSPENDED_US / 2) {
        job->resume_us = now_us + RESUMING_US;
    }
    return now_us < job->resume_us;
}

bool budget_find_room(Budget *budget, BudgetJob *job)
{
    LedgerEntry *entry = &job->entry;
    int64_t now_us = os_monotonic_us();
    bool may_decide = !is_resuming(job, now_us);
    Jobs jobs = last_reading(budget, now_us);
    estimate_from_others(entry, &jobs);
    jobs = look(budget, entry, now_us);
    if (may_decide && policy_may_start(&jobs, entry->slot)) {
        return true;
    }
    publish(budget, entry, &jobs);
    return false;
}

bool budget_take_room(Budget *budget, BudgetJob *job)
{
    LedgerEntry waiting = job->entry;
    Jobs jobs = last_reading(budget, waiting.seen_us);
    mark_running(budget, job, &jobs);
    jobs = look(budget, &waiting, waiting.seen_us);
    if (policy_may_start(&jobs, waiting.slot)) {
        take_place_as_youngest(budget, &job->entry, &jobs);
        return true;
    }
    job->entry = waiting;
    publish(budget, &job->entry, &jobs);
    return false;
}

bool budget_try_start(Budget *budget, BudgetJob *job, bool forced)
{
    if (forced) {
        start_by_force(budget, job);
    } else if (!budget_find_room(budget, job) || !budget_take_room(budget, job)) {
        job->has_waited = true;
    }
    return job->entry.state == ENTRY_RUNNING;
}

int64_t budget_held_us(const BudgetJob *job)
{
    bool was_held = job->entry.state == ENTRY_RUNNING && (job->has_waited || job->retries);
    return was_held ? job->entry.started_us - job->entry.arrived_us : 0;
}

static void observe(BudgetJob *job, int64_t memory_kib, int64_t now_us)
{
    job->highest_kib = figure_max(job->highest_kib, memory_kib);
    job->kib_us += (double)memory_kib * (double)(now_us - job->entry.seen_us);
    estimate_from_use(&job->entry, memory_kib, now_us);
}

bool budget_report(Budget *budget, BudgetJob *job, int64_t memory_kib, int64_t cpu_us)
{
    LedgerEntry *entry = &job->entry;
    int64_t now_us = os_monotonic_us();
    bool may_decide = !is_resuming(job, now_us);
    observe(job, size_clamp(memory_kib), now_us);
    Jobs jobs = last_reading(budget, now_us);
    note_activity(job, cpu_us, &jobs);
    jobs = look(budget, entry, now_us);
    bool stops = policy_must_stop(&jobs, entry->slot);
    entry->can_restart &= !(may_decide && policy_is_oldest(&jobs, entry->slot));
    entry->state = stops ? ENTRY_STOPPING : ENTRY_RUNNING;
    publish(budget, entry, &jobs);
    return !stops;
}

void budget_requeue(Budget *budget, BudgetJob *job)
{
    LedgerEntry *entry = &job->entry;
    estimate_after_stop(entry, job->highest_kib, job->retries++);
    Jobs jobs = look(budget, entry, os_monotonic_us());
    publish(budget, entry, &jobs);
}

void budget_forbid_restart(Budget *budget, BudgetJob *job)
{
    if (job->entry.can_restart) {
        job->entry.can_restart = false;
        ledger_write(&budget->ledger, &job->entry);
    }
}

static void remember(Budget *budget, const BudgetJob *job, int64_t peak_kib)
{
    int64_t now_us = os_monotonic_us();
    // It replaces one at random, which needs no counter and so no lock.
    LedgerEntry finished = {.state = ENTRY_FINISHED,
                            .program = job->entry.program,
                            .light_us = job->entry.light_us,
                            .slot = (uint32_t)(job->request.key >> 32) % LEDGER_FINISHED_SLOTS,
                            .peak_kib = size_clamp(figure_max(peak_kib, job->highest_kib)),
                            .wall_us = figure_max(now_us - job->entry.started_us, 1),
                            .seen_us = now_us};
    // Each sample stands for the time before it, and the peak for the time after the last.
    double kib_us = job->kib_us + (double)finished.peak_kib * (double)(now_us - job->entry.seen_us);
    finished.mean_kib = figure_min((int64_t)(kib_us / (double)finished.wall_us), finished.peak_kib);
    peaks_remember(budget->peaks, job->request.key, finished);
    ledger_write(&budget->ledger, &finished);
}

const char *budget_leave(Budget *budget, BudgetJob *job, const char *name, int64_t peak_kib,
                         Row *row)
{
    bool failed = row->status.size && !slice_is(row->status, "0");
    if (!failed && peak_kib > 0 && job->entry.state == ENTRY_RUNNING) {
        remember(budget, job, peak_kib);
    }
    if (budget->ledger.ours[job->entry.slot]) {
        ledger_release(&budget->ledger, job->entry.slot);
    }
    row->budget_kib = budget->size_kib;
    row->held_us = budget_held_us(job);
    row->retries = job->retries;
    job->entry.state = ENTRY_FREE;
    if (peak_kib <= budget->size_kib) {
        return NULL;
    }
    // Rounded apart, so that the two never read the same.
    Arena *arena = budget->ledger.arena;
    return arena_join(arena, name,
                      spell_size(arena, " alone needed ", (peak_kib + 1023) / 1024, " MiB"),
                      spell_size(arena, ", which is over the memory budget of ",
                                 budget->size_kib / 1024, " MiB"));
}
