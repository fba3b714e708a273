// What the tests and benchmarks need from the operating system, and the programs do not.
#ifndef PLATFORM_TESTING_H
#define PLATFORM_TESTING_H

#include "platform/run.h"

typedef struct {
    uint64_t id;
    intptr_t handle;
} OsProcess;

// Starts `arguments[0]` and does not wait. `streams` become its standard streams; OS_NO_FILE leaves
// one closed. It inherits nothing else that we opened.
OsError os_test_start(const char *const *arguments, const OsFile streams[3], OsProcess *process);

// Also fills the user, system and peak figures of `usage`, if that is not NULL.
OsExit os_test_wait(OsProcess process, OsUsage *usage);

// Ends a process at once: SIGKILL, or TerminateProcess.
void os_test_kill(OsProcess process);

OsError os_test_pipe(OsFile *reader, OsFile *writer);

// The processor time that this process has spent.
int64_t os_test_cpu_us(void);

// Puts this process in a new session and group, as a daemon puts itself. On Windows the group
// lasts only as long as this process.
bool os_test_new_session(void);

// Ends at once the whole group that `process` leads.
bool os_test_kill_group(OsProcess process);

// `to` must not exist. A copy of a program is a program.
OsError os_copy_file(const char *from, const char *to);

// Makes a copy where the file system has no hard links.
OsError os_hard_link(const char *target, const char *name);

// Gives the program at the absolute path `target` another name: a symbolic link on POSIX, a hard
// link or else a copy on Windows.
OsError os_link_program(const char *target, const char *link);

OsError os_set_modified(const char *path, int64_t modified_us);

// The rest have no meaning on Windows, where each does nothing and none returns true.

bool os_test_has_signals(void);

// Signals go by name, such as "SIGTERM".
bool os_test_signal(uint64_t process_id, const char *name);
bool os_test_ignore_signal(const char *name);
bool os_test_block_signal(const char *name);
const char *os_test_signal_state(const char *name); // "ignored", "blocked" or "default".

// A terminal that passes bytes unchanged: what is written to `device` is read from `screen`.
bool os_test_terminal(int columns, OsFile *screen, OsFile *device);

bool os_test_make_nonblocking(OsFile file);
bool os_test_make_fifo(const char *path);
bool os_test_limit_file_size(int64_t size);

// Gives children a copy of `file` as descriptor `number`, as make does with its jobserver.
bool os_test_share_as(OsFile file, int number);

// Whether `watch_tree` counts a descendant whose parent exits first.
bool os_test_adopts_orphans(void);

#endif
