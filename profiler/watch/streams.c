// Following the standard streams down the tree of traced processes.
#include "profiler/watch/streams.h"

static bool is_among(OsIdentity stream, StreamPair pair)
{
    return stream.number &&
           (os_identity_equals(stream, pair.output) || os_identity_equals(stream, pair.errors));
}

StreamPair streams_of(uint64_t process)
{
    return (StreamPair){os_trace_stream(process, OS_STDOUT).identity,
                        os_trace_stream(process, OS_STDERR).identity};
}

Streams streams_below_driver(uint64_t process, const Command *driver, Streams inherited)
{
    StreamPair own = inherited.own;
    OsFileInfo output = os_trace_stream(process, OS_STDOUT);
    Streams streams = {.shown = inherited.shown};
    if (is_among(output.identity, own)) {
        return streams;
    }
    // GNU make gives a recipe its own streams, or under -O a file. BSD's gives it a pipe.
    streams.is_in_substitution = driver->known.traits & TRAIT_MAKE &&
                                 output.kind == OS_FILE_OTHER && strcmp(driver->name, "bmake") != 0;
    // Cargo keeps what it collects in files.
    if (!streams.is_in_substitution && !(driver->known.traits & TRAIT_CARGO) &&
        is_among(own.output, inherited.shown) && is_among(own.errors, inherited.shown)) {
        streams.shown = streams_of(process);
    }
    return streams;
}

bool streams_show_errors(uint64_t process, const Streams *streams)
{
    return is_among(os_trace_stream(process, OS_STDERR).identity, streams->shown);
}
