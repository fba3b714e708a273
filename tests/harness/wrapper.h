// What the tests of procstat-cc share: a fake `cc`, and a look into the log.
#ifndef TESTS_HARNESS_WRAPPER_H
#define TESTS_HARNESS_WRAPPER_H

#include "record/row.h"
#include "tests/harness/test.h"

#define TEST_LOG "log.csv"

// The command `procstat-cc ARGUMENT...`.
#define WRAPPER(t, ...) ARGS(test_program(t, "procstat-cc"), __VA_ARGS__)
#define WRAPPED_COMPILE(t) WRAPPER(t, "-c", "a.c")

// Makes the fake compiler the `cc` on PATH, with this script, and turns the log on.
void wrapper_set_up(Test *t, const char *script);

// Sets up, and runs `procstat-cc -c a.c`.
Result wrapper_compile(Test *t, const char *script);

// A link to procstat-cc at `path`, which gets the system's program suffix. Returns its full path.
const char *wrapper_link(Test *t, const char *path);

// Skips the case and returns false where there are no signals, terminals or descriptors to test.
bool wrapper_require_posix(Test *t);

// The rows of TEST_LOG, counted from 0 after the header. No field may hold a comma.
size_t log_rows(Test *t);
const char *log_field(Test *t, size_t row, Column column);
int64_t log_figure(Test *t, size_t row, Column column); // OS_UNKNOWN if empty.

// A program's file name on this system: "cc" or "cc.exe".
const char *program_name(Test *t, const char *name);

#endif
