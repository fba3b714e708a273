// Following the standard streams down the tree of traced processes.
#include "profiler/watch/streams.h"

#include "platform/watch.h"

static bool is_among(OsIdentity stream, const OsIdentity pair[2])
{
    return stream.number &&
           (os_identity_equals(stream, pair[0]) || os_identity_equals(stream, pair[1]));
}

Streams streams_of_command(uint64_t process)
{
    return (Streams){.shown = {os_trace_stream(process, OS_STDOUT).identity,
                               os_trace_stream(process, OS_STDERR).identity}};
}

Streams streams_below_driver(uint64_t process, const Command *driver, Streams inherited)
{
    const OsIdentity *own = inherited.own;
    OsFileInfo output = os_trace_stream(process, OS_STDOUT);
    Streams streams = {.shown = {inherited.shown[0], inherited.shown[1]}};
    if (is_among(output.identity, own)) {
        return streams;
    }
    // GNU make gives a recipe its own streams, or under -O a file. BSD's gives it a pipe.
    streams.is_in_substitution = driver->known.traits & TRAIT_MAKE &&
                                 output.kind == OS_FILE_OTHER && strcmp(driver->name, "bmake") != 0;
    // Cargo keeps what it collects in files.
    if (!streams.is_in_substitution && !(driver->known.traits & TRAIT_CARGO) &&
        is_among(own[0], inherited.shown) && is_among(own[1], inherited.shown)) {
        streams = streams_of_command(process);
    }
    return streams;
}

void streams_note_driver(uint64_t process, Streams *streams)
{
    Streams own = streams_of_command(process);
    streams->own[0] = own.shown[0];
    streams->own[1] = own.shown[1];
}

bool streams_show_errors(uint64_t process, const Streams *streams)
{
    return is_among(os_trace_stream(process, OS_STDERR).identity, streams->shown);
}
