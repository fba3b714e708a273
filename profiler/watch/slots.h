// How many jobs a build's driver may run at once.
#ifndef PROFILER_WATCH_SLOTS_H
#define PROFILER_WATCH_SLOTS_H

#include "platform/os.h"
#include "profiler/watch/command.h"
#include "toolchain/ancestors.h"

// The driver's -j, or its default on so many cores. OS_UNKNOWN for a driver that we cannot read, or
// that passes its -j on to another.
int64_t slots_of_driver(const Command *driver, const char *const *environment, int64_t cores);

#endif
