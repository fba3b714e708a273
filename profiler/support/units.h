// Figures as people read them: three digits and a unit. An unknown figure is "-".
#ifndef PROFILER_SUPPORT_UNITS_H
#define PROFILER_SUPPORT_UNITS_H

#include "base/words.h"

// 840 us, 12.3 ms, 4.56 s, 2m 05s, 1h 02m
const char *units_time(Arena *arena, int64_t time_us);

// 512 KiB, 80.3 MiB, 1.20 GiB
const char *units_memory(Arena *arena, int64_t memory_kib);

// The same, from bytes.
const char *units_bytes(Arena *arena, int64_t bytes);

// +4.2%, -18%
const char *units_change(Arena *arena, int64_t from, int64_t to);

// 1,234
const char *units_number(Arena *arena, size_t count);

// 1 job, 1,234 jobs
const char *units_count(Arena *arena, size_t count, const char *noun);

// Appends a sentence such as "Skipped 2 rows." to a list, unless the count is 0.
void units_add_note(Arena *arena, Words *notes, const char *before, size_t count, const char *noun,
                    const char *after);

// 42%, <1%
const char *units_share(Arena *arena, int64_t part, int64_t whole);

// How a process failed: exit 1, SIGKILL, 0xC0000005
const char *units_status(Arena *arena, const char *status);

#endif
