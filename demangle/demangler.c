// Chooses the scheme for a name, and runs it within the limits.
#include "demangle/scheme.h"

#include <stdlib.h>

struct ProcstatDemangler {
    Arena arena;
    Buffer out;
};

typedef struct {
    const char *prefix;
    ProcstatScheme scheme;
    void (*demangle)(Demangling *d);
    bool (*matches)(Slice input); // If the prefix does not settle it.
} Scheme;

// The first row that fits a name reads it.
static const Scheme SCHEMES[] = {
    {"_ZN", PROCSTAT_SCHEME_RUST, rust_legacy_demangle, rust_legacy_matches},
    {"_R", PROCSTAT_SCHEME_RUST, rust_v0_demangle, NULL},

    {"_Z", PROCSTAT_SCHEME_ITANIUM, itanium_demangle, NULL},
    {"___Z", PROCSTAT_SCHEME_ITANIUM, itanium_demangle, NULL}, // Clang's blocks.
    {"____Z", PROCSTAT_SCHEME_ITANIUM, itanium_demangle, NULL},

    {"?", PROCSTAT_SCHEME_MICROSOFT, microsoft_demangle, NULL},
    {".?", PROCSTAT_SCHEME_MICROSOFT, microsoft_demangle, NULL},

    {"caml", PROCSTAT_SCHEME_OCAML, ocaml_demangle, NULL},

    {"_D", PROCSTAT_SCHEME_D, dlang_demangle, NULL},

    {"", PROCSTAT_SCHEME_JAVA, java_demangle, NULL},

    {NULL, PROCSTAT_SCHEME_AUTO, NULL, NULL},
};

enum {
    WORK_PER_BYTE = 64,
    WORK_RESERVE = 4 << 20,
};

static const Scheme *find_scheme(Slice name, ProcstatOptions options)
{
    for (const Scheme *row = SCHEMES; row->prefix; row++) {
        bool wanted = options.scheme == PROCSTAT_SCHEME_AUTO ? row->scheme != PROCSTAT_SCHEME_JAVA
                                                             : row->scheme == options.scheme;
        bool type = row->scheme == PROCSTAT_SCHEME_ITANIUM && options.flags & PROCSTAT_TYPES;
        if (wanted && (type || slice_starts_with(name, row->prefix)) &&
            (!row->matches || row->matches(name))) {
            return row;
        }
    }
    return NULL;
}

ProcstatDemangler *procstat_demangler_new(void)
{
    return calloc(1, sizeof(ProcstatDemangler));
}

void procstat_demangler_free(ProcstatDemangler *demangler)
{
    if (demangler) {
        arena_free(&demangler->arena);
        buffer_free(&demangler->out);
        free(demangler);
    }
}

ProcstatResult procstat_demangle(ProcstatDemangler *demangler, const char *bytes, size_t size,
                                 ProcstatOptions options)
{
    Slice input = slice_take((Slice){bytes, size}, DEMANGLE_MAX_NAME);
    const Scheme *row = find_scheme(input, options);
    if (!row) {
        return (ProcstatResult){.status = PROCSTAT_NOT_MANGLED};
    }
    arena_reset(&demangler->arena);
    buffer_clear(&demangler->out);
    Demangling d = {.input = input,
                    .flags = options.flags,
                    .arena = &demangler->arena,
                    .out = &demangler->out,
                    .work = WORK_RESERVE + WORK_PER_BYTE * (int64_t)input.size};
    row->demangle(&d);
    demangling_spend(&d, 0);
    const char *text = buffer_string(d.out);
    if (d.out->failed) {
        demangling_fail(&d, PROCSTAT_NO_MEMORY);
    }
    if (!demangling_ok(&d)) {
        return (ProcstatResult){.status = d.status, .scheme = row->scheme};
    }
    return (ProcstatResult){PROCSTAT_OK, row->scheme, d.consumed, text, d.out->size};
}
