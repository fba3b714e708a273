// Names are found in a scalar's decoded text, and replaced in its raw text.
#include "demangle/filter/filter.h"

#include "base/hash.h"
#include "base/utf8.h"

#include <stdlib.h>

// Takes `count` hexadecimal digits from the front of `text`, if it has them.
static uint32_t take_hex(Slice *text, size_t count)
{
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        int digit = i < text->size ? ascii_hex_value(text->data[i]) : -1;
        if (digit < 0) {
            return ' ';
        }
        value = value * 16 + (uint32_t)digit;
    }
    *text = slice_skip(*text, count);
    return value;
}

static uint32_t take_utf16(Slice *text)
{
    uint32_t unit = take_hex(text, 4);
    Slice rest = *text;
    uint32_t pair = slice_accept(&rest, "\\u") ? utf8_from_surrogates(unit, take_hex(&rest, 4)) : 0;
    if (pair) {
        *text = rest;
    }
    return pair ? pair : unit;
}

// What follows a backslash. The escapes that matter only as a break between words give a space.
static uint32_t take_escape(Slice *text)
{
    char letter = (char)(text->size ? text->data[0] : ' ');
    *text = slice_skip(*text, 1);
    switch (letter) {
    case 'n':
        return '\n';
    case 'e':
        return '\033';
    case 'x':
        return take_hex(text, 2);
    case 'u':
        return take_utf16(text);
    case 'U':
        return take_hex(text, 8);
    case '"':
    case '/':
    case '\\':
        return (uint32_t)letter;
    default:
        return ' ';
    }
}

// Decodes from the front of `raw` until `decoded` holds `size` bytes, or to the end.
static void decode(Slice *raw, Buffer *decoded, size_t size)
{
    while (raw->size && decoded->size < size && !decoded->failed) {
        if (slice_accept(raw, "\\")) {
            uint32_t code = take_escape(raw);
            utf8_append(decoded, utf8_is_scalar(code) ? code : ' ');
            continue;
        }
        Slice literal = slice_take(*raw, size - decoded->size);
        literal = slice_take(literal, slice_find_byte(literal, '\\'));
        buffer_append(decoded, literal);
        *raw = slice_skip(*raw, literal.size);
    }
}

static void append_quoted(Buffer *out, Slice text, Quoting quoting)
{
    size_t appended = 0;
    for (size_t at = 0; at < text.size; at++) {
        char byte = text.data[at];
        if (quoting == QUOTING_DOUBLE ? byte == '"' || byte == '\\'
                                      : quoting == QUOTING_SINGLE && byte == '\'') {
            buffer_append(out, slice_between(text.data + appended, text.data + at));
            buffer_append_byte(out, quoting == QUOTING_DOUBLE ? '\\' : '\'');
            appended = at;
        }
    }
    buffer_append(out, slice_skip(text, appended));
}

// Walks a scalar's raw text in step with offsets in its decoded text.
typedef struct {
    Slice raw; // What is left.
    bool has_escapes;
    Buffer passed; // Decoded a second time, for its size.
    size_t offset;
} RawCursor;

// Returns the raw text that it passed.
static Slice advance_to(RawCursor *cursor, size_t offset)
{
    Slice before = cursor->raw;
    if (cursor->has_escapes) {
        decode(&cursor->raw, &cursor->passed, offset);
    } else {
        cursor->raw = slice_skip(before, offset - cursor->offset);
    }
    cursor->offset = offset;
    return slice_take(before, before.size - cursor->raw.size);
}

// Different names can read the same, as a class's two constructors do, and a parser would drop one
// of two equal keys. So a hash table of fixed size has the first name that read as each key.
struct KeyOwner {
    uint64_t readable_hash; // 0 in a free slot.
    uint64_t mangled_hash;
};

enum {
    KEY_SLOTS = 1 << 18, // 4 MiB, of which only the pages in use become resident.
    MAX_PROBES = 64,
};

// True if `mangled` was the first name to ask for this readable form, and there was room to note
// it.
static bool claim_key(ScalarRewriter *rewriter, Slice mangled, Slice readable)
{
    if (!rewriter->owners) {
        rewriter->owners = calloc(KEY_SLOTS, sizeof(KeyOwner));
    }
    KeyOwner claim = {hash_add(HASH_START, readable) | 1, hash_add(HASH_START, mangled)};
    for (size_t probe = 0; rewriter->owners && probe < MAX_PROBES; probe++) {
        KeyOwner *owner = &rewriter->owners[(claim.readable_hash / 2 + probe) % KEY_SLOTS];
        if (owner->readable_hash == 0) {
            *owner = claim;
        }
        if (owner->readable_hash == claim.readable_hash) {
            return owner->mangled_hash == claim.mangled_hash;
        }
    }
    return false;
}

static bool needs_mangled_name(ScalarRewriter *rewriter, const Scanner *scanner, const Match *match)
{
    Slice mangled = slice_skip(slice_take(scanner->text, match->end), match->start);
    // A C symbol among the keys, before or after this one, may be spelled the same.
    bool is_identifier = word_of(match->readable).plain_size == match->readable.size;
    return !(scanner->options.flags & PROCSTAT_BOTH) &&
           (is_identifier || !claim_key(rewriter, mangled, match->readable));
}

Slice scalar_rewrite(ScalarRewriter *rewriter, Scanner *scanner, Scalar scalar)
{
    RawCursor cursor = {.raw = scalar.raw};
    cursor.has_escapes =
        scalar.quoting == QUOTING_DOUBLE && slice_find_byte(scalar.raw, '\\') != SLICE_NOT_FOUND;
    buffer_clear(&rewriter->decoded);
    if (cursor.has_escapes) {
        Slice raw = scalar.raw;
        decode(&raw, &rewriter->decoded, SIZE_MAX);
    }
    scanner_start(scanner, cursor.has_escapes ? buffer_slice(&rewriter->decoded) : scalar.raw);

    Buffer *out = &rewriter->rewritten;
    buffer_clear(out);
    for (Match match; scanner_next(scanner, &match);) {
        // Tidied, it might equal another key that needs no tidying.
        if (scalar.is_key && match.was_readable) {
            continue;
        }
        buffer_append(out, advance_to(&cursor, match.start));
        Slice mangled = advance_to(&cursor, match.end);
        // Single quotes are not decoded, so a name that was only tidied has them doubled already.
        bool is_quoted = match.was_readable && scalar.quoting == QUOTING_SINGLE;
        append_quoted(out, match.readable, is_quoted ? QUOTING_NONE : scalar.quoting);
        if (scalar.is_key && needs_mangled_name(rewriter, scanner, &match)) {
            buffer_append_string(out, " [");
            buffer_append(out, mangled);
            buffer_append_byte(out, ']');
        }
    }
    if (cursor.offset == 0) {
        return scalar.raw;
    }
    buffer_append(out, cursor.raw);
    bool failed = out->failed || rewriter->decoded.failed || cursor.passed.failed;
    buffer_free(&cursor.passed);
    return failed ? scalar.raw : buffer_slice(out);
}

static size_t find_double_quote(Slice line, bool *escaped)
{
    size_t at = 0;
    for (; at < line.size && (*escaped || line.data[at] != '"'); at++) {
        *escaped = !*escaped && line.data[at] == '\\';
    }
    return at;
}

static size_t find_single_quote(Slice line)
{
    size_t at = 0;
    while (at < line.size) {
        if (line.data[at] != '\'') {
            at++;
        } else if (slice_starts_with(slice_skip(line, at), "''")) {
            at += 2;
        } else {
            break;
        }
    }
    return at;
}

Scalar scalar_split_quoted(Slice *line, Quoting quoting, bool *escaped)
{
    // If the last piece ended in a backslash, the byte that it escapes is split off alone. It may
    // be another backslash, which must not be taken to start an escape.
    bool ends_escape = *escaped && line->size;
    *escaped = false;
    size_t size = ends_escape                 ? 1
                  : quoting == QUOTING_DOUBLE ? find_double_quote(*line, escaped)
                                              : find_single_quote(*line);
    Slice raw = slice_take(*line, size);
    *line = slice_skip(*line, size);
    size_t next = 1;
    while (next < line->size && ascii_is_space(line->data[next])) {
        next++;
    }
    return (Scalar){raw, quoting, next < line->size && line->data[next] == ':'};
}

void scalar_rewriter_free(ScalarRewriter *rewriter)
{
    buffer_free(&rewriter->decoded);
    buffer_free(&rewriter->rewritten);
    free(rewriter->owners);
}
