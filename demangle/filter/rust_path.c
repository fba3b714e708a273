// Mangles a half-decoded Rust path again, so that the Rust scheme can read it.
#include "demangle/filter/rust_path.h"

#include "demangle/word.h"

// Returns how much of the text the path takes.
static size_t mangle(Slice text, Buffer *mangled)
{
    Slice rest = text;
    buffer_append_string(mangled, "_ZN");
    do {
        Slice part = word_first(rest, PROCSTAT_SCHEME_RUST).text;
        while (slice_ends_with(part, ".")) {
            part.size--;
        }
        buffer_append_unsigned(mangled, part.size);
        buffer_append(mangled, part);
        rest = slice_skip(rest, part.size);
    } while (slice_accept(&rest, "::"));
    buffer_append_byte(mangled, 'E');
    return text.size - rest.size;
}

ProcstatResult rust_path_read(ProcstatDemangler *demangler, Slice text, ProcstatOptions options)
{
    Buffer mangled = {0};
    size_t size = mangle(text, &mangled);
    ProcstatResult result = {.status = PROCSTAT_NOT_MANGLED};
    bool wanted = options.scheme == PROCSTAT_SCHEME_AUTO || options.scheme == PROCSTAT_SCHEME_RUST;
    if (wanted && !mangled.failed) {
        ProcstatOptions as_rust = {PROCSTAT_SCHEME_RUST, options.flags & PROCSTAT_HASHES};
        result = demangler_read(demangler, word_of(buffer_slice(&mangled)), as_rust);
    }
    if (result.consumed != mangled.size) {
        result = (ProcstatResult){.status = PROCSTAT_INVALID};
    }
    result.consumed = size;
    buffer_free(&mangled);
    return result;
}
