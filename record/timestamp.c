// The Gregorian calendar. gmtime would read time zone files in every compile.
#include "record/timestamp.h"

#include "base/array.h"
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

// Fails by setting `bad`, so that a whole timestamp needs one check.
static inline int64_t two_digits(const char *at, unsigned highest, bool *bad)
{
    unsigned tens = (unsigned)(at[0] - '0');
    unsigned ones = (unsigned)(at[1] - '0');
    *bad |= tens > 9 || ones > 9 || tens * 10 + ones > highest;
    return (uint8_t)(tens * 10 + ones);
}

// `month` counts from 1, and may be 13.
static int64_t first_day_of(int64_t year, int64_t month)
{
    return days_before_year(year - (month < 3)) +
           days_before_month(month < 3 ? month + 9 : month - 3) - DAYS_BEFORE_1970;
}

// 2026-03-01
static int64_t read_days(const char *at, bool *bad)
{
    int64_t year = two_digits(at, 99, bad) * 100 + two_digits(at + 2, 99, bad);
    int64_t month = two_digits(at + 5, 12, bad);
    int64_t day = two_digits(at + 8, 31, bad);
    int64_t days = first_day_of(year, month) + day - 1;
    *bad |= (at[4] != '-' && at[4] != '/') || at[7] != at[4] || !month || !day ||
            (day > 28 && days >= first_day_of(year, month + 1));
    return days;
}

// 09:30:00
static int64_t read_seconds(const char *at, bool *bad)
{
    *bad |= at[2] != ':' || at[5] != ':';
    return two_digits(at, 23, bad) * 3600 + two_digits(at + 3, 59, bad) * 60 +
           two_digits(at + 6, 60, bad);
}

// .123456, or nothing
static int64_t take_fraction_us(Slice *text)
{
    static const int64_t PLACES_US[] = {100000, 10000, 1000, 100, 10, 1};
    if (!slice_accept(text, ".") && !slice_accept(text, ",")) {
        return 0;
    }
    int64_t fraction_us = 0;
    size_t i = 0;
    for (; i < text->size && ascii_is_digit(text->data[i]); i++) {
        fraction_us += i < COUNT_OF(PLACES_US) ? PLACES_US[i] * (text->data[i] - '0') : 0;
    }
    *text = slice_skip(*text, i);
    return fraction_us;
}

// Z, +01, +0100, +01:00, or nothing
static int64_t read_offset_seconds(Slice zone, bool *bad)
{
    if (slice_is(zone, "Z") || !zone.size || slice_is(zone, "z") || slice_is(zone, " UTC")) {
        return 0;
    }
    bool has_minutes = zone.size == 5 || (zone.size == 6 && zone.data[3] == ':');
    if ((zone.size != 3 && !has_minutes) || (zone.data[0] != '+' && zone.data[0] != '-')) {
        *bad = true;
        return 0;
    }
    int64_t minutes = has_minutes ? two_digits(zone.data + zone.size - 2, 59, bad) : 0;
    return (two_digits(zone.data + 1, 23, bad) * 60 + minutes) * (zone.data[0] == '+' ? 60 : -60);
}

bool timestamp_parse(Slice text, int64_t *utc_us)
{
    size_t date_size = strlen("2026-03-01");
    size_t whole_size = strlen("2026-03-01T09:30:00");
    if (text.size < whole_size) {
        return false;
    }
    bool bad = ascii_to_lower(text.data[date_size]) != 't' && text.data[date_size] != ' ';
    int64_t seconds = read_days(text.data, &bad) * SECONDS_PER_DAY;
    seconds += read_seconds(text.data + date_size + 1, &bad);
    Slice rest = slice_skip(text, whole_size);
    int64_t fraction_us = take_fraction_us(&rest);
    seconds -= read_offset_seconds(rest, &bad);
    *utc_us = seconds * 1000000 + fraction_us;
    return !bad && seconds >= 0 && seconds < first_day_of(9999, 13) * SECONDS_PER_DAY;
}
