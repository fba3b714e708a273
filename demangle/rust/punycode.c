// Decodes Punycode (RFC 3492), in which Rust writes `_` for the delimiter.
#include "base/utf8.h"
#include "demangle/rust/rust.h"

// The parameters of the RFC's section 5.
enum {
    BASE = 36,
    MIN_THRESHOLD = 1,
    MAX_THRESHOLD = 26,
    SKEW = 38,
    DAMP = 700,
    INITIAL_BIAS = 72,
    INITIAL_CODE = 128,
};

static uint32_t threshold_at(uint32_t position, uint32_t bias)
{
    if (position <= bias + MIN_THRESHOLD) {
        return MIN_THRESHOLD;
    }
    return position >= bias + MAX_THRESHOLD ? MAX_THRESHOLD : position - bias;
}

// A variable-length integer (section 3.3).
static uint32_t read_delta(NameReader *r, uint32_t bias)
{
    uint64_t delta = 0;
    uint64_t weight = 1;
    for (uint32_t position = BASE;; position += BASE) {
        char c = reader_next(r);
        uint32_t digit = (uint32_t)(ascii_is_lower(c) ? c - 'a' : c - '0' + 26);
        delta += digit * weight;
        if (!(ascii_is_lower(c) || ascii_is_digit(c)) || delta > INT32_MAX) {
            reader_fail(r);
            return 0;
        }
        uint32_t threshold = threshold_at(position, bias);
        if (digit < threshold) {
            return (uint32_t)delta;
        }
        weight *= BASE - threshold;
    }
}

// Section 6.1.
static uint32_t adapt_bias(uint32_t delta, uint32_t count, bool first)
{
    delta /= first ? DAMP : 2;
    delta += delta / count;
    uint32_t bias = 0;
    while (delta > (BASE - MIN_THRESHOLD) * MAX_THRESHOLD / 2) {
        delta /= BASE - MIN_THRESHOLD;
        bias += BASE;
    }
    return bias + (BASE - MIN_THRESHOLD + 1) * delta / (delta + SKEW);
}

// Inserts a character for each delta among the `count` in `codes`, and returns the new count.
static uint32_t insert_characters(NameReader *deltas, uint32_t *codes, uint32_t count)
{
    uint32_t code = INITIAL_CODE;
    uint32_t bias = INITIAL_BIAS;
    uint32_t index = 0;
    // An insertion moves up to `count` characters.
    for (bool first = true; deltas->at < deltas->end && demangling_spend(deltas->d, count);
         first = false) {
        uint32_t delta = read_delta(deltas, bias);
        count++;
        bias = adapt_bias(delta, count, first);
        code += (index + delta) / count;
        index = (index + delta) % count;
        reader_require(deltas, utf8_is_scalar(code));
        memmove(codes + index + 1, codes + index, (count - 1 - index) * sizeof *codes);
        codes[index++] = code;
    }
    return count;
}

void rust_print_punycode(NameReader *r, Slice text)
{
    size_t delimiter = slice_find_last_byte(text, '_');
    size_t ascii_size = delimiter == SLICE_NOT_FOUND ? 0 : delimiter;
    Slice deltas = delimiter == SLICE_NOT_FOUND ? text : slice_skip(text, delimiter + 1);
    reader_require(r, deltas.size > 0);
    if (r->muted || !demangling_spend(r->d, text.size)) {
        return;
    }
    uint32_t *codes = arena_array(r->d->arena, text.size, sizeof *codes);
    if (!codes) {
        demangling_fail(r->d, PROCSTAT_NO_MEMORY);
        return;
    }
    for (size_t i = 0; i < ascii_size; i++) {
        codes[i] = (unsigned char)text.data[i];
    }
    NameReader delta_reader = reader_over(r->d, deltas);
    uint32_t count = insert_characters(&delta_reader, codes, (uint32_t)ascii_size);
    for (uint32_t i = 0; i < count; i++) {
        utf8_append(r->d->out, codes[i]);
    }
}
