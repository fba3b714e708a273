// What a run was asked to build, so that `check` can tell whether two runs had the same goals.
#ifndef PROFILER_WATCH_GOALS_H
#define PROFILER_WATCH_GOALS_H

typedef struct {
    char letters[12];
} GoalsDigest;

// A digest of the command, in letters, without options such as -j that change no output. A build
// tool's targets and paths count in full. Of any other argument, which may be a secret, only one
// byte's worth does, so the digest cannot confirm a guess. `command` ends with NULL.
GoalsDigest goals_digest(const char *const *command);

#endif
