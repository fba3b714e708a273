// Waiting for memory, watching the compiler's, and stopping the compiler when the budget says so.
#include "wrapper/admission.h"

#include "platform/processes.h"
#include "record/lost_rows.h"
#include "toolchain/ancestors.h"
#include "toolchain/variables.h"
#include "wrapper/launcher.h"
#include "wrapper/message.h"

enum {
    // The budget asks for samples this far apart only if gibibytes are free.
    ROOMY_INTERVAL_US = 250000,
};

// STATUS_CONTROL_C_EXIT. Where there are signals, os_exit_as ends us by the one that came instead.
static const OsExit INTERRUPTED = {.code = 0xC000013A};

// A token that a killed process held is lost to the build.
static bool may_hold_jobserver_tokens(const ToolCall *call)
{
    if (!call->invocation.links || !slice_contains(slice_of(os_getenv("MAKEFLAGS")), "jobserver")) {
        return false;
    }
    for (size_t i = 0; i < call->compiler.command.count; i++) {
        if (slice_starts_with(slice_of(call->compiler.command.items[i]), "-flto")) {
            return true;
        }
    }
    return false;
}

// rustc takes tokens too, and Cargo starts other jobs on its word that a file is ready. Launchers
// other than ccache hand the job to a server, which would go on with it.
static bool can_restart(const ToolCall *call)
{
    const Compiler *compiler = &call->compiler;
    return compiler->family != TOOL_RUSTC &&
           (!compiler->launcher || tool_is(compiler->launcher, "ccache")) &&
           !may_hold_jobserver_tokens(call) &&
           invocation_can_restart(call->arena, &call->invocation) &&
           relay_can_hold(compiler->family);
}

// Without a log, nobody has asked yet whether a cache is above us.
static bool may_print(const ToolCall *call)
{
    return call_may_print(call) && !launcher_above(call->arena);
}

static void warn_if_troubled(Admission *admission)
{
    const char *warning = budget_take_warning(&admission->budget);
    const ToolCall *call = admission->call;
    if (!warning || !may_print(call)) {
        return;
    }
    call_adopt_state(call);
    if (run_claim_ledger_warning(call->arena, call->settings.log, call->settings.run)) {
        MESSAGE(warning);
    }
}

Admission *admission_request(const ToolCall *call)
{
    if (!call->settings.memory_kib) {
        return NULL;
    }
    Admission *admission = arena_array(call->arena, 1, sizeof *admission);
    admission->call = call;
    bool is_open = budget_open(&admission->budget, call->arena, call->settings.memory_kib,
                               call->settings.ledger);
    warn_if_troubled(admission);
    if (!is_open) {
        return NULL;
    }
    const Invocation *invocation = &call->invocation;
    BudgetRequest request = {
        .key =
            budget_key(call->folder, call->compiler.name, invocation->output, invocation->source),
        .kind = invocation->kind,
        .program = call->compiler.name,
        .process = (int64_t)os_process_id(),
        .can_restart = can_restart(call),
        .may_be_piped = invocation->data_on_stdout || invocation->partly_read ||
                        slice_is(slice_of(invocation->source), "-"),
    };
    budget_enter(&admission->budget, &admission->job, request);
    return admission;
}

static int64_t time_until_due_us(const Admission *admission)
{
    return figure_max(admission->job.entry.due_us - os_monotonic_us(), 0);
}

int64_t admission_tick(Admission *admission, OsChild *child)
{
    if (time_until_due_us(admission)) {
        return time_until_due_us(admission);
    }
    if (admission->relay->mode != RELAY_HOLDING || os_stop_was_requested()) {
        budget_forbid_restart(&admission->budget, &admission->job);
    }
    const LedgerEntry *entry = &admission->job.entry;
    OsTreeUse use = os_child_sample(child, entry->due_us - entry->seen_us < ROOMY_INTERVAL_US);
    if (!budget_report(&admission->budget, &admission->job, use.memory_kib, use.cpu_us)) {
        relay_discard(admission->relay);
        os_child_stop(child);
    } else if (!entry->can_restart) {
        relay_release(admission->relay);
    }
    return time_until_due_us(admission);
}

// A budget that was set below the runner is meant for a build that a test makes.
static bool runs_tests_in_our_budget(Arena *arena, const OsOrigin *process)
{
    Slice name = tool_name(process->name);
    KnownProgram known = program_named(name);
    // Meson builds the tests too, and sets this variable only when it runs one.
    bool runs_tests = (known.role == ROLE_TEST_RUNNER && !(known.traits & TRAIT_BUILDS)) ||
                      (slice_is(name, "meson") && os_getenv("MESON_TEST_ITERATION"));
    OsProcessCommand command;
    return runs_tests && os_process_command(arena, (uint64_t)process->id, &command) &&
           slice_is(slice_of(variable_in(command.environment.items, BUDGET_VARIABLE)),
                    os_getenv(BUDGET_VARIABLE));
}

// A test may have a time limit, and a job above us may be waiting for us. A wrapper says in the
// environment that it is above us, but something between may have cleared that.
static bool must_not_wait(Admission *admission)
{
    OsOrigin above = {.parent = os_parent_id()};
    for (int depth = 0; depth < MAX_ANCESTORS && above.parent; depth++) {
        if (budget_find(&admission->budget, above.parent)) {
            return true;
        }
        if (!os_process_origin(above.parent, &above)) {
            break;
        }
        if (runs_tests_in_our_budget(admission->call->arena, &above)) {
            return true;
        }
    }
    return false;
}

static void wait_for_room(Admission *admission)
{
    bool forced = must_not_wait(admission);
    while (forced || !os_stop_was_requested()) {
        if (budget_try_start(&admission->budget, &admission->job, forced)) {
            return;
        }
        os_sleep_us(time_until_due_us(admission));
    }
    budget_leave(&admission->budget, &admission->job, NULL, OS_UNKNOWN, &(Row){0});
    os_exit_as(INTERRUPTED);
}

void admission_wait(Admission *admission, Relay *relay, OsCommand *command)
{
    wait_for_room(admission);
    admission->relay = relay;
    admission->leftovers = (Leftovers){0};
    if (admission->job.entry.can_restart) {
        relay_hold(relay, command);
        admission->leftovers = leftovers_expect(admission->call->arena);
    }
    command->supervised = true;
}

bool admission_must_repeat(Admission *admission)
{
    bool was_stopped = admission->relay->mode == RELAY_DISCARDING;
    if (was_stopped) {
        leftovers_remove(admission->call, &admission->leftovers);
        budget_requeue(&admission->budget, &admission->job);
    }
    leftovers_forget(&admission->leftovers);
    return was_stopped;
}

static const char *name_of(const ToolCall *call)
{
    const Invocation *invocation = &call->invocation;
    const char *file = invocation->output ? invocation->output : invocation->source;
    return file ? file : call->compiler.name;
}

void admission_finish(Admission *admission, Row *job)
{
    int64_t peak_kib = figure_max(job->usage.peak_kib, job->usage.tree_peak_kib);
    const char *excess =
        budget_leave(&admission->budget, &admission->job, name_of(admission->call), peak_kib, job);
    warn_if_troubled(admission);
    if (excess && may_print(admission->call)) {
        MESSAGE(excess);
    }
}
