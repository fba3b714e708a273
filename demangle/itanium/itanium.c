// Demangles an Itanium C++ name: reads it into a tree, with its suffixes, and prints the tree.
#include "demangle/itanium/parser.h"

static bool is_suffix_byte(char c)
{
    return ascii_is_alphanumeric(c) || c == '_' || c == '$';
}

// What compilers append to the copies and pieces of a function, such as `.isra.0.cold`.
static Slice clone_suffix(Parser *p)
{
    const char *start = p->at;
    while (peek(p) == '.' && is_suffix_byte(peek_at(p, 1))) {
        do {
            p->at++;
        } while (is_suffix_byte(peek(p)));
    }
    return slice_between(start, p->at);
}

// ___Z <encoding> _block_invoke [[_] <number>]
static Node *block_invocation(Parser *p, Node *function)
{
    if (peek(p) == '_' && ascii_is_digit(peek_at(p, 1))) {
        p->at++;
    }
    itanium_digits(p);
    clone_suffix(p);
    return PHRASE(p, "invocation function for block in %", function);
}

// <mangled-name> ::= _Z <encoding> [. <vendor-specific suffix>]
static Node *mangled_name(Parser *p)
{
    bool is_block = accept_code(p, "___Z") || accept_code(p, "____Z");
    if (!is_block && !accept_code(p, "_Z")) {
        return p->d->flags & PROCSTAT_TYPES ? itanium_type(p) : fail(p);
    }
    Node *entity = itanium_encoding(p);
    if (accept_code(p, "_block_invoke")) {
        return block_invocation(p, entity);
    }
    if (is_block) {
        return fail(p);
    }
    Slice suffix = clone_suffix(p);
    if (p->d->flags & PROCSTAT_SHORT) {
        return entity->kind == NODE_FUNCTION ? entity->left : entity;
    }
    return suffix.size ? PHRASE(p, "% (%)", entity, make_text(p, suffix)) : entity;
}

// Control characters, the space and the double quote: what surrounds names, and is never in one.
static bool is_separator(char c)
{
    return (uint8_t)c < '$';
}

// The same for 8 bytes at once: only a separator borrows into a top bit that was clear.
static bool has_separator(const char *bytes)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof(word));
    return (word - ones * '$') & ~word & ones << 7;
}

// The text before the first separator.
static Slice first_word(Slice text)
{
    const size_t step = sizeof(uint64_t);
    size_t size = 0;
    while (size + step <= text.size && !has_separator(text.data + size)) {
        size += step;
    }
    if (size && size + step > text.size && !has_separator(text.data + text.size - step)) {
        return text;
    }
    while (size < text.size && !is_separator(text.data[size])) {
        size++;
    }
    return slice_take(text, size);
}

// The most that the name can take, so that a cut-off identifier does not swallow the text after it.
// Only an Objective-C method, which stands unmangled before its local entities, holds a space.
static Slice name_bounds(Slice input)
{
    Slice word = first_word(input);
    if (word.size < input.size && input.data[word.size] == ' ' &&
        (slice_contains(word, "-[") || slice_contains(word, "+["))) {
        word.size += 1 + first_word(slice_skip(input, word.size + 1)).size;
    }
    return word;
}

// Returns the readings that it had to choose between.
static unsigned attempt(Demangling *d, Slice padded, unsigned readings)
{
    const char *start = padded.data;
    Node failed = {0};
    Parser parser = {.at = start,
                     .end = start + padded.size,
                     .d = d,
                     .failed = &failed,
                     .readings = (uint8_t)readings};
    Node *root = mangled_name(&parser);
    if (demangling_ok(d)) {
        d->consumed = (size_t)(parser.at - start);
        itanium_print_tree(d, root);
    }
    return parser.readings_met;
}

void itanium_demangle(Demangling *d)
{
    Slice name = name_bounds(d->input);
    char *copy = name.size ? arena_allocate(d->arena, name.size + LOOKAHEAD) : NULL;
    if (!copy) {
        demangling_fail(d, name.size ? PROCSTAT_NO_MEMORY : PROCSTAT_INVALID);
        return;
    }
    memcpy(copy, name.data, name.size);
    memset(copy + name.size, 0, LOOKAHEAD);
    name.data = copy;

    unsigned met = attempt(d, name, 0);
    for (unsigned other = 1; other <= READINGS_ALL && d->status == PROCSTAT_INVALID; other++) {
        if ((other & met) == other) {
            d->status = PROCSTAT_OK;
            buffer_clear(d->out);
            met |= attempt(d, name, other);
        }
    }
}
