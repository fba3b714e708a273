// Gathers a filter's output, so that its sink gets whole lines and few calls.
#ifndef DEMANGLE_FILTER_OUTPUT_H
#define DEMANGLE_FILTER_OUTPUT_H

#include "base/buffer.h"
#include "demangle/procstat_demangle.h"

typedef struct {
    ProcstatSink sink;
    void *context;
    Buffer gathered;
    bool refused; // Once the sink has refused, nothing more is sent.
} FilterOutput;

void output_write(FilterOutput *output, Slice text);

// Puts `escape` before each of the `special` bytes.
void output_write_escaped(FilterOutput *output, Slice text, const char *special, char escape);

// False if the sink has refused.
bool output_flush(FilterOutput *output);

#endif
