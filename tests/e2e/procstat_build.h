// Running procstat-build, and writing logs for it.
#ifndef TESTS_E2E_PROCSTAT_BUILD_H
#define TESTS_E2E_PROCSTAT_BUILD_H

#include "tests/harness/test.h"

#define RUN_BUILD(t, ...) test_run(t, ARGS(test_program(t, "procstat-build"), __VA_ARGS__))

#define LOG_HEADER                                                                                 \
    "tool,output,wall_us,user_us,peak_kib,system_us,tree_peak_kib,start,status,kind,source,"       \
    "directory,launcher,host,run\n"

// A start, from its two digits of seconds.
#define AT(seconds) "2026-03-01T09:30:" #seconds ".000000Z"

#endif
