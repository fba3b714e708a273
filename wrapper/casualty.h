// Noticing that one of a driver's tools was killed.
//
// When memory runs out the kernel kills the largest process, such as cc1plus, and the driver only
// exits with 1. Its message is then the one sign of what happened.
#ifndef WRAPPER_CASUALTY_H
#define WRAPPER_CASUALTY_H

#include "base/slice.h"

// A zeroed Casualty has seen nothing.
typedef struct {
    char tool[32]; // Empty until one is seen.
} Casualty;

// Drivers write such a message in one piece, so each piece is searched alone.
void casualty_watch(Casualty *casualty, Slice diagnostics);

#endif
