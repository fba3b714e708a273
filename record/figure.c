// The ways in which spreadsheets spell a whole number.
#include "record/figure.h"

#include "base/array.h"

// The mark between groups of digits that the text starts with, or NULL.
static const char *find_group_mark(Slice text)
{
    static const char *const MARKS[] = {",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "’"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (slice_starts_with(text, MARKS[i])) {
            return MARKS[i];
        }
    }
    return NULL;
}

// Every figure is whole, so a mark before three digits can only group them. India puts two digits
// in all groups but the last.
static size_t take_groups(Slice *text, uint64_t *value)
{
    const char *mark = find_group_mark(*text);
    Slice rest = *text;
    uint64_t number = *value;
    size_t taken = 0;
    for (size_t seen = 0, size; mark && slice_accept(&rest, mark); seen += size) {
        size = figure_take_digits(&rest, &number);
        if (size == 3) {
            *text = rest;
            *value = number;
            taken = seen + size;
        } else if (size != 2) {
            break;
        }
    }
    return taken;
}

// 1.23457E+11 and 1234.00, whose digits before the mark are in `value`. False unless it is whole.
static bool take_decimals(Slice text, size_t digits, uint64_t *value)
{
    int64_t exponent = 0;
    int64_t places = 0;
    if (slice_accept(&text, ".") || slice_accept(&text, ",")) {
        places = (int64_t)figure_take_digits(&text, value);
    }
    if (slice_accept(&text, "E") || slice_accept(&text, "e")) {
        slice_accept(&text, "+");
        if (!slice_to_integer(text, &exponent)) {
            return false;
        }
    } else if (text.size) {
        return false;
    }
    if ((places > exponent ? places : exponent) > FIGURE_MAX_DIGITS - (int64_t)digits) {
        return false;
    }
    for (; places < exponent; places++) {
        *value *= 10;
    }
    for (; places > exponent && *value % 10 == 0; places--) {
        *value /= 10;
    }
    return places == exponent;
}

bool figure_parse_formatted(Slice text, int64_t *value)
{
    text = slice_trim(text);
    uint64_t number = 0;
    size_t digits = figure_take_digits(&text, &number);
    if (number && digits <= 3 && !slice_contains(text, "E") && !slice_contains(text, "e")) {
        digits += take_groups(&text, &number);
    }
    bool valid = digits && digits <= FIGURE_MAX_DIGITS && take_decimals(text, digits, &number);
    *value = (int64_t)(number & INT64_MAX);
    return valid;
}
