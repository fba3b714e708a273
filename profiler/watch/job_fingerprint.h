// The fingerprints of the jobs whose rows `run` itself writes.
#ifndef PROFILER_WATCH_JOB_FINGERPRINT_H
#define PROFILER_WATCH_JOB_FINGERPRINT_H

#include "profiler/watch/tree.h"

// Call when a process of a generator has started a program. If it is traced, it is still stopped.
void job_fingerprint_note_program(const Process *process, const OsProgram *program,
                                  const RunLog *log);

// Fills the columns of its files and its command. `command` is the one that names the job.
void job_fingerprint_record(WatchedJob *job, const Command *command, const RunLog *log, Row *row);

#endif
