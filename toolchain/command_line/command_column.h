// The column `command`: the names of a job's options, and a check of each argument and variable.
// It holds no value. The arena must have an `exhausted` handler.
#ifndef TOOLCHAIN_COMMAND_LINE_COMMAND_COLUMN_H
#define TOOLCHAIN_COMMAND_LINE_COMMAND_COLUMN_H

#include "toolchain/command_line/invocation.h"

// The files that it names, its jobserver and its colours are left out. A link or an archive has one
// item for the order of its inputs. `more_variables` are NAME=VALUE, or NAME for one that is unset:
// those that the job is known to have read.
Slice command_column_of_tool(Arena *arena, const Invocation *invocation,
                             const char *const *environment, Words more_variables);

// For a program whose options we do not know, so that none is named.
Slice command_column_of_generator(Arena *arena, CommandLine command);

#endif
