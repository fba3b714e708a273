// Handing a command line to the reader for its tool.
#include "toolchain/command_line/families.h"

#include "base/format.h"
#include "toolchain/command_line/response_file.h"
#include "toolchain/variables.h"

static ResponseSplitter splitter_for(ToolFamily family)
{
    return family_is_microsoft(family) ? response_split_windows
           : family == TOOL_RUSTC      ? response_split_lines
                                       : response_split_gnu;
}

// Under any name, clang can be told to be clang-cl, or to be one of its own inner tools.
static ToolFamily family_in_effect(ToolFamily family, const char *const *arguments)
{
    if (family == TOOL_GCC && is_clangs_inner_tool(arguments)) {
        return TOOL_OTHER;
    }
    for (; family == TOOL_GCC && *arguments; arguments++) {
        if (strcmp(*arguments, "--driver-mode=cl") == 0) {
            return TOOL_CLANG_CL;
        }
    }
    return family;
}

// `distcc -c a.c` stands for cc, while `ccache -s` builds nothing.
static Invocation read_bare_launcher(Arena *arena, const char *tool, const char *const *arguments)
{
    Invocation invocation = read_gcc(arena, tool, arguments);
    invocation.query |= !file_is_build_input(invocation.input);
    return invocation;
}

static Invocation read_family(Arena *arena, const char *tool, ToolFamily family,
                              const char *const *arguments)
{
    switch (family) {
    case TOOL_GCC:
        return tool_is(tool, "nvcc") ? read_nvcc(arena, arguments)
                                     : read_gcc(arena, tool, arguments);
    case TOOL_AR:
        return read_ar(arena, arguments);
    case TOOL_RANLIB:
        return read_ranlib(arena, arguments);
    case TOOL_LD:
        return read_ld(arena, tool, arguments);
    case TOOL_RUSTC:
        return read_rustc(arena, arguments);
    case TOOL_CL:
    case TOOL_CLANG_CL:
        return read_cl(arena, family, arguments);
    case TOOL_LINK:
    case TOOL_LLD_LINK:
        return read_link(arena, family, arguments);
    case TOOL_LIB:
        return read_lib(arena, arguments);
    case TOOL_LAUNCHER:
        return read_bare_launcher(arena, tool, arguments);
    default:
        return read_other(arena, tool, arguments);
    }
}

static bool is_among(const char *const *arguments, const char *text)
{
    for (; text && *arguments; arguments++) {
        if (slice_ends_with(slice_of(*arguments), text)) {
            return true;
        }
    }
    return false;
}

// The words that we could not see may be anything, so no default may be taken for a fact.
static void allow_for_unseen_words(Invocation *invocation, const char *const *arguments)
{
    invocation->partly_read = true;
    invocation->query = false;
    if (!is_among(arguments, invocation->output)) {
        invocation->output = invocation->alternative_output = NULL;
        invocation->stdout_unknown = true;
        invocation->kind = invocation->kind == ROW_LINK ? ROW_OTHER : invocation->kind;
    }
}

static void append_variable(Arena *arena, CommandLine command, const char *name,
                            ResponseSplitter split, Words *words)
{
    Slice value = slice_of(variable_in(command.environment, name));
    split(arena, arena_string(arena, value), value.size, words);
}

// Some tools take further arguments from two variables: one before their own, and one after.
static const char *const *with_variables(Arena *arena, ToolFamily family, CommandLine command)
{
    bool is_cl = family == TOOL_CL || family == TOOL_CLANG_CL;
    if (!is_cl && !tool_is(command.arguments[0], "nvcc")) {
        return command.arguments + 1;
    }
    Words words = {0};
    words_append(arena, &words, command.arguments[0]);
    append_variable(arena, command, is_cl ? "CL" : "NVCC_PREPEND_FLAGS", splitter_for(family),
                    &words);
    words_append_all(arena, &words, command.arguments + 1);
    append_variable(arena, command, is_cl ? "_CL_" : "NVCC_APPEND_FLAGS", splitter_for(family),
                    &words);
    return words.items + 1;
}

// nvcc's response files are the values of an option, which this turns into `@file` words.
static const char *const *with_options_files(Arena *arena, const char *const *arguments)
{
    Words words = {0};
    words_append(arena, &words, "nvcc");
    for (const char *const *next = arguments; *next; next++) {
        Slice files = slice_of(*next);
        if (!list_has("-optf --options-file", slice_split(&files, '='))) {
            words_append(arena, &words, *next);
            continue;
        }
        for (files = files.size || !next[1] ? files : slice_of(*++next); files.size;) {
            const char *file = arena_string(arena, slice_split(&files, ','));
            words_append(arena, &words, arena_join(arena, "@", file, ""));
        }
    }
    return words.items + 1;
}

static void read_environment(Arena *arena, ToolFamily family, const char *const *environment,
                             Invocation *invocation)
{
    if (family != TOOL_GCC && family != TOOL_LD) {
        return;
    }
    invocation->wants_raw |= invocation->links && variable_in(environment, "COLLECT_NO_DEMANGLE");
    // With either, gcc appends to a dependency file.
    invocation->writes_afresh &= !variable_in(environment, "DEPENDENCIES_OUTPUT") &&
                                 !variable_in(environment, "SUNPRO_DEPENDENCIES");
    const char *folders =
        invocation->libraries.count ? variable_in(environment, "LIBRARY_PATH") : NULL;
    if (folders && family == TOOL_GCC) {
        words_append_all(arena, &invocation->library_folders,
                         words_split(arena, slice_of(folders), OS_TRAITS.list_separator).items);
    }
}

// `gcc -MM *.c` is no one source's cost.
static const char *name_after_sources(Arena *arena, const Invocation *invocation)
{
    if (invocation->source_count < 2 || invocation->links || invocation->is_guessed) {
        return NULL;
    }
    return arena_format(arena, "%s and %zu more", invocation->source, invocation->source_count - 1);
}

Invocation invocation_read(Arena *arena, ToolFamily family, CommandLine command)
{
    const char *tool = command.arguments[0];
    family = family_in_effect(family, command.arguments + 1);
    const char *const *arguments = with_variables(arena, family, command);
    if (tool_is(tool, "nvcc")) {
        arguments = with_options_files(arena, arguments);
    }
    bool whole = true;
    arguments = response_expand(arena, arguments, command.folder, splitter_for(family), &whole);
    Invocation invocation = read_family(arena, tool, family, arguments);
    invocation.family = family;
    invocation.arguments = arguments;
    invocation.folder = invocation.folder && command.folder
                            ? os_path_join(arena, command.folder, invocation.folder)
                            : command.folder;
    if (invocation.makes_only_module && invocation.source && !file_is_header(invocation.source)) {
        invocation.output = gcc_compiled_module(arena, invocation.folder, invocation.source);
    }
    invocation.name = family == TOOL_RUSTC
                          ? cargo_name_compile(arena, arguments, command.environment)
                          : name_after_sources(arena, &invocation);
    read_environment(arena, family, command.environment, &invocation);
    if (!whole) {
        allow_for_unseen_words(&invocation, arguments);
    }
    invocation.preprocesses = invocation.kind == ROW_PREPROCESS && !invocation.query &&
                              invocation.output && invocation.output != invocation.dependency_file;
    if (probe_matches(arena, &invocation, command.environment)) {
        invocation.kind = ROW_PROBE;
    }
    return invocation;
}
