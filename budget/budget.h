// A memory budget that all of a user's jobs share, with no daemon. Nothing here waits or sleeps,
// so one process can look after many jobs.
//
// A job enters, and asks to start until it may. Then it reports its memory until it ends, and
// leaves. Each of those calls sets `entry.due_us`, the time on os_monotonic_us by which the next
// is expected. A job that misses it by seconds is taken to be suspended.
#ifndef BUDGET_BUDGET_H
#define BUDGET_BUDGET_H

#include "budget/ledger.h"
#include "budget/patience.h"
#include "record/row.h"

#define BUDGET_VARIABLE "PROCSTAT_MEMORY"
#define BUDGET_FOLDER_VARIABLE "PROCSTAT_LEDGER"

// As a size: 90% of what is available, within a container's limit.
#define BUDGET_AUTO INT64_C(-1)

// A size as size_parse reads it, or "auto".
bool budget_parse(const char *text, int64_t *size_kib);

typedef struct {
    int64_t size_kib; // Never BUDGET_AUTO, if it opened.
    const char *folder;
    const char *ledger_path;
    Ledger ledger;
    OsFile peaks;
    int64_t processors;
    bool has_warned;
} Budget;

// `folder` holds the ledger; NULL means this user's usual one. The arena must have an `exhausted`
// handler. If this returns false there is no budget, and budget_take_warning says why. If the
// ledger fails later, every job may start and none must stop. It stays open until the process ends.
bool budget_open(Budget *budget, Arena *arena, int64_t size_kib, const char *folder);

// A sentence for the user if the ledger was damaged or cannot be used, but only once; else NULL.
const char *budget_take_warning(Budget *budget);

// The value of BUDGET_VARIABLE that gives a wrapper this same budget. Give it `folder` too, as
// BUDGET_FOLDER_VARIABLE, since its environment may lack what the usual one is found by.
const char *budget_setting(const Budget *budget);

// Names a job from one build to the next. Any of the parts may be NULL.
uint64_t budget_key(const char *folder, const char *tool, const char *output, const char *source);

typedef struct {
    uint64_t key;
    RowKind kind;
    const char *program; // Its name. Jobs of one kind and program are taken to be alike.
    int64_t process;     // If the job is all the descendants of a process: its id.
    bool can_restart;
    // It may be joined by a pipe to a job that is held, so others wait for it only while it works.
    bool may_be_piped;
} BudgetRequest;

typedef struct {
    BudgetRequest request;
    // Its basis is BASIS_REMEMBERED if the job has run before. Its can_restart is cleared once the
    // job is the oldest, and so sure to run to its end.
    LedgerEntry entry;
    // Set this while the job has started other jobs that are under the budget, as a script that
    // calls a compiler does. Its memory still counts, but they do not wait for it to end.
    bool has_jobs_within;
    int64_t retries;
    // Private.
    bool has_waited;
    int64_t resume_us;
    Activity activity;
    int64_t highest_kib;
    double kib_us;
} BudgetJob;

// Joins the queue.
void budget_enter(Budget *budget, BudgetJob *job, BudgetRequest request);

// Whether the job may start now. If so, it counts as running. If `forced` it may, room or not, and
// is never told to stop.
bool budget_try_start(Budget *budget, BudgetJob *job, bool forced);

// From its arrival until its last start, if it has had to wait or to start again; else 0.
int64_t budget_held_us(const BudgetJob *job);

// The two halves of that. Of two jobs that take the same room at once, at least one sees the other
// on its second look, and goes on waiting.
bool budget_find_room(Budget *budget, BudgetJob *job);
bool budget_take_room(Budget *budget, BudgetJob *job);

// The entry of the job whose `process` this is, or NULL. Valid until the next call.
const LedgerEntry *budget_find(Budget *budget, int64_t process);

// Takes the memory and the processor time of the job's processes, leaving out any job within it
// that is under the budget itself. Returns false if the job must stop, which only one that can
// restart ever must. Call budget_requeue when its processes have gone.
bool budget_report(Budget *budget, BudgetJob *job, int64_t memory_kib, int64_t cpu_us);
void budget_requeue(Budget *budget, BudgetJob *job);

// From now on the job is never told to stop.
void budget_forbid_restart(Budget *budget, BudgetJob *job);

// Gives up the job's place, and fills the budget's columns in its row. Its peak is remembered for
// the next build, unless the row's status is a failure. Returns a sentence for the user if the job
// was over the budget by itself; else NULL.
const char *budget_leave(Budget *budget, BudgetJob *job, const char *name, int64_t peak_kib,
                         Row *row);

#endif
