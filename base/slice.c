// Searching, splitting and comparing borrowed text.
#include "base/slice.h"

#include "base/ascii.h"

bool slice_is_folded(Slice text, const char *string)
{
    for (size_t i = 0; i < text.size; i++) {
        if (string[i] == '\0' || ascii_to_lower(text.data[i]) != ascii_to_lower(string[i])) {
            return false;
        }
    }
    return string[text.size] == '\0';
}

bool slice_ends_with_folded(Slice text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && slice_is_folded(slice_skip(text, text.size - size), suffix);
}

size_t slice_find_byte(Slice text, char byte)
{
    const char *found = text.size ? memchr(text.data, byte, text.size) : NULL;
    return found ? (size_t)(found - text.data) : SLICE_NOT_FOUND;
}

size_t slice_find_last_byte(Slice text, char byte)
{
    for (size_t i = text.size; i > 0; i--) {
        if (text.data[i - 1] == byte) {
            return i - 1;
        }
    }
    return SLICE_NOT_FOUND;
}

size_t slice_find(Slice text, const char *needle)
{
    Slice wanted = slice_of(needle);
    if (wanted.size == 0) {
        return 0;
    }
    for (size_t at = 0; text.size - at >= wanted.size; at++) {
        size_t gap = slice_find_byte(slice_skip(text, at), needle[0]);
        if (gap == SLICE_NOT_FOUND) {
            break;
        }
        at += gap;
        if (slice_equals(slice_take(slice_skip(text, at), wanted.size), wanted)) {
            return at;
        }
    }
    return SLICE_NOT_FOUND;
}

bool slice_contains(Slice text, const char *needle)
{
    return slice_find(text, needle) != SLICE_NOT_FOUND;
}

Slice slice_split(Slice *rest, char separator)
{
    Slice first = slice_take(*rest, slice_find_byte(*rest, separator));
    *rest = slice_skip(*rest, first.size + 1);
    return first;
}

Slice slice_trim(Slice text)
{
    while (text.size && ascii_is_space(text.data[0])) {
        text = slice_skip(text, 1);
    }
    while (text.size && ascii_is_space(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

bool slice_to_integer(Slice text, int64_t *value)
{
    int64_t sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        int digit = text.data[i] - '0';
        if (digit < 0 || digit > 9 || sum > (INT64_MAX - digit) / 10) {
            return false;
        }
        sum = sum * 10 + digit;
    }
    *value = sum;
    return text.size > 0;
}

bool list_has(const char *list, Slice word)
{
    if (!word.size || !word.data[word.size - 1]) {
        return false;
    }
    // A link has thousands of arguments, so only the entries that end right are compared. Their
    // first bytes would tell nothing: options all start with a dash, and suffixes with a full stop.
    for (const char *end = list; (end = strchr(end, word.data[word.size - 1]));) {
        end++;
        if ((*end != ' ' && *end) || (size_t)(end - list) < word.size) {
            continue;
        }
        const char *entry = end - word.size;
        if ((entry == list || entry[-1] == ' ') && memcmp(entry, word.data, word.size) == 0) {
            return !memchr(entry, ' ', word.size);
        }
    }
    return false;
}
