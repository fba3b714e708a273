// Chooses the scheme for a name, runs it within the limits, and makes the result safe to print.
#include "demangle/demangler.h"

#include "base/array.h"
#include "base/utf8.h"

#include <stdlib.h>

typedef struct {
    char prefix[8];
    ProcstatScheme scheme;
    void (*demangle)(Demangling *d);
    bool (*matches)(NameWord input); // If the prefix does not settle it.
} Scheme;

// The first row that fits a name reads it.
static const Scheme SCHEMES[] = {
    {"_ZN", PROCSTAT_SCHEME_RUST, rust_legacy_demangle, rust_legacy_matches},
    {"_Z", PROCSTAT_SCHEME_ITANIUM, itanium_demangle, NULL},
    {"___Z", PROCSTAT_SCHEME_ITANIUM, itanium_demangle, NULL}, // Clang's blocks.
    {"_R", PROCSTAT_SCHEME_RUST, rust_v0_demangle, NULL},
    {"?", PROCSTAT_SCHEME_MICROSOFT, microsoft_demangle, NULL},
    {".?", PROCSTAT_SCHEME_MICROSOFT, microsoft_demangle, NULL},
    {"caml", PROCSTAT_SCHEME_OCAML, ocaml_demangle, NULL},
    {"_D", PROCSTAT_SCHEME_D, dlang_demangle, NULL},
    {"_TI", PROCSTAT_SCHEME_MICROSOFT, microsoft_demangle, NULL},
    {"_CT", PROCSTAT_SCHEME_MICROSOFT, microsoft_demangle, NULL},
    {"Java_", PROCSTAT_SCHEME_JAVA, java_demangle, NULL},
    {"L", PROCSTAT_SCHEME_JAVA, java_demangle, NULL},
};

enum {
    // Each byte of a name earns this much work, several times what real names need on average. The
    // reserve covers the rare name that needs more, up to the limit on output.
    WORK_PER_BYTE = 64,
    WORK_RESERVE = 4 << 20,

    BLOCK_SIZE = 32,
};

static bool is_wanted(const Scheme *row, ProcstatScheme wanted)
{
    return wanted == PROCSTAT_SCHEME_AUTO ? row->scheme != PROCSTAT_SCHEME_JAVA
                                          : row->scheme == wanted;
}

// Most prefixes start with an underscore, so the second byte is the quickest to rule a row out.
static bool has_prefix(Slice name, const char *prefix)
{
    if (name.size < 2 || !prefix[1]) {
        return word_starts_with(name, prefix);
    }
    return name.data[1] == prefix[1] && name.data[0] == prefix[0] &&
           word_starts_with(slice_skip(name, 2), prefix + 2);
}

static const Scheme *find_row(NameWord name, ProcstatScheme wanted)
{
    for (const Scheme *row = SCHEMES; row < SCHEMES + COUNT_OF(SCHEMES); row++) {
        if (has_prefix(name.text, row->prefix) && is_wanted(row, wanted) &&
            (!row->matches || row->matches(name))) {
            return row;
        }
    }
    return NULL;
}

static bool accept_underscore(NameWord *name)
{
    bool found = slice_accept(&name->text, "_");
    name->plain_size -= found;
    return found;
}

// Also takes Mach-O's underscore off the name.
static const Scheme *find_scheme(NameWord *name, ProcstatOptions options)
{
    if (options.flags & PROCSTAT_STRIP_UNDERSCORE) {
        accept_underscore(name);
    }
    const Scheme *row = find_row(*name, options.scheme);
    if (row) {
        return row;
    }
    bool guess = !(options.flags & (PROCSTAT_STRIP_UNDERSCORE | PROCSTAT_KEEP_UNDERSCORE));
    if (guess && accept_underscore(name)) {
        row = find_row(*name, options.scheme);
        // 32-bit Windows adds one too, but not before a question mark.
        return row && (row->scheme != PROCSTAT_SCHEME_MICROSOFT || row->prefix[0] == '_') ? row
                                                                                          : NULL;
    }
    bool may_be_type = options.flags & PROCSTAT_TYPES && name->text.size;
    return may_be_type ? find_row(word_of(SLICE("_Z")), options.scheme) : NULL;
}

// Pads the buffer's spare room with spaces, so that the compiler can test whole blocks at once.
static bool is_printable_ascii(Buffer *text)
{
    if (!buffer_reserve(text, BLOCK_SIZE)) {
        return false;
    }
    memset(text->data + text->size, ' ', BLOCK_SIZE);
    uint8_t highest = 0;
    size_t padded_size = (text->size + BLOCK_SIZE) / BLOCK_SIZE * BLOCK_SIZE;
    for (size_t i = 0; i < padded_size; i++) {
        uint8_t rank = (uint8_t)(text->data[i] - ' ');
        highest = rank > highest ? rank : highest;
    }
    return highest <= '~' - ' ';
}

// Besides the controls, leaves out what breaks a line or turns its direction, and what YAML bans.
static bool is_printable(uint32_t code)
{
    return !utf8_is_control(code) && !(code >= 0x2028 && code <= 0x202E) &&
           !(code >= 0x2066 && code <= 0x2069) && code != 0xFEFF && code != 0xFFFE &&
           code != 0xFFFF;
}

static void escape_unprintable(Buffer *out)
{
    if (is_printable_ascii(out) || out->failed) {
        return;
    }
    Slice text = buffer_slice(out);
    Buffer escaped = {0};
    while (text.size) {
        uint32_t code = 0;
        size_t size = utf8_decode(text, &code);
        if (size && is_printable(code)) {
            buffer_append(&escaped, slice_take(text, size));
        } else {
            size = 1;
            buffer_append_string(&escaped, "\\x");
            buffer_append_digits(&escaped, (uint8_t)text.data[0], 16, 2);
        }
        text = slice_skip(text, size);
    }
    buffer_free(out);
    *out = escaped;
}

static Demangling run_scheme(ProcstatDemangler *demangler, const Scheme *row, NameWord name,
                             unsigned flags)
{
    arena_reset(&demangler->arena);
    buffer_clear(&demangler->out);
    Demangling d = {.input = slice_take(name.text, DEMANGLE_MAX_NAME),
                    .plain_size = name.plain_size,
                    .flags = flags,
                    .arena = &demangler->arena,
                    .out = &demangler->out,
                    .scratch = &demangler->scratch};
    if (name.text.size > DEMANGLE_MAX_NAME &&
        word_first(slice_take(name.text, DEMANGLE_MAX_NAME + 1), row->scheme).text.size >
            DEMANGLE_MAX_NAME) {
        demangling_fail(&d, PROCSTAT_OVER_LIMIT);
        return d;
    }
    d.work = WORK_PER_BYTE * (int64_t)d.input.size + WORK_RESERVE - demangler->reserve_used;
    row->demangle(&d);
    demangling_spend(&d, 0);

    int64_t left = d.work - (int64_t)d.out->size;
    left = left < 0 ? 0 : left;
    demangler->reserve_used = left < WORK_RESERVE ? WORK_RESERVE - left : 0;
    return d;
}

static void tidy_output(ProcstatDemangler *demangler)
{
    Buffer untidy = demangler->out;
    demangler->out = demangler->scratch;
    buffer_clear(&demangler->out);
    tidy_whole_name(&demangler->out, buffer_slice(&untidy), demangler->tidy_mode);
    demangler->out.failed |= untidy.failed;
    buffer_clear(&untidy);
    demangler->scratch = untidy;
}

ProcstatResult demangler_read(ProcstatDemangler *demangler, NameWord input, ProcstatOptions options)
{
    NameWord name = input;
    const Scheme *row = find_scheme(&name, options);
    if (!row) {
        return (ProcstatResult){.status = PROCSTAT_NOT_MANGLED};
    }
    Demangling d = run_scheme(demangler, row, name, options.flags);
    if (!demangling_ok(&d)) {
        return (ProcstatResult){.status = d.status, .scheme = row->scheme};
    }
    size_t consumed = input.text.size - name.text.size + d.consumed;
    if (options.flags & PROCSTAT_TIDY &&
        (row->scheme == PROCSTAT_SCHEME_ITANIUM || row->scheme == PROCSTAT_SCHEME_MICROSOFT)) {
        tidy_output(demangler);
    }
    if (options.flags & PROCSTAT_BOTH) {
        buffer_append_string(d.out, " [");
        buffer_append(d.out, slice_take(input.text, consumed));
        buffer_append_byte(d.out, ']');
    }
    // The other schemes have escapes, by which plain bytes can spell anything.
    if (row->scheme != PROCSTAT_SCHEME_ITANIUM || consumed > input.plain_size) {
        escape_unprintable(d.out);
    }
    const char *text = buffer_string(d.out);
    if (d.out->failed) {
        return (ProcstatResult){.status = PROCSTAT_NO_MEMORY, .scheme = row->scheme};
    }
    return (ProcstatResult){PROCSTAT_OK, row->scheme, consumed, text, d.out->size};
}

void demangler_release(ProcstatDemangler *demangler)
{
    arena_free(&demangler->arena);
    buffer_free(&demangler->out);
    buffer_free(&demangler->scratch);
}

ProcstatDemangler *procstat_demangler_new(void)
{
    return calloc(1, sizeof(ProcstatDemangler));
}

void procstat_demangler_free(ProcstatDemangler *demangler)
{
    if (demangler) {
        demangler_release(demangler);
        free(demangler);
    }
}

ProcstatResult procstat_demangle(ProcstatDemangler *demangler, const char *bytes, size_t size,
                                 ProcstatOptions options)
{
    demangler->reserve_used = 0;
    // Enough to tell that a name is too long, with or without Mach-O's underscore.
    Slice input = slice_take((Slice){bytes, size}, DEMANGLE_MAX_NAME + 2);
    return demangler_read(demangler, word_of(input), options);
}
