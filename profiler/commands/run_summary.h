// The few lines that `procstat-build run` prints when the build is over.
#ifndef PROFILER_COMMANDS_RUN_SUMMARY_H
#define PROFILER_COMMANDS_RUN_SUMMARY_H

// Sums up one run of one log on standard error, and ends with the command that tells more, which
// names the log as `log` does. Prints nothing if the run has no rows or the log cannot be read.
void summary_print(const char *log, const char *run);

#endif
