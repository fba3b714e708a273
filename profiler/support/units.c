// Rounding figures and choosing their units.
#include "profiler/support/units.h"

#include "base/array.h"
#include "base/format.h"

#include <inttypes.h>

static const char UNKNOWN[] = "-";

static const char *three_digits(Arena *arena, double value, const char *unit)
{
    return arena_format(arena, "%.*f %s", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value, unit);
}

const char *units_time(Arena *arena, int64_t time_us)
{
    if (time_us < 0) {
        return UNKNOWN;
    }
    if (time_us < 1000) {
        return arena_format(arena, "%" PRId64 " %s", time_us, time_us ? "us" : "s");
    }
    if (time_us < 999500) {
        return three_digits(arena, (double)time_us / 1e3, "ms");
    }
    if (time_us < 59950000) {
        return three_digits(arena, (double)time_us / 1e6, "s");
    }
    int64_t seconds = (time_us / 500000 + 1) / 2;
    if (seconds < 3600) {
        return arena_format(arena, "%" PRId64 "m %02" PRId64 "s", seconds / 60, seconds % 60);
    }
    int64_t minutes = (seconds + 30) / 60;
    return arena_format(arena, "%" PRId64 "h %02" PRId64 "m", minutes / 60, minutes % 60);
}

const char *units_memory(Arena *arena, int64_t memory_kib)
{
    static const char *const UNITS[] = {"MiB", "GiB", "TiB"};
    if (memory_kib < 1000) {
        return memory_kib < 0 ? UNKNOWN : arena_format(arena, "%" PRId64 " KiB", memory_kib);
    }
    double value = (double)memory_kib / 1024;
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++) {
        value /= 1024;
    }
    return three_digits(arena, value, UNITS[unit]);
}

const char *units_number(Arena *arena, size_t count)
{
    if (count < 1000) {
        return arena_format(arena, "%zu", count);
    }
    return arena_format(arena, "%s,%03zu", units_number(arena, count / 1000), count % 1000);
}

const char *units_count(Arena *arena, size_t count, const char *noun)
{
    return arena_format(arena, "%s %s%s", units_number(arena, count), noun, count == 1 ? "" : "s");
}

void units_add_note(Arena *arena, Words *notes, const char *before, size_t count, const char *noun,
                    const char *after)
{
    if (count) {
        words_format(arena, notes, "%s%s%s", before, units_count(arena, count, noun), after);
    }
}

const char *units_share(Arena *arena, int64_t part, int64_t whole)
{
    if (part < 0 || whole <= 0) {
        return UNKNOWN;
    }
    double percent = 100 * (double)part / (double)whole;
    return part && percent <= 0.5 ? "<1%" : arena_format(arena, "%.0f%%", percent);
}

const char *units_change(Arena *arena, int64_t from, int64_t to)
{
    if (from <= 0 || to < 0) {
        return "-";
    }
    double percent = 100 * (double)(to - from) / (double)from;
    percent = percent < 0 && percent > -0.05 ? 0 : percent;
    return arena_format(arena, "%+.*f%%", percent > -9.95 && percent < 9.95, percent);
}

const char *units_bytes(Arena *arena, int64_t bytes)
{
    return units_memory(arena, bytes < 0 ? bytes : bytes / 1024 + (bytes % 1024 > 0));
}

// Windows reports a crash as a large code, which its manuals give in hexadecimal.
const char *units_status(Arena *arena, const char *status)
{
    int64_t code;
    if (!slice_to_integer(slice_of(status), &code)) {
        return status;
    }
    return code > INT32_MAX ? arena_format(arena, "0x%" PRIX64, (uint64_t)code)
                            : arena_format(arena, "exit %" PRId64, code);
}
