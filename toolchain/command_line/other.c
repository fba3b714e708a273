// The command line of a program that we do not know by name.
#include "toolchain/command_line/families.h"

bool is_clangs_inner_tool(const char *const *arguments)
{
    return list_has("-cc1 -cc1as -fc1", slice_of(*arguments));
}

// There are more gcc-style drivers than any list holds, but `wc -c a.c` and `yacc a.y` are none.
static bool is_driver(const char *tool, const Invocation *as_gcc, const char *named_output)
{
    Slice name = tool_name(tool);
    if (slice_ends_with(name, "cc") || slice_ends_with(name, "++")) {
        return as_gcc->source || file_is_build_input(as_gcc->input);
    }
    return as_gcc->kind == ROW_COMPILE && as_gcc->source && named_output &&
           list_has(".o .obj .s", file_suffix(named_output));
}

Invocation read_other(Arena *arena, const char *tool, const char *const *arguments)
{
    Invocation invocation = {.kind = ROW_OTHER, .is_guessed = true};
    // Tools such as clang-scan-deps and clang-tidy are given a compiler's command after `--`. What
    // that names is not theirs.
    for (const char *const *next = arguments; *next && strcmp(*next, "--") != 0; next++) {
        Slice word = slice_of(*next);
        if (list_has("-o --output", word) && next[1]) {
            invocation.output = *++next;
        } else if (slice_accept(&word, "--output=")) {
            invocation.output = word.data;
        } else {
            invocation.wants_raw |= slice_contains(word, "--no-demangle");
            if (**next != '-') {
                invocation_add_input(arena, &invocation, *next);
            }
        }
    }
    Invocation as_gcc = read_gcc(arena, tool, arguments);
    if (!is_clangs_inner_tool(arguments) && is_driver(tool, &as_gcc, invocation.output)) {
        as_gcc.writes_afresh = false;
        as_gcc.is_guessed = true;
        return as_gcc;
    }
    invocation.query = arguments[0] && !arguments[1] &&
                       list_has("--version -version --help -help", slice_of(arguments[0]));
    invocation.stdout_unknown = !invocation.output;
    invocation_note_product(&invocation, slice_of(invocation.output));
    return invocation;
}
