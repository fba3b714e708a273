// Running the compiler that has been chosen, and ending as it ended.
#ifndef WRAPPER_EXECUTE_H
#define WRAPPER_EXECUTE_H

#include "wrapper/tool_call.h"

// Call once the compiler is chosen. From then on, running out of memory costs only the measurement.
void execute_begin(const ToolCall *call);

// The `exhausted` handler for the call's arena.
void execute_out_of_memory(void);

// Keeps to the memory budget, measures, records and demangles, as the settings ask. The command
// line must have been read.
_Noreturn void execute_call(ToolCall *call);

// Becomes the compiler.
_Noreturn void execute_unmeasured(const ToolCall *call);

#endif
