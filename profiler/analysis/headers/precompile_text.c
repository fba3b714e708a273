// The advice to precompile in words, and the lines to paste for each build system.
#include "profiler/analysis/headers/precompile.h"

#include "base/format.h"
#include "profiler/support/units.h"

static void add_cmake_lines(Arena *arena, PrecompileAdvice *advice)
{
    const char *language = advice->language == LANGUAGE_C ? "C" : "CXX";
    words_append(arena, &advice->paste, "# At the end of the top CMakeLists.txt, beside pch.h:");
    for (size_t i = 0; i < advice->targets.count; i++) {
        words_append(
            arena, &advice->paste,
            arena_format(arena,
                         "target_precompile_headers(%s PRIVATE "
                         "\"$<$<COMPILE_LANGUAGE:%s>:${CMAKE_CURRENT_SOURCE_DIR}/pch.h>\")",
                         advice->targets.items[i], language));
    }
}

static void add_meson_lines(Arena *arena, PrecompileAdvice *advice)
{
    words_append(arena, &advice->paste,
                 arena_format(arena, "# With that file in a folder pch/, in the target of %s:",
                              words_join(arena, advice->targets, ' ')));
    words_append(arena, &advice->paste,
                 advice->language == LANGUAGE_C ? "c_pch: 'pch/pch.h'," : "cpp_pch: 'pch/pch.h',");
}

static void add_other_lines(Arena *arena, PrecompileAdvice *advice)
{
    words_append(arena, &advice->paste,
                 arena_format(arena, "# Once, with the options of %s:",
                              job_name_copy(arena, advice->example)));
    words_append(arena, &advice->paste,
                 advice->language == LANGUAGE_C
                     ? "$(CC) $(CPPFLAGS) $(CFLAGS) -x c-header pch.h -o pch.h.gch"
                     : "$(CXX) $(CPPFLAGS) $(CXXFLAGS) -x c++-header pch.h -o pch.h.gch");
    words_append(arena, &advice->paste, "# Then, in each compile with those options:");
    words_append(arena, &advice->paste, "-include pch.h");
}

void precompile_explain(Arena *arena, PrecompileAdvice *advice)
{
    if (!advice->includes.count) {
        advice->change = arena_join(arena, "Precompiling ", advice->paths.items[0], "");
        advice->reason =
            arena_join(arena, ": it was parsed by ", units_count(arena, advice->count, "job"), "");
        return;
    }
    const Words *targets = &advice->targets;
    advice->change = arena_format(arena, "Precompiling %s%s%s",
                                  units_count(arena, advice->paths.count, "header"),
                                  targets->count ? " for " : "",
                                  targets->count == 1 ? targets->items[0]
                                  : targets->count    ? units_count(arena, targets->count, "target")
                                                      : "");
    advice->reason = arena_format(arena, ": %s would need about %s less CPU time",
                                  units_count(arena, advice->count, "compile"),
                                  units_time(arena, advice->saves_cpu_us));
    words_append(arena, &advice->paste, "// pch.h");
    words_append_all(arena, &advice->paste, advice->includes.items);
    if (advice->system == BUILD_SYSTEM_CMAKE) {
        add_cmake_lines(arena, advice);
    } else if (advice->system == BUILD_SYSTEM_MESON) {
        add_meson_lines(arena, advice);
    } else {
        add_other_lines(arena, advice);
    }
}
