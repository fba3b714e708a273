// What the files of the POSIX back end share.
#ifndef PLATFORM_POSIX_POSIX_H
#define PLATFORM_POSIX_POSIX_H

#include "platform/run.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

// ---- clock.c ----

int64_t clock_read_us(clockid_t clock);
struct timespec clock_timespec(int64_t time_us);

static inline int64_t timespec_us(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static inline int64_t timeval_us(struct timeval time)
{
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

// ---- file.c ----

// Moves a new descriptor above the standard three, keeping it close-on-exec. Passes -1 through.
int descriptor_above_standard(int descriptor);

// Both ends are close-on-exec, and above the standard three.
bool descriptor_pipe(int ends[2]);
bool descriptor_socket_pair(int ends[2]);

OsFileInfo file_info_from_stat(const struct stat *status);

// ---- terminal.c ----

// A pseudo-terminal as wide as `model` that passes bytes unchanged: ends[0] reads what is written
// to ends[1].
bool terminal_open_like(int model, int ends[2]);

// ---- signals.c ----

// Returns the mask that was in force.
sigset_t signals_block_all(void);

// Catches those that are to be passed to a child. Every signal must be blocked.
void signals_prepare(void);

// In the new child: puts back the dispositions and the mask that this process inherited.
void signals_restore_in_child(const sigset_t *inherited);

// Starts passing signals to `child`, or stops if that is 0.
void signals_forward_to(pid_t child);

// 0 for an unknown name.
int signals_number(const char *name);

// ---- group_probe.c ----

enum {
    // Starting the probe takes about half a millisecond, which is 0.25% of this.
    GROUP_PROBE_DELAY_US = 200000,
};

// Does nothing if it has been started. It is a child of this process until group_probe_stop,
// which is called once no handler will ask it.
void group_probe_start(void);
void group_probe_stop(void);

// fork, with the probe started before the child goes on. A child that ran first could handle a
// signal that the probe missed; and a probe that came first could get one that the child missed.
// Every signal must be blocked.
pid_t group_probe_fork(void);

// 0 if there is none.
pid_t group_probe_process(void);

// For the handler of a signal, which must block all others. False if there is no probe.
bool group_probe_received(int signal);

// ---- spawn.c ----

// Starts a program with `output` and `errors` in place of ours, unless they are -1. On success,
// SIGCHLD is left blocked; `inherited` receives the mask to put back.
OsError spawn_child(const OsCommand *command, int output, int errors, sigset_t *inherited,
                    pid_t *child);

// ---- capture.c ----

// One stream on its way from the child to the receiver.
typedef struct {
    OsStream stream;
    int reader; // -1 if the stream is not captured, or has ended.
    int writer; // The child's end, until the child has it.
} Channel;

typedef struct {
    const OsCommand *command;
    Channel channels[2]; // Output, then errors.
} Capture;

void capture_open(Capture *capture, const OsCommand *command);
void capture_close_writers(Capture *capture);

// Delivers what arrives until a signal that `mask` allows does, or `timeout_us` has passed (never,
// if it is negative). May return sooner.
void capture_wait(Capture *capture, const sigset_t *mask, int64_t timeout_us);

// After the child's exit: delivers what is left, and ends every stream.
void capture_finish(Capture *capture);

// ---- process.c ----

OsExit process_ending(int status);

// Adds the figures of a process that has ended, and of the descendants that it waited for.
void process_add_usage(OsUsage *usage, const struct rusage *used);

#endif
