// What the wrapper shares with the `run` above it, through that one's state folder.
#ifndef WRAPPER_RUN_STATE_H
#define WRAPPER_RUN_STATE_H

#include "wrapper/tool_call.h"

// From now on the state folder is that of the user who started `run`. This sets a variable, so
// call it only once the compiler has started, or to report a failure.
void run_state_adopt(const ToolCall *call);

// Tells `run` that this job will have no row. False if there is none to tell, and so to warn.
bool run_state_report_loss(const ToolCall *call);

#endif
