// Writing a finished job wherever the settings ask.
#ifndef WRAPPER_RECORDING_H
#define WRAPPER_RECORDING_H

#include "wrapper/steps.h"

// Call before the job starts, for ToolCall.record.
ToolRecord *recording_begin(const ToolCall *call);

// Completes the rows, which hold what was measured, and writes them. A failure costs one warning.
void recording_write(const ToolCall *call, Row *job, const Steps *steps);

// Whether `path` is another name for what standard output is open on.
bool recording_is_standard_output(const char *path);

#endif
