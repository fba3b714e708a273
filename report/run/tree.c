// Finding a build's folder, and the compilers that it remembers.
#include "report/run/tree.h"

#include "base/format.h"
#include "report/run/build_files.h"
#include "toolchain/link_folder.h"
#include "toolchain/tool.h"

const char *tree_folder(const char *const *command)
{
    bool is_cmake = tool_is(command[0], "cmake");
    for (const char *const *next = command + 1; *next; next++) {
        Slice word = slice_of(*next);
        if (is_cmake ? slice_accept(&word, "-B") || slice_accept(&word, "--build")
                     : slice_accept(&word, "-C") || slice_accept(&word, "--directory=")) {
            return word.size ? word.data : next[1] ? next[1] : ".";
        }
    }
    return ".";
}

static const char *if_bypassing(const char *path)
{
    bool is_ours =
        link_folder_matches(os_path_folder(slice_of(path))) || tool_family(path) == TOOL_PROCSTAT;
    return path && search_has_folder(path) && !is_ours ? path : NULL;
}

const char *tree_bypassing_path(Arena *arena, const char *command)
{
    return if_bypassing(words_split(arena, slice_of(command), ' ').items[0]);
}

// Not from the cache, which lacks a compiler that a toolchain file sets.
const char *tree_cmake_bypassing_path(Arena *arena, const char *folder, const char *language)
{
    Slice cache = build_file_start(arena, folder, "CMakeCache.txt");
    const char *major = build_file_setting(arena, cache, "CMAKE_CACHE_MAJOR_VERSION");
    const char *minor = build_file_setting(arena, cache, "CMAKE_CACHE_MINOR_VERSION");
    const char *patch = build_file_setting(arena, cache, "CMAKE_CACHE_PATCH_VERSION");
    const char *variable = arena_format(arena, "CMAKE_%s_COMPILER", language);
    const char *path = build_file_setting(arena, cache, variable);
    if (major && minor && patch) {
        const char *name = arena_format(arena, "CMakeFiles/%s.%s.%s/CMake%sCompiler.cmake", major,
                                        minor, patch, language);
        Slice rest = build_file_after(build_file_start(arena, folder, name),
                                      arena_join(arena, "set(", variable, " \""));
        path = rest.size ? arena_string(arena, slice_split(&rest, '"')) : path;
    }
    return if_bypassing(path);
}

bool tree_would_lose_its_cache(Arena *arena, const char *const *command)
{
    Words words = {0};
    words_append_all(arena, &words, command);
    if (!tool_is(command[0], "cmake") || words_contain(words, "--build") ||
        words_contain(words, "--fresh")) {
        return false;
    }
    const char *folder = tree_folder(command);
    return tree_cmake_bypassing_path(arena, folder, "C") ||
           tree_cmake_bypassing_path(arena, folder, "CXX");
}
