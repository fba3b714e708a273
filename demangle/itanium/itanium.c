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

// Whether any of 8 bytes is below `$`: only such a byte borrows into a top bit that was clear.
static bool has_separator_in_word(const char *bytes)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof(word));
    return (word - ones * '$') & ~word & ones << 7;
}

// Whether the text has a control character, a space or a double quote.
static bool has_separator(Slice text)
{
    enum {
        WORD = sizeof(uint64_t)
    };
    if (text.size < WORD) {
        char padded[] = "________";
        memcpy(padded, text.data, text.size);
        return has_separator_in_word(padded);
    }
    bool found = has_separator_in_word(text.data + text.size - WORD);
    for (size_t i = 0; !found && i + WORD < text.size; i += WORD) {
        found = has_separator_in_word(text.data + i);
    }
    return found;
}

// Whether the length of an identifier ran past the end of a cut-off name, into the text after it.
// Only an Objective-C method, which stands unmangled before its local entities, holds a space.
static bool runs_into_text(Slice name)
{
    return has_separator(name) && !slice_contains(name, "-[") && !slice_contains(name, "+[");
}

// Returns the readings that it had to choose between.
static unsigned attempt(Demangling *d, unsigned readings)
{
    const char *start = d->input.data;
    Parser parser = {.at = start, .end = start + d->input.size, .d = d, .readings = readings};
    Node *root = mangled_name(&parser);
    d->consumed = (size_t)(parser.at - start);
    if (demangling_ok(d) && runs_into_text(slice_take(d->input, d->consumed))) {
        demangling_fail(d, PROCSTAT_INVALID);
    }
    if (demangling_ok(d)) {
        itanium_print_tree(d, root);
    }
    return parser.readings_met;
}

void itanium_demangle(Demangling *d)
{
    if (d->input.size == 0) {
        demangling_fail(d, PROCSTAT_INVALID);
        return;
    }
    size_t output_start = d->out->size;
    unsigned met = attempt(d, 0);
    for (unsigned other = 1; other <= READINGS_ALL && d->status == PROCSTAT_INVALID; other++) {
        if ((other & met) == other) {
            d->status = PROCSTAT_OK;
            d->out->size = output_start;
            met |= attempt(d, other);
        }
    }
}
