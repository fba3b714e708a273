// The Gregorian calendar. gmtime would read time zone files in every compile.
#include "record/timestamp.h"

#include "base/ascii.h"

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

// Failure is sticky.
typedef struct {
    const char *at;
    const char *end;
    bool failed;
} Cursor;

static bool accept_either(Cursor *cursor, char one, char other)
{
    bool found = cursor->at < cursor->end && (*cursor->at == one || *cursor->at == other);
    cursor->at += found;
    return found;
}

static void expect_either(Cursor *cursor, char one, char other)
{
    cursor->failed |= !accept_either(cursor, one, other);
}

static bool at_digit(const Cursor *cursor)
{
    return cursor->at < cursor->end && ascii_is_digit(*cursor->at);
}

static int64_t read_number(Cursor *cursor, int width, int64_t lowest, int64_t highest)
{
    int64_t value = 0;
    cursor->failed |= !at_digit(cursor);
    for (; width && at_digit(cursor); width--) {
        value = value * 10 + (*cursor->at++ - '0');
    }
    cursor->failed |= value < lowest || value > highest;
    return value;
}

// `month` counts from 1, and may be 13.
static int64_t first_day_of(int64_t year, int64_t month)
{
    return days_before_year(year - (month < 3)) +
           days_before_month(month < 3 ? month + 9 : month - 3) - DAYS_BEFORE_1970;
}

static int64_t read_days(Cursor *cursor)
{
    int64_t year = read_number(cursor, 4, 1970, 9999);
    expect_either(cursor, '-', '/');
    int64_t month = read_number(cursor, 2, 1, 12);
    expect_either(cursor, '-', '/');
    int64_t day = read_number(cursor, 2, 1, 31);
    int64_t days = first_day_of(year, month) + day - 1;
    cursor->failed |= day > 28 && days >= first_day_of(year, month + 1);
    return days;
}

static int64_t read_seconds_of_day(Cursor *cursor)
{
    int64_t hours = read_number(cursor, 2, 0, 23);
    expect_either(cursor, ':', ':');
    int64_t minutes = read_number(cursor, 2, 0, 59);
    expect_either(cursor, ':', ':');
    return hours * 3600 + minutes * 60 + read_number(cursor, 2, 0, 60);
}

static int64_t read_fraction_us(Cursor *cursor)
{
    if (!accept_either(cursor, '.', ',')) {
        return 0;
    }
    int64_t fraction_us = 0;
    for (int place = 0; place < 6; place++) {
        fraction_us = fraction_us * 10 + (at_digit(cursor) ? *cursor->at++ - '0' : 0);
    }
    while (at_digit(cursor)) {
        cursor->at++;
    }
    return fraction_us;
}

static int64_t read_offset_seconds(Cursor *cursor)
{
    if (accept_either(cursor, 'Z', 'z') || !accept_either(cursor, '+', '-')) {
        return 0;
    }
    int64_t sign = cursor->at[-1] == '-' ? -1 : 1;
    int64_t hours = read_number(cursor, 2, 0, 23);
    accept_either(cursor, ':', ':');
    return sign * (hours * 3600 + (at_digit(cursor) ? read_number(cursor, 2, 0, 59) * 60 : 0));
}

bool timestamp_parse(Slice text, int64_t *utc_us)
{
    text = slice_trim(text);
    if (!text.size) {
        return false;
    }
    Cursor cursor = {text.data, text.data + text.size, false};
    int64_t seconds = read_days(&cursor) * SECONDS_PER_DAY;
    expect_either(&cursor, 'T', ' ');
    seconds += read_seconds_of_day(&cursor);
    int64_t fraction_us = read_fraction_us(&cursor);
    seconds -= read_offset_seconds(&cursor);
    *utc_us = seconds * 1000000 + fraction_us;
    return !cursor.failed && cursor.at == cursor.end && seconds >= 0 &&
           seconds < first_day_of(9999, 13) * SECONDS_PER_DAY;
}
