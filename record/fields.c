// RFC 4180, with any separator, and clang's variant of it.
#include "record/fields.h"

#include "base/hash.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)

Slice fields_first_line(Slice text)
{
    Slice line = slice_take(text, slice_find_byte(text, '\n'));
    return slice_take(line, slice_find_byte(line, '\r'));
}

size_t fields_line_end_size(Slice text)
{
    if (slice_starts_with(text, "\r\n")) {
        return 2;
    }
    return slice_starts_with(text, "\n") || slice_starts_with(text, "\r");
}

Dialect fields_dialect(Slice line, char separator)
{
    size_t at = slice_find_byte(line, separator);
    bool padded = at != SLICE_NOT_FOUND && (slice_ends_with(slice_take(line, at), " ") ||
                                            slice_starts_with(slice_skip(line, at + 1), " "));
    return (Dialect){.separator = separator, .padded = padded};
}

static bool is_escape(Slice text, size_t i, char escape)
{
    if (text.data[i] != escape || i + 1 == text.size) {
        return false;
    }
    char next = text.data[i + 1];
    return next == '"' || (escape == '\\' && (next == '\\' || next == '$'));
}

static Slice unescape(Fields *fields, Slice field, char escape)
{
    char *copy = fields->unescaped + fields->unescaped_size;
    size_t size = 0;
    for (size_t i = 0; i < field.size; i++) {
        i += is_escape(field, i, escape);
        copy[size++] = field.data[i];
    }
    fields->unescaped_size += size;
    return (Slice){copy, size};
}

Slice fields_remove_backslashes(Fields *fields, Slice field)
{
    return unescape(fields, field, '\\');
}

static const char *skip_padding(const char *at, const char *line_end, Dialect dialect)
{
    while (dialect.padded && at < line_end && *at == ' ') {
        at++;
    }
    return at;
}

// `text` follows an opening quote. Returns what follows the closing one, or NULL if there is none.
static const char *split_quoted(Fields *fields, Slice text, Dialect dialect, Slice *field)
{
    char escape = dialect.clang_quotes ? '\\' : '"';
    bool escaped = false;
    for (size_t i = 0; i < text.size; i++) {
        if (is_escape(text, i, escape)) {
            escaped = true;
            i++;
        } else if (text.data[i] == '"') {
            *field = escaped ? unescape(fields, slice_take(text, i), escape) : slice_take(text, i);
            return text.data + i + 1;
        } else {
            fields->lines += text.data[i] == '\n';
        }
    }
    return NULL;
}

static const char *split_plain(const char *at, const char *line_end, Dialect dialect, Slice *field)
{
    const char *end = memchr(at, dialect.separator, (size_t)(line_end - at));
    end = end ? end : line_end;
    *field = dialect.padded ? slice_trim(slice_between(at, end)) : slice_between(at, end);
    return end;
}

// The top bit of each byte of the word that equals `byte`.
static uint64_t mark_bytes(uint64_t word, char byte)
{
    uint64_t difference = word ^ EVERY_BYTE * (unsigned char)byte;
    uint64_t low_bits = EVERY_BYTE * 0x7F;
    return ~(((difference & low_bits) + low_bits) | difference | low_bits);
}

// The position of the lowest marked byte, found by counting the bytes below it.
static size_t first_marked(uint64_t marks)
{
    return (size_t)((((marks - 1) & ~marks) >> 7 & EVERY_BYTE) * EVERY_BYTE >> 56);
}

// Whether the word may hold a quote, a line end or a NUL, which all come before '#'.
static bool has_low_byte(uint64_t word)
{
    return ((word - EVERY_BYTE * '#') & ~word & EVERY_BYTE * 0x80) != 0;
}

// Nearly every row of a full log is a line with no quotes. Its fields are too short for memchr to
// pay, so it is read eight bytes at a time. Returns the end of such a line, or NULL for any other.
static const char *split_unquoted_line(Fields *fields, Slice text, char separator)
{
    Slice *next = fields->items;
    const Slice *last_safe = fields->items + RECORD_MAX_FIELDS - sizeof(uint64_t);
    const char *start = text.data;
    const char *end = text.data + text.size;
    for (const char *at = start; end - at >= 8 && next < last_safe; at += 8) {
        uint64_t word = hash_load_word(at);
        uint64_t marks = mark_bytes(word, separator);
        uint64_t stops = 0;
        if (has_low_byte(word)) {
            stops = mark_bytes(word, '\n') | mark_bytes(word, '\r') | mark_bytes(word, '"') |
                    mark_bytes(word, '\0');
            marks &= (stops - 1) & ~stops;
        }
        for (; marks; marks &= marks - 1) {
            const char *found = at + first_marked(marks);
            *next++ = slice_between(start, found);
            start = found + 1;
        }
        if (stops) {
            const char *stop = at + first_marked(stops);
            *next++ = slice_between(start, stop);
            fields->count = (size_t)(next - fields->items);
            return *stop == '\n' || *stop == '\r' ? stop : NULL;
        }
    }
    return NULL;
}

// Returns the end of the record's last line, or NULL.
static const char *split_any(Fields *fields, Slice text, Dialect dialect)
{
    const char *text_end = text.data + text.size;
    const char *line_end = text.data + fields_first_line(text).size;
    fields->count = 0;
    for (const char *at = text.data;; at++) {
        Slice field;
        at = skip_padding(at, line_end, dialect);
        if (at == line_end || *at != '"') {
            at = split_plain(at, line_end, dialect, &field);
        } else if ((at = split_quoted(fields, slice_between(at + 1, text_end), dialect, &field))) {
            if (at > line_end) {
                line_end = at + fields_first_line(slice_between(at, text_end)).size;
            }
            at = skip_padding(at, line_end, dialect);
        }
        if (!at || (at < line_end && *at != dialect.separator)) {
            return NULL;
        }
        if (fields->count < RECORD_MAX_FIELDS) {
            fields->items[fields->count++] = field;
        }
        if (at == line_end) {
            return memchr(text.data, '\0', (size_t)(at - text.data)) ? NULL : at;
        }
    }
}

bool fields_split(Fields *fields, Slice text, Dialect dialect)
{
    fields->lines = 1;
    fields->unescaped_size = 0;
    Slice in_reach = slice_take(text, RECORD_MAX_BYTES);
    const char *end = dialect.padded || dialect.clang_quotes
                          ? NULL
                          : split_unquoted_line(fields, in_reach, dialect.separator);
    if (!end && !(end = split_any(fields, in_reach, dialect))) {
        return false;
    }
    Slice record = slice_between(text.data, end);
    fields->size = record.size + fields_line_end_size(slice_skip(text, record.size));
    fields->ended = fields->size > record.size;
    return record.size < RECORD_MAX_BYTES;
}
