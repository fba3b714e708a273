// Noticing that one of a driver's tools was killed.
//
// When memory runs out the kernel kills the largest process, such as cc1plus, and the driver only
// exits with 1. Its message is then the one sign of what happened.
#ifndef WRAPPER_KILLED_TOOL_H
#define WRAPPER_KILLED_TOOL_H

#include "base/slice.h"

// A zeroed KilledTool has seen nothing.
typedef struct {
    char name[32]; // Empty until one is seen.
} KilledTool;

// Drivers write such a message in one piece, so each piece is searched alone.
void killed_tool_watch(KilledTool *killed, Slice diagnostics);

#endif
