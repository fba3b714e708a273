// What the library asks of each mangling scheme, and the limits that they all share.
#ifndef DEMANGLE_SCHEME_H
#define DEMANGLE_SCHEME_H

#include "base/arena.h"
#include "base/buffer.h"
#include "demangle/word.h"

// The largest real names met have 2.8 KB, print as 24 KB and nest 70 deep.
enum {
    DEMANGLE_MAX_NAME = 64 << 10,
    DEMANGLE_MAX_OUTPUT = 1 << 20,
    DEMANGLE_MAX_DEPTH = 512, // Must fit in a 1 MiB stack.
};

// One attempt at one name.
typedef struct {
    Slice input;           // Starts with the scheme's prefix. Other text may follow the name.
    size_t plain_size;     // How many of its first bytes are those of a C identifier.
    unsigned flags;        // PROCSTAT_SHORT and the like.
    Arena *arena;          // Emptied before each name. Returns NULL when memory runs out.
    Buffer *out;           // Empty at the start. Ignored after a failure.
    Buffer *scratch;       // For the scheme's own use. Its size is 0.
    size_t consumed;       // Set by the scheme: the name, with the suffixes that belong to it.
    ProcstatStatus status; // The first failure.
    int depth;
    int64_t work; // What is left of a budget that grows with the size of the input.
} Demangling;

static inline bool demangling_ok(const Demangling *d)
{
    return d->status == PROCSTAT_OK;
}

static inline void demangling_fail(Demangling *d, ProcstatStatus status)
{
    if (demangling_ok(d)) {
        d->status = status;
    }
}

// Pays for work that the size of the input does not bound, such as following a back reference.
// Each byte printed so far counts as work too.
static inline bool demangling_spend(Demangling *d, size_t work)
{
    d->work -= (int64_t)work;
    if (d->work < (int64_t)d->out->size || d->out->size > DEMANGLE_MAX_OUTPUT) {
        demangling_fail(d, PROCSTAT_OVER_LIMIT);
    }
    return demangling_ok(d);
}

// Every cycle of calls, in parsing and in printing, passes through this. Only a call that returned
// true is paired with demangling_leave.
static inline bool demangling_enter(Demangling *d)
{
    if (d->depth >= DEMANGLE_MAX_DEPTH) {
        demangling_fail(d, PROCSTAT_OVER_LIMIT);
    }
    if (!demangling_spend(d, 1)) {
        return false;
    }
    d->depth++;
    return true;
}

static inline void demangling_leave(Demangling *d)
{
    d->depth--;
}

// What each code of one character stands for.
typedef const char *const CodeTable['z' + 1];

// NULL if the table lacks the code.
static inline const char *code_meaning(CodeTable table, char code)
{
    return (unsigned char)code <= 'z' ? table[(unsigned char)code] : NULL;
}

// Each of these reads the longest whole name at the start of `input`, prints it to `out` and sets
// `consumed`, or else fails. A full stop that ends a sentence is no part of a name. The caller
// strips decoration such as Mach-O's extra underscore, and escapes control characters in `out`.
void itanium_demangle(Demangling *d);     // _Z, or any type under PROCSTAT_TYPES
void microsoft_demangle(Demangling *d);   // ?, .? in an RTTI descriptor, _TI or _CT for exceptions
void rust_v0_demangle(Demangling *d);     // _R
void rust_legacy_demangle(Demangling *d); // _ZN, where rust_legacy_matches
void ocaml_demangle(Demangling *d);       // caml
void dlang_demangle(Demangling *d);       // _D
void java_demangle(Demangling *d);        // Java_, or a descriptor

// Whether a name that starts with _ZN is Rust's. It is asked of every nested C++ name.
bool rust_legacy_matches(NameWord input);

#endif
