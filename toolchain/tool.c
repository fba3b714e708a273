// Taking a tool's name apart.
#include "toolchain/tool.h"

#include "base/array.h"
#include "platform/os.h"
#include "toolchain/programs.h"

Slice tool_name(const char *path)
{
    static const char SUFFIXES[][5] = {".exe", ".bat", ".cmd", ".com"};
    Slice name = os_path_name(slice_of(path));
    for (size_t i = 0; name.size > 4 && i < COUNT_OF(SUFFIXES); i++) {
        if (slice_is_folded(slice_skip(name, name.size - 4), SUFFIXES[i])) {
            return slice_take(name, name.size - 4);
        }
    }
    return name;
}

ToolFamily tool_family(const char *path)
{
    return program_named(tool_name(path)).family;
}

Slice tool_prefix(const char *path)
{
    Slice name = tool_name(path);
    return slice_take(name, program_named(name).prefix_size);
}

bool tool_is_for_windows(const char *path)
{
    return OS_TRAITS.windows_conventions || slice_contains(tool_name(path), "mingw");
}

bool tool_is(const char *path, const char *stem)
{
    Slice name = program_without_version(tool_name(path));
    size_t size = strlen(stem);
    if (name.size > size && name.data[name.size - size - 1] == '-') {
        name = slice_skip(name, name.size - size);
    }
    return slice_is_folded(name, stem);
}

// `ccache -s` and `distcc -c a.c` name no compiler.
static bool is_followed_by_program(const char *const *word)
{
    return word[1] && word[1][0] != '-';
}

size_t tool_index_behind_loader(const char *const *command)
{
    if (!program_loads_another(tool_name(*command))) {
        return 0;
    }
    // The options of glibc's and musl's loaders, and of QEMU, that take a value.
    static const char TAKE_A_VALUE[] =
        "--library-path --preload --audit --argv0 --inhibit-rpath "
        "--glibc-hwcaps-prepend --glibc-hwcaps-mask -L -E -U -0 -B -R -r -s -g -d -D -cpu";
    const char *const *word = command + 1;
    while (*word && **word == '-') {
        word += 1 + (word[1] && list_has(TAKE_A_VALUE, slice_of(*word)));
    }
    if (!*word) {
        return 0;
    }
    // With binfmt_misc's flag P, the path is followed by the name that the program was called by.
    bool has_name = program_emulates_processor(tool_name(*command)) && word[1] &&
                    slice_equals(os_path_name(slice_of(word[0])), os_path_name(slice_of(word[1])));
    return (size_t)(word - command) + has_name;
}

bool tool_is_part_of_zig(const char *const *word)
{
    return slice_is(tool_name(word[0]), "zig") && list_has("cc c++ ar ranlib", slice_of(word[1]));
}

size_t tool_index_behind_launchers(const char *const *command)
{
    const char *const *word = command + tool_index_behind_loader(command);
    while (tool_family(*word) == TOOL_LAUNCHER && is_followed_by_program(word)) {
        // ccache takes settings such as `debug=true` before the compiler.
        do {
            word++;
        } while (strchr(*word, '=') && is_followed_by_program(word));
    }
    return (size_t)(word - command) + tool_is_part_of_zig(word);
}

const char *tool_logged_name(Arena *arena, const char *const *command, size_t index)
{
    const char *name = os_path_name(slice_of(command[index])).data;
    return index && tool_is_part_of_zig(command + index - 1) ? arena_join(arena, "zig ", name, "")
                                                             : name;
}
