// The Gregorian calendar. gmtime would read time zone files in every compile.
#include "record/timestamp.h"

enum {
    SECONDS_PER_DAY = 86400,
    // Counting from 1 March of year 0 puts every leap day at the end of its year.
    DAYS_BEFORE_1970 = 719468,
};

static int64_t days_before_year(int64_t year)
{
    return year * 365 + year / 4 - year / 100 + year / 400;
}

// Month 0 is March. From there the lengths repeat 31, 30, 31, 30, 31, which is 153 days.
static int64_t days_before_month(int64_t month)
{
    return (month * 153 + 2) / 5;
}

static void append_part(Buffer *out, int64_t value, size_t width, char after)
{
    buffer_append_digits(out, (uint64_t)value, 10, width);
    buffer_append_byte(out, after);
}

void timestamp_append(Buffer *out, int64_t utc_us)
{
    int64_t seconds = utc_us / 1000000;
    int64_t days = seconds / SECONDS_PER_DAY + DAYS_BEFORE_1970;
    int64_t year = days * 400 / days_before_year(400) + 1;
    while (days_before_year(year) > days) {
        year--;
    }
    days -= days_before_year(year);
    int64_t month = (days * 5 + 2) / 153;
    append_part(out, year + (month >= 10), 4, '-');
    append_part(out, (month + 2) % 12 + 1, 2, '-');
    append_part(out, days - days_before_month(month) + 1, 2, 'T');
    append_part(out, seconds / 3600 % 24, 2, ':');
    append_part(out, seconds / 60 % 60, 2, ':');
    append_part(out, seconds % 60, 2, '.');
    append_part(out, utc_us % 1000000, 6, 'Z');
}
