// The command lines of ar and ranlib.
#include "toolchain/command_line/families.h"

static bool has_any(const char *letters, const char *wanted)
{
    return strpbrk(letters, wanted) != NULL;
}

static bool takes_value(Slice option)
{
    return list_has("--plugin --target --output --format --record-libdeps -X", option);
}

// ar [-]KEY [-MODIFIERS] [POSITION] [COUNT] ARCHIVE [MEMBER...]
Invocation read_ar(Arena *arena, const char *const *arguments)
{
    Invocation invocation = {.kind = ROW_ARCHIVE};
    invocation_reserve_inputs(arena, &invocation, arguments);
    bool has_key = false;
    bool reads_script = false;
    int operands_before_archive = 0;
    for (const char *const *next = arguments; *next; next++) {
        Slice word = slice_of(*next);
        if (takes_value(word) && next[1]) {
            next++;
        } else if (slice_starts_with(word, "--") || slice_starts_with(word, "-X")) {
            invocation.query |= list_has("--version --help", word);
        } else if (!has_key || (slice_starts_with(word, "-") && !invocation.output)) {
            has_key = true;
            reads_script |= has_any(*next, "M");
            invocation.query |= has_any(*next, "tpVh");
            invocation.kind = has_any(*next, "x") ? ROW_OTHER : invocation.kind;
            operands_before_archive += has_any(*next, "abi") + has_any(*next, "N");
            // To GNU ar since 2.36, `l` takes a list of libraries. Other versions ignore it.
            next += has_any(*next, "l") && next[1] && next[2] && !operands_before_archive &&
                    !list_has(".a .lib .rlib", file_suffix(next[1]));
        } else if (operands_before_archive) {
            operands_before_archive--;
        } else if (!invocation.output) {
            invocation.output = *next;
        } else {
            invocation_add_input(arena, &invocation, *next);
        }
    }
    invocation.query |= !invocation.output && !reads_script;
    if (invocation.kind == ROW_OTHER) {
        // Extracting reads the archive, and writes the members.
        Invocation extraction = {
            .kind = ROW_OTHER, .other_outputs = invocation.inputs, .query = invocation.query};
        if (invocation.output) {
            invocation_add_input(arena, &extraction, invocation.output);
        }
        return extraction;
    }
    return invocation;
}

Invocation read_ranlib(Arena *arena, const char *const *arguments)
{
    const char *const *next = arguments;
    while (*next && **next == '-') {
        next += takes_value(slice_of(*next)) && next[1] ? 2 : 1;
    }
    Invocation invocation = {.kind = ROW_ARCHIVE, .output = *next, .input = *next, .query = !*next};
    words_append_all(arena, &invocation.inputs, next);
    words_append_all(arena, &invocation.other_outputs, *next ? next + 1 : NULL);
    return invocation;
}
