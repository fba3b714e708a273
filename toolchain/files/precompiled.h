// The precompiled header that gcc reads in place of a header. A dependency file names neither.
#ifndef TOOLCHAIN_FILES_PRECOMPILED_H
#define TOOLCHAIN_FILES_PRECOMPILED_H

#include "toolchain/command_line/invocation.h"

// At most one path. `headers` are those of the job's dependency file. The arena must have an
// `exhausted` handler.
Words precompiled_find(Arena *arena, const Invocation *invocation, Words headers);

#endif
