// Running the chosen compiler: measured and relayed, or in our place.
#include "wrapper/execute.h"

#include "toolchain/ancestors.h"
#include "wrapper/admission.h"
#include "wrapper/message.h"
#include "wrapper/pace.h"
#include "wrapper/recording.h"

#include <setjmp.h>

// How far the job has come, for the moment when memory runs out.
static struct {
    const ToolCall *call; // Once its compiler is chosen.
    jmp_buf *escape;      // While that runs, and we work beside it.
    const OsExit *ending; // Once it has run.
    bool has_given_up;
} progress;

static _Noreturn void fail_to_run(const ToolCall *call, OsError error)
{
    MESSAGE("cannot run ", call->compiler.program.path, ": ", os_error_text(error));
    os_exit_as(ending_of_failed_start(error));
}

void execute_unmeasured(const ToolCall *call)
{
    OsCommand command = call_command(call);
    fail_to_run(call, os_exec(&command));
}

static _Noreturn void give_up_measuring(const ToolCall *call, const char *cause)
{
    // Reporting may itself run out of memory.
    bool is_first = !progress.has_given_up;
    progress.has_given_up = true;
    if (!(is_first && call_report_loss(call)) && call_may_print(call)) {
        MESSAGE("cannot measure this command: ", cause);
    }
    if (progress.ending) {
        os_exit_as(*progress.ending);
    }
    if (call->settings.steps) {
        settings_hide_from_clang();
    }
    execute_unmeasured(call);
}

void execute_out_of_memory(void)
{
    if (progress.escape) {
        longjmp(*progress.escape, 1);
    }
    if (progress.call) {
        give_up_measuring(progress.call, "out of memory");
    }
    MESSAGE("out of memory");
    os_exit_as((OsExit){.code = STATUS_CANNOT_RUN});
}

void execute_begin(const ToolCall *call)
{
    progress.call = call;
}

enum {
    IDLE_TICK_US = 1000000,
};

// What is done while the compiler runs, where it delays nothing.
typedef struct {
    ToolCall *call;
    Pace pace;
    Admission *admission; // Or NULL.
} Ticking;

// Returns whether there is more to do. If memory runs out here, the compiler must still be awaited
// and not started again, so the job only loses its fingerprint.
static bool work_on_record(Ticking *volatile ticking)
{
    jmp_buf escape;
    if (setjmp(escape)) {
        progress.escape = NULL;
        ticking->call->record = NULL;
        return false;
    }
    progress.escape = &escape;
    ToolCall *call = ticking->call;
    if (!call->ancestors) {
        call->ancestors = ancestors_find(call->arena);
    }
    // Nothing is hashed at the first tick, since a short job's end would be noticed late.
    bool has_more = ticking->pace.interval_us &&
                    tool_record_work_ahead(call->record, slice_of(call->settings.run));
    progress.escape = NULL;
    return has_more;
}

static int64_t on_tick(void *context, OsChild *child)
{
    Ticking *ticking = context;
    bool has_more = ticking->call->record && work_on_record(ticking);
    // The pace of this machine says nothing of a job that only waits.
    int64_t pace_us = os_child_is_idle(child) ? IDLE_TICK_US : pace_tick(&ticking->pace);
    int64_t admission_us = ticking->admission ? admission_tick(ticking->admission, child) : pace_us;
    return has_more ? 0 : admission_us < pace_us ? admission_us : pace_us;
}

static OsCommand measured_command(const ToolCall *call, unsigned relayed_streams, Relay *relay)
{
    OsCommand command = call_command(call);
    command.watch_tree =
        settings_record_anything(&call->settings) && call->invocation.kind != ROW_PROBE;
    command.await_orphans = call->invocation.links;
    relay_attach(relay, relayed_streams, call->settings.demangle_flags, &command);
    // Cargo asks for JSON, which is not demangled. But only that tells of a linker that was killed.
    if (call->settings.log && call->compiler.family == TOOL_RUSTC && command.watch_tree &&
        call->invocation.links) {
        relay_listen(&command);
    }
    return command;
}

static _Noreturn void run_compiler(ToolCall *call, unsigned relayed_streams, Admission *admission)
{
    Row job = row_unknown();
    OsExit ending = {0};
    Relay relay;
    Steps steps;
    OsError error;
    // Under a budget there may be several tries, of which only the last counts.
    do {
        OsCommand command = measured_command(call, relayed_streams, &relay);
        if (admission) {
            admission_wait(admission, &relay, &command);
        }
        Ticking ticking = {.call = call, .admission = admission};
        if (admission || (command.watch_tree && call->settings.log)) {
            command.tick = on_tick;
            command.tick_context = &ticking;
        }
        steps = steps_request(call, &command.arguments);
        error = os_run(&command, &ending, &job.usage);
        progress.ending = error || relay.mode == RELAY_DISCARDING ? NULL : &ending;
        job.pace_ns = pace_finish_ns(&ticking.pace);
        steps_collect(call, &steps, job.usage.peak_kib);
    } while (admission && admission_must_repeat(admission));
    job.status = row_status(call->arena, ending);
    if (admission) {
        admission_finish(admission, &job);
    }
    if (!error) {
        if (ending.code && relay.killed.name[0]) {
            steps_note_killed(call, &steps, relay.killed.name);
        }
        bool is_failed_trial = call->settings.is_trial && ending.code;
        job.kind = is_failed_trial ? ROW_PROBE : invocation_row_kind(&call->invocation);
        recording_write(call, &job, &steps);
        os_exit_as(ending);
    }
    if (!os_error_is_shortage(error)) {
        fail_to_run(call, error);
    }
    give_up_measuring(call, os_error_text(error));
}

void execute_call(ToolCall *call)
{
    if (call->invocation.query) {
        execute_unmeasured(call);
    }
    const Settings *settings = &call->settings;
    os_survive_failed_writes();
    for (size_t i = 0; call_may_print(call) && i < settings->complaints.count; i++) {
        MESSAGE(settings->complaints.items[i]);
    }
    unsigned streams = settings->demangle ? relay_choose_streams(&call->invocation) : 0;
    Admission *admission = admission_request(call);
    if (!streams && !admission && !settings_record_anything(settings)) {
        execute_unmeasured(call);
    }
    call->record = recording_begin(call);
    run_compiler(call, streams, admission);
}
