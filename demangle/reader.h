// A cursor over a name, for the schemes that print as they read: Rust, D and Java.
//
// Failure is sticky: afterwards the cursor yields nothing, so callers need few checks.
#ifndef DEMANGLE_READER_H
#define DEMANGLE_READER_H

#include "base/ascii.h"
#include "demangle/scheme.h"

typedef struct {
    Demangling *d;
    const char *start; // No back reference reaches before this.
    const char *at;
    const char *end;
    int muted; // While this is positive, what is read is not printed.
} NameReader;

static inline NameReader reader_over(Demangling *d, Slice text)
{
    return (NameReader){d, text.data, text.data, text.data + text.size, 0};
}

static inline bool reader_ok(const NameReader *r)
{
    return demangling_ok(r->d);
}

static inline void reader_fail(NameReader *r)
{
    demangling_fail(r->d, PROCSTAT_INVALID);
    r->at = r->end;
}

static inline void reader_require(NameReader *r, bool condition)
{
    if (!condition) {
        reader_fail(r);
    }
}

static inline void reader_seek(NameReader *r, const char *position)
{
    r->at = reader_ok(r) ? position : r->end;
}

// A detour to the target of a back reference.
typedef struct {
    const char *target;
    const char *resume;
} ReaderJump;

static inline ReaderJump reader_jump(NameReader *r, const char *target)
{
    ReaderJump jump = {target, r->at};
    reader_seek(r, target);
    return jump;
}

// Ends a detour, and pays for the bytes that it read again.
static inline void reader_return(NameReader *r, ReaderJump jump)
{
    demangling_spend(r->d, (size_t)(r->at - jump.target));
    reader_seek(r, jump.resume);
}

static inline Slice reader_rest(const NameReader *r)
{
    return slice_between(r->at, r->end);
}

// NUL at the end.
static inline char reader_peek(const NameReader *r)
{
    return (char)(r->at < r->end ? *r->at : 0);
}

// NUL at the end.
static inline char reader_next(NameReader *r)
{
    return (char)(r->at < r->end ? *r->at++ : 0);
}

static inline bool reader_accept(NameReader *r, char c)
{
    bool found = r->at < r->end && *r->at == c;
    r->at += found;
    return found;
}

static inline bool reader_accept_string(NameReader *r, const char *string)
{
    bool found = slice_starts_with(reader_rest(r), string);
    r->at += found ? strlen(string) : 0;
    return found;
}

// The meaning of the next code. NULL, with nothing read, if the table lacks it.
static inline const char *reader_accept_code(NameReader *r, CodeTable table)
{
    const char *meaning = code_meaning(table, reader_peek(r));
    r->at += meaning != NULL;
    return meaning;
}

static inline void reader_expect(NameReader *r, char c)
{
    reader_require(r, reader_accept(r, c));
}

// The condition of a loop over a list that ends with `closer`.
static inline bool reader_until(NameReader *r, char closer)
{
    return reader_ok(r) && !reader_accept(r, closer);
}

static inline Slice reader_take(NameReader *r, size_t count)
{
    reader_require(r, count <= reader_rest(r).size);
    Slice text = slice_take(reader_rest(r), count);
    r->at += text.size;
    return text;
}

static inline Slice reader_take_while(NameReader *r, bool (*belongs)(int c))
{
    const char *first = r->at;
    const char *at = first;
    while (at < r->end && belongs(*at)) {
        at++;
    }
    r->at = at;
    return slice_between(first, at);
}

// The same, but fails if there are none.
static inline Slice reader_take_some(NameReader *r, bool (*belongs)(int c))
{
    Slice text = reader_take_while(r, belongs);
    reader_require(r, text.size > 0);
    return text;
}

// A decimal count of things in the name, which therefore cannot pass the longest name's size.
// A zero is a whole number: the digits after it start something else.
static inline size_t reader_count(NameReader *r)
{
    if (reader_accept(r, '0')) {
        return 0;
    }
    size_t count = 0;
    while (ascii_is_digit(reader_peek(r)) && count <= DEMANGLE_MAX_NAME) {
        count = count * 10 + (size_t)(*r->at++ - '0');
    }
    reader_require(r, count > 0 && count <= DEMANGLE_MAX_NAME);
    return count;
}

static inline void reader_print_slice(NameReader *r, Slice text)
{
    if (!r->muted) {
        buffer_append(r->d->out, text);
    }
}

static inline void reader_print(NameReader *r, const char *string)
{
    reader_print_slice(r, slice_of(string));
}

static inline void reader_print_byte(NameReader *r, char byte)
{
    reader_print_slice(r, (Slice){&byte, 1});
}

static inline void reader_print_number(NameReader *r, uint64_t value, unsigned base, size_t width)
{
    if (!r->muted) {
        buffer_append_digits(r->d->out, value, base, width);
    }
}

enum {
    READER_BASE = 62,
};

// READER_BASE or more if `c` is no digit or letter.
static inline unsigned reader_base62_digit(char c)
{
    return WORD_PLACES[(unsigned char)c] - 1U;
}

static inline bool reader_is_lower_hex(int c)
{
    return ascii_is_digit(c) || (c >= 'a' && c <= 'f');
}

static inline bool reader_is_upper_hex(int c)
{
    return ascii_is_digit(c) || (c >= 'A' && c <= 'F');
}

// The value of the last 16 of these hexadecimal digits.
static inline uint64_t reader_hex_value(Slice digits)
{
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        value = value << 4 | (uint64_t)ascii_hex_value(digits.data[i]);
    }
    return value;
}

// What optimisers and linkers add to a name, such as `.part.0`: words, each after one of the
// `marks`. A mark with no word after it is punctuation, and is left.
static inline Slice reader_take_suffix(NameReader *r, const char *marks)
{
    const char *first = r->at;
    while (r->end - r->at >= 2 && *r->at && strchr(marks, *r->at) && word_is_plain(r->at[1])) {
        r->at++;
        reader_take_while(r, word_is_plain);
    }
    return slice_between(first, r->at);
}

// Ends the name here, which must not be inside a word.
static inline void reader_finish(NameReader *r)
{
    reader_require(r, !word_is_plain(reader_peek(r)));
    r->d->consumed = (size_t)(r->at - r->d->input.data);
}

#endif
