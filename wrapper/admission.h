// A compiler under the memory budget: it waits for room, is watched while it runs, and may be
// stopped and tried again.
#ifndef WRAPPER_ADMISSION_H
#define WRAPPER_ADMISSION_H

#include "budget/budget.h"
#include "wrapper/leftovers.h"
#include "wrapper/relay.h"

typedef struct {
    const ToolCall *call;
    Budget budget;
    BudgetJob job;
    // Of the present try.
    Relay *relay;
    Leftovers leftovers;
} Admission;

// Joins the queue. NULL if there is no budget, or after a warning if it cannot be kept.
Admission *admission_request(const ToolCall *call);

// Returns when the job may start, with `command` and its `relay` set up for that.
void admission_wait(Admission *admission, Relay *relay, OsCommand *command);

// Call while the compiler runs, as an OsTicker is called. It may stop the compiler.
int64_t admission_tick(Admission *admission, OsChild *child);

// Call after each try. If it was stopped, this removes what it left and queues the job again.
bool admission_must_repeat(Admission *admission);

// Gives up the job's place, and fills the budget's columns in its row.
void admission_finish(Admission *admission, Row *job);

#endif
