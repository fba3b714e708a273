// Which streams to relay, and the relaying.
#include "wrapper/relay.h"

enum {
    HOLD_LIMIT = 1 << 20,
};

static bool can_capture(OsStream stream, ToolFamily family)
{
    OsFile file = os_standard(stream);
    OsFileInfo info;
    if (os_file_info(file, &info)) {
        return false;
    }
    // Through a pipe a compiler drops its colours, and only new arguments would bring them back.
    bool never_colours = family == TOOL_CL || family == TOOL_LINK || family == TOOL_LIB;
    return OS_TRAITS.pseudo_terminals || never_colours || !os_is_terminal(file);
}

unsigned relay_choose_streams(const Invocation *invocation)
{
    if (invocation->wants_raw || invocation->kind == ROW_PROBE) {
        return 0;
    }
    unsigned errors = can_capture(OS_STDERR, invocation->family) ? OS_CAPTURE_ERRORS : 0;
    if (invocation->data_on_stdout) {
        return errors;
    }
    // Under 2>&1 two channels would lose the order of the lines.
    if (errors && os_same_file(os_standard(OS_STDOUT), os_standard(OS_STDERR))) {
        return invocation->stdout_unknown ? 0 : OS_CAPTURE_MERGED;
    }
    bool output = invocation->diagnoses_on_stdout && !invocation->stdout_unknown &&
                  can_capture(OS_STDOUT, invocation->family);
    return errors | (output ? OS_CAPTURE_OUTPUT : 0);
}

// Only a reader that has gone closes the stream. A full disk must not kill the compiler with
// SIGPIPE, since it would not have without us.
static bool write_out(void *context, const char *bytes, size_t size)
{
    const RelayStream *relayed = context;
    return !os_error_is_broken_pipe(os_write(os_standard(relayed->stream), (Slice){bytes, size}));
}

static bool pass_on(Relay *relay, RelayStream *relayed, Slice bytes)
{
    killed_tool_watch(&relay->killed, bytes);
    if (relayed->needs_filter) {
        relayed->needs_filter = false;
        relayed->filter =
            procstat_filter_new(PROCSTAT_SYNTAX_TEXT, relay->options, write_out, relayed);
    }
    return relayed->filter ? procstat_filter_feed(relayed->filter, bytes.data, bytes.size)
                           : write_out(relayed, bytes.data, bytes.size);
}

static void stop_holding(Relay *relay, RelayMode mode)
{
    relay->mode = mode;
    RelayStream *streams[] = {&relay->output, &relay->errors};
    for (size_t i = 0; i < 2; i++) {
        if (mode == RELAY_PASSING && streams[i]->held.size) {
            pass_on(relay, streams[i], buffer_slice(&streams[i]->held));
        }
        buffer_free(&streams[i]->held);
    }
}

void relay_release(Relay *relay)
{
    stop_holding(relay, RELAY_PASSING);
}

void relay_discard(Relay *relay)
{
    stop_holding(relay, RELAY_DISCARDING);
}

static bool receive(void *context, OsStream stream, Slice bytes)
{
    Relay *relay = context;
    RelayStream *relayed = stream == OS_STDOUT ? &relay->output : &relay->errors;
    if (relay->mode == RELAY_DISCARDING) {
        return true;
    }
    if (relay->mode == RELAY_HOLDING && bytes.size && relayed->held.size < HOLD_LIMIT &&
        buffer_reserve(&relayed->held, bytes.size)) {
        buffer_append(&relayed->held, bytes);
        return true;
    }
    relay_release(relay);
    if (bytes.size) {
        return pass_on(relay, relayed, bytes);
    }
    if (relayed->filter) {
        procstat_filter_finish(relayed->filter);
        procstat_filter_free(relayed->filter);
    }
    return true;
}

static void capture(OsCommand *command, unsigned streams)
{
    command->capture = streams;
    if (streams) {
        // Under Visual Studio this makes its tools write to the IDE and past our pipe.
        os_setenv("VS_UNICODE_OUTPUT", NULL);
    }
}

void relay_attach(Relay *relay, unsigned streams, unsigned demangle_flags, OsCommand *command)
{
    *relay = (Relay){
        .options.flags = demangle_flags,
        .output = {.stream = OS_STDOUT, .needs_filter = (streams & OS_CAPTURE_OUTPUT) != 0},
        .errors = {.stream = OS_STDERR,
                   .needs_filter = (streams & (OS_CAPTURE_ERRORS | OS_CAPTURE_MERGED)) != 0},
    };
    command->receive = receive;
    command->context = relay;
    capture(command, streams);
}

void relay_listen(OsCommand *command)
{
    if (!command->capture && can_capture(OS_STDERR, TOOL_OTHER) &&
        !os_same_file(os_standard(OS_STDOUT), os_standard(OS_STDERR))) {
        capture(command, OS_CAPTURE_ERRORS);
    }
}

bool relay_can_hold(ToolFamily family)
{
    return can_capture(OS_STDOUT, family) && can_capture(OS_STDERR, family);
}

void relay_hold(Relay *relay, OsCommand *command)
{
    relay->mode = RELAY_HOLDING;
    bool merged = os_same_file(os_standard(OS_STDOUT), os_standard(OS_STDERR));
    capture(command, merged ? OS_CAPTURE_MERGED : OS_CAPTURE_OUTPUT | OS_CAPTURE_ERRORS);
}
