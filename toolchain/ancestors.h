// The column `ancestors`: the processes above a job, outermost first. It is a timed list whose tags
// are NAME[=ROLE][/jSLOTS]:ID and whose times are the processes' starts. The role is left out where
// the table of programs gives the same for that name.
#ifndef TOOLCHAIN_ANCESTORS_H
#define TOOLCHAIN_ANCESTORS_H

#include "base/buffer.h"
#include "toolchain/programs.h"

#define ANCESTORS_VARIABLE "PROCSTAT_ANCESTORS"
#define SLOTS_UNLIMITED INT64_MAX

enum {
    // Recursive makes reach about 15. Deeper processes are left out.
    MAX_ANCESTORS = 32,
};

typedef struct {
    Slice name;
    ProgramRole role; // A script that a shell runs is a shell.
    int64_t slots;    // A driver's own -j or SLOTS_UNLIMITED; 0 if that is unknown.
    int64_t id;
    int64_t start_ms;
} Ancestor;

// Takes the next from `list`. `ancestor` holds the one before it, and is zeroed for the first.
bool ancestors_next(Slice *list, Ancestor *ancestor);

// Whatever is compiled below a process that configures the build is a probe.
bool ancestors_include_configure(Slice list);

// When the outermost of them started, in milliseconds since 1970; 0 if the list is empty.
int64_t ancestors_build_start_ms(Slice list);

// Adds a child of the list's last process.
void ancestors_append(Buffer *list, Ancestor ancestor);

// This process's ancestors, as far up as the build's driver, or as far as the system can say.
const char *ancestors_find(Arena *arena);

#endif
