// How many jobs a build's driver may run at once.
#ifndef PROFILER_WATCH_SLOTS_H
#define PROFILER_WATCH_SLOTS_H

#include "platform/os.h"
#include "profiler/watch/command.h"
#include "toolchain/ancestors.h"

// The driver's -j, or else that of its jobserver, or else its default on so many cores. OS_UNKNOWN
// for a driver that we cannot read, that passes its -j on to another, or that only answers a
// question.
int64_t slots_of_driver(const Command *driver, const char *const *environment, int64_t cores);

// The size of the jobserver in this environment, or OS_UNKNOWN if there is none or it does not say.
int64_t slots_of_jobserver(const char *const *environment);

#endif
