// One run of the wrapper: what was asked, and of which compiler.
#ifndef WRAPPER_TOOL_CALL_H
#define WRAPPER_TOOL_CALL_H

#include "platform/run.h"
#include "toolchain/files/tool_record.h"
#include "wrapper/compiler.h"
#include "wrapper/settings.h"

typedef struct {
    Arena *arena;
    Settings settings;
    Compiler compiler;
    Invocation invocation;
    const char *folder;         // The working directory, or NULL.
    const char *launcher_above; // The name of the launcher that started us, or NULL.
    const char *ancestors;      // For the log. NULL until `run` has told us, or we have looked.
    ToolRecord *record;         // Of its files. NULL for a probe, and without the full log.
} ToolCall;

static inline OsCommand call_command(const ToolCall *call)
{
    return (OsCommand){.arguments = call->compiler.command.items,
                       .program = call->compiler.program.path};
}

// Even a warning can change the answer that a build system draws from a probe, and a cache would
// replay it on every hit.
static inline bool call_may_print(const ToolCall *call)
{
    return call->invocation.kind != ROW_PROBE && !call->launcher_above;
}

// From now on the state folder is that of the user who started `run`. This sets a variable, so
// call it only once the compiler has started, or to report a failure.
void call_adopt_state(const ToolCall *call);

// Tells `run` that this job will have no row. False if there is none to tell, and so to warn.
bool call_report_loss(const ToolCall *call);

#endif
