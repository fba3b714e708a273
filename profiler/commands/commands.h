// The commands of procstat-build. Each takes the arguments after its name, which end with NULL, and
// returns the exit status.
#ifndef PROFILER_COMMANDS_COMMANDS_H
#define PROFILER_COMMANDS_COMMANDS_H

int command_run(char **arguments); // Once the build has started, ends the process as that ends.
int command_report(char **arguments);
int command_why(char **arguments);
int command_check(char **arguments);
int command_top(char **arguments);
int command_runs(char **arguments);
int command_jobs(char **arguments);
int command_diff(char **arguments);

#endif
