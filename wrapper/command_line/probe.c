// Recognising the test compiles of build systems, whose streams decide what gets built.
#include "wrapper/command_line/families.h"

#include "base/ascii.h"

static bool is_null_device(const char *path)
{
    return slice_is_folded(slice_of(path), OS_TRAITS.null_device) ||
           slice_is(slice_of(path), "/dev/null");
}

static bool is_scratch_folder(Slice name, Slice parent, Slice grandparent)
{
    if (slice_is(parent, "CMakeFiles")) {
        return list_has("CMakeTmp CMakeScratch ShowIncludes", name) ||
               slice_starts_with(name, "_CMakeLTOTest");
    }
    // CMakeFiles/3.25.1/CompilerIdC
    return (slice_is(grandparent, "CMakeFiles") && slice_starts_with(name, "CompilerId")) ||
           list_has("meson-private conftest.dir", name);
}

static bool is_under_scratch_folder(Slice path)
{
    for (Slice folder; (folder = os_path_folder(path)).size < path.size; path = folder) {
        if (is_scratch_folder(os_path_name(path), os_path_name(folder),
                              os_path_name(os_path_folder(folder)))) {
            return true;
        }
    }
    return false;
}

static bool is_probe_file(const char *path)
{
    Slice name = os_path_name(slice_of(path));
    // zlib adds its process id. Other projects have real sources such as ztest.c and ztest_mock.c.
    Slice rest = name;
    bool is_zlibs = slice_accept(&rest, "ztest") && rest.size && ascii_is_digit(rest.data[0]);
    return slice_starts_with(name, "conftest") || is_zlibs ||
           is_under_scratch_folder(slice_of(path));
}

bool probe_matches(const Invocation *invocation, const char *folder)
{
    const char *input = invocation->source ? invocation->source : invocation->input;
    // Makefiles try an option with `echo | cc -option -c -x c - -o /dev/null`.
    bool discarded = slice_is(slice_of(input), "-") && is_null_device(invocation->output);
    return discarded || is_null_device(input) || is_probe_file(input) ||
           is_probe_file(invocation->output) || is_under_scratch_folder(slice_of(folder));
}
