// Reads a JSON document (RFC 8259) of any size through a small window.
#include "profiler/support/json_reader.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "profiler/support/memory.h"

enum {
    END = -1,
    INTEGER_DIGITS = 18, // So many always fit in 63 bits.
};

// ---- Bytes ----

static void set_window(JsonReader *reader, size_t size)
{
    reader->window[size] = '\0';
    reader->next = reader->window;
    reader->end = reader->window + size;
}

static void fail(JsonReader *reader, JsonStatus status)
{
    if (reader->status == JSON_OK) {
        reader->status = status;
    }
    set_window(reader, 0);
}

static bool refill(JsonReader *reader)
{
    if (reader->status == JSON_OK) {
        JsonSource source = reader->source;
        set_window(reader, source.read(source.context, reader->window, JSON_WINDOW_SIZE));
    }
    return reader->next < reader->end;
}

static inline int peek(JsonReader *reader)
{
    return reader->next < reader->end || refill(reader) ? (unsigned char)*reader->next : END;
}

// The next byte is not one that the grammar allows.
static void fail_here(JsonReader *reader)
{
    fail(reader, peek(reader) == END ? JSON_CUT_OFF : JSON_MALFORMED);
}

static inline bool accept(JsonReader *reader, char byte)
{
    bool found = peek(reader) == (unsigned char)byte;
    reader->next += found;
    return found;
}

static inline bool expect(JsonReader *reader, char byte)
{
    bool found = accept(reader, byte);
    if (!found) {
        fail_here(reader);
    }
    return found;
}

static void expect_word(JsonReader *reader, const char *word)
{
    while (*word && expect(reader, *word)) {
        word++;
    }
}

static int skip_space(JsonReader *reader)
{
    int byte = peek(reader);
    while (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') {
        reader->next++;
        byte = peek(reader);
    }
    return byte;
}

// The first byte that is not white space.
static inline int peek_token(JsonReader *reader)
{
    int byte = (unsigned char)*reader->next;
    return byte > ' ' ? byte : skip_space(reader);
}

// ---- Strings ----

// Whether eight bytes all stand for themselves. Subtracting from each byte sets its top bit where
// it was smaller, and the exclusive or makes zeros of the bytes that are sought.
static inline bool is_plain_word(const char *bytes)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    uint64_t smaller =
        (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
    return !(smaller & ~word & ones * 0x80);
}

// Takes the bytes in the window that stand for themselves.
static inline Slice take_plain_run(JsonReader *reader)
{
    const char *start = reader->next;
    const char *next = start;
    while (reader->end - next >= (ptrdiff_t)sizeof(uint64_t) && is_plain_word(next)) {
        next += sizeof(uint64_t);
    }
    while ((unsigned char)*next >= ' ' && *next != '"' && *next != '\\') {
        next++;
    }
    reader->next = next;
    return slice_between(start, next);
}

static uint32_t read_hex_unit(JsonReader *reader)
{
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        int digit = ascii_hex_value((char)peek(reader));
        if (digit < 0) {
            fail_here(reader);
            return 0;
        }
        reader->next++;
        unit = unit * 16 + (uint32_t)digit;
    }
    return unit;
}

// The UTF-16 unit that follows a backslash.
static uint32_t read_escape(JsonReader *reader)
{
    static const char LETTERS[] = "\"\\/bfnrt";
    static const char MEANINGS[] = "\"\\/\b\f\n\r\t";
    for (size_t i = 0; LETTERS[i]; i++) {
        if (accept(reader, LETTERS[i])) {
            return (uint32_t)MEANINGS[i];
        }
    }
    return expect(reader, 'u') ? read_hex_unit(reader) : 0;
}

// One escape, and those after it that may complete a surrogate pair.
static void append_escapes(JsonReader *reader)
{
    uint32_t unit = read_escape(reader);
    while (!utf8_is_scalar(unit) && accept(reader, '\\')) {
        uint32_t following = read_escape(reader);
        uint32_t pair = utf8_from_surrogates(unit, following);
        if (!pair && reader->text.size < JSON_STRING_LIMIT) {
            utf8_append(&reader->text, UTF8_REPLACEMENT);
        }
        unit = pair ? pair : following;
    }
    if (reader->text.size < JSON_STRING_LIMIT) {
        utf8_append(&reader->text, unit);
    }
}

static void append_run(JsonReader *reader, Slice run)
{
    if (reader->text.size < JSON_STRING_LIMIT) {
        buffer_append(&reader->text, slice_take(run, JSON_STRING_LIMIT - reader->text.size));
    }
}

// Reads the rest of a string that cannot be returned as a slice of the window.
static Slice copy_string(JsonReader *reader, Slice start)
{
    buffer_clear(&reader->text);
    append_run(reader, start);
    while (reader->status == JSON_OK && !accept(reader, '"')) {
        if (accept(reader, '\\')) {
            append_escapes(reader);
        } else if (peek(reader) < ' ') {
            fail_here(reader);
        } else {
            append_run(reader, take_plain_run(reader));
        }
    }
    return memory_checked(&reader->text);
}

// Reads what follows an opening quote. The result points into the window only if the next byte is
// there too and is no white space, so that reading that byte cannot refill the window.
static inline Slice read_string(JsonReader *reader)
{
    Slice run = take_plain_run(reader);
    if (reader->next[0] != '"' || (unsigned char)reader->next[1] <= ' ') {
        return copy_string(reader, run);
    }
    reader->next++;
    return run;
}

// ---- Numbers ----

// Returns how many there were. The value wraps if they are too many.
static inline size_t read_digits(JsonReader *reader, uint64_t *value)
{
    size_t count = 0;
    uint64_t sum = 0;
    while (ascii_is_digit(peek(reader))) {
        const char *next = reader->next;
        for (; ascii_is_digit(*next); next++, count++) {
            sum = sum * 10 + (uint64_t)(*next - '0');
        }
        reader->next = next;
    }
    if (!count) {
        fail_here(reader);
    }
    *value = sum;
    return count;
}

// False for a number that has an exponent or is too large.
static bool read_number(JsonReader *reader, int64_t *integer)
{
    bool negative = accept(reader, '-');
    uint64_t whole = 0;
    uint64_t unused = 0;
    bool fits = read_digits(reader, &whole) <= INTEGER_DIGITS;
    if (accept(reader, '.')) {
        read_digits(reader, &unused);
    }
    if (accept(reader, 'e') || accept(reader, 'E')) {
        if (!accept(reader, '+')) {
            accept(reader, '-');
        }
        read_digits(reader, &unused);
        return false;
    }
    if (!fits || reader->status != JSON_OK) {
        return false;
    }
    *integer = negative ? -(int64_t)whole : (int64_t)whole;
    return true;
}

// ---- Containers ----

static bool enter(JsonReader *reader, char opening)
{
    if (peek_token(reader) != opening) {
        json_skip(reader);
        return false;
    }
    if (reader->depth == JSON_DEPTH_LIMIT) {
        fail(reader, JSON_TOO_DEEP);
        return false;
    }
    reader->next++;
    reader->depth++;
    reader->at_first_entry = true;
    return true;
}

static inline bool next_entry(JsonReader *reader, char closing)
{
    bool first = reader->at_first_entry;
    reader->at_first_entry = false;
    if (peek_token(reader) == closing) {
        reader->next++;
        reader->depth--;
        return false;
    }
    return first ? reader->status == JSON_OK : expect(reader, ',');
}

bool json_enter_object(JsonReader *reader)
{
    return enter(reader, '{');
}

bool json_enter_array(JsonReader *reader)
{
    return enter(reader, '[');
}

bool json_next_member(JsonReader *reader, Slice *key)
{
    if (!next_entry(reader, '}')) {
        return false;
    }
    peek_token(reader);
    if (!expect(reader, '"')) {
        return false;
    }
    *key = read_string(reader);
    peek_token(reader);
    return expect(reader, ':');
}

bool json_next_element(JsonReader *reader)
{
    return next_entry(reader, ']');
}

// ---- Values ----

bool json_read_string(JsonReader *reader, Slice *string)
{
    if (peek_token(reader) != '"') {
        json_skip(reader);
        return false;
    }
    reader->next++;
    *string = read_string(reader);
    return reader->status == JSON_OK;
}

bool json_read_integer(JsonReader *reader, int64_t *integer)
{
    int byte = peek_token(reader);
    if (byte != '-' && !ascii_is_digit(byte)) {
        json_skip(reader);
        return false;
    }
    return read_number(reader, integer);
}

static void skip_object(JsonReader *reader)
{
    Slice key;
    json_enter_object(reader);
    while (json_next_member(reader, &key)) {
        json_skip(reader);
    }
}

static void skip_array(JsonReader *reader)
{
    json_enter_array(reader);
    while (json_next_element(reader)) {
        json_skip(reader);
    }
}

void json_skip(JsonReader *reader)
{
    int64_t unused = 0;
    switch (peek_token(reader)) {
    case '{':
        skip_object(reader);
        break;
    case '[':
        skip_array(reader);
        break;
    case '"':
        reader->next++;
        read_string(reader);
        break;
    case 't':
        expect_word(reader, "true");
        break;
    case 'f':
        expect_word(reader, "false");
        break;
    case 'n':
        expect_word(reader, "null");
        break;
    default:
        read_number(reader, &unused);
        break;
    }
}

// ---- The document ----

void json_start(JsonReader *reader, JsonSource source)
{
    reader->status = JSON_OK;
    reader->source = source;
    reader->depth = 0;
    reader->at_first_entry = false;
    reader->text = (Buffer){0};
    set_window(reader, 0);
    if (accept(reader, '\xEF')) {
        expect_word(reader, "\xBB\xBF"); // The rest of a byte order mark.
    }
}

JsonStatus json_finish(JsonReader *reader)
{
    if (peek_token(reader) != END) {
        fail_here(reader);
    }
    buffer_free(&reader->text);
    return reader->status;
}
