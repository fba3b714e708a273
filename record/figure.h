// Reading a figure of a log: a whole number that is not negative.
#ifndef RECORD_FIGURE_H
#define RECORD_FIGURE_H

#include "base/ascii.h"
#include "base/slice.h"

enum {
    FIGURE_MAX_DIGITS = 18, // So many cannot overflow.
};

// Moves leading digits into `value`, and returns how many there were.
static inline size_t figure_take_digits(Slice *text, uint64_t *value)
{
    size_t count = 0;
    uint64_t number = *value;
    for (; count < text->size && ascii_is_digit(text->data[count]); count++) {
        number = number * 10 + (unsigned)(text->data[count] - '0');
    }
    *text = slice_skip(*text, count);
    *value = number;
    return count;
}

// The slow half of figure_parse.
bool figure_parse_formatted(Slice text, int64_t *value);

// 1234567, or as a spreadsheet may show it: 1,234,567, 1 234 567, 1234567.00 or 1.234567E+06.
static inline bool figure_parse(Slice text, int64_t *value)
{
    Slice rest = text;
    uint64_t number = 0;
    size_t digits = figure_take_digits(&rest, &number);
    *value = (int64_t)(number & INT64_MAX);
    return (digits && digits <= FIGURE_MAX_DIGITS && !rest.size) ||
           figure_parse_formatted(text, value);
}

#endif
