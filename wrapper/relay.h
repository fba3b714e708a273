// Passing the compiler's diagnostics through the demangler on their way to the user.
#ifndef WRAPPER_RELAY_H
#define WRAPPER_RELAY_H

#include "base/buffer.h"
#include "demangle/procstat_demangle.h"
#include "platform/run.h"
#include "toolchain/command_line/invocation.h"
#include "wrapper/killed_tool.h"

typedef struct {
    OsStream stream;
    bool needs_filter;
    Buffer held;
    ProcstatFilter *filter; // Made at the first byte, since most compiles print nothing.
} RelayStream;

typedef enum {
    RELAY_PASSING,
    RELAY_HOLDING,    // The job may be started again, and would say it all a second time.
    RELAY_DISCARDING, // It will be.
} RelayMode;

typedef struct {
    RelayMode mode;
    ProcstatOptions options;
    RelayStream output;
    RelayStream errors;
    KilledTool killed;
} Relay;

// Which streams can be demangled without harm, as OS_CAPTURE_ flags.
unsigned relay_choose_streams(const Invocation *invocation);

// Sets `command` to deliver to `relay`, which must last while it runs.
void relay_attach(Relay *relay, unsigned streams, unsigned demangle_flags, OsCommand *command);

// After relay_attach: passes standard error on unchanged, so that a killed tool is noticed.
void relay_listen(OsCommand *command);

// Whether both streams can be captured without harm, as relay_hold needs.
bool relay_can_hold(ToolFamily family);

// After relay_attach: captures both streams and holds them back. The holding ends by itself when a
// stream does, or when 1 MiB is held.
void relay_hold(Relay *relay, OsCommand *command);

// Each ends the holding: one passes on what is held, and the other drops it and all that follows.
void relay_release(Relay *relay);
void relay_discard(Relay *relay);

#endif
