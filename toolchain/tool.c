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

size_t tool_index_behind_launchers(const char *const *command)
{
    const char *const *word = command;
    while (tool_family(*word) == TOOL_LAUNCHER && is_followed_by_program(word)) {
        // ccache takes settings such as `debug=true` before the compiler.
        do {
            word++;
        } while (strchr(*word, '=') && is_followed_by_program(word));
    }
    return (size_t)(word - command);
}
