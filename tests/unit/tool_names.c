// Telling tools by their names, and taking paths apart.
#include "tests/harness/test.h"
#include "toolchain/tool.h"

static void names_are_seen_through_targets_and_versions(Test *t)
{
    static const struct {
        const char *name;
        ToolFamily family;
    } NAMES[] = {
        {"/usr/bin/cc", TOOL_GCC},
        {"aarch64-linux-gnu-g++-12", TOOL_GCC},
        {"clang++-19", TOOL_GCC},
        {"clang19", TOOL_GCC},
        {"gcc-4.9", TOOL_GCC},
        {"gcc-mp-13", TOOL_GCC},
        {"c99", TOOL_GCC},
        {"x86_64-w64-mingw32-gcc-12-posix", TOOL_GCC},
        {"gcc.EXE", TOOL_GCC},
        {"gcc-ar-12", TOOL_AR},
        {"llvm-ranlib-19", TOOL_RANLIB},
        {"ld64.lld-19", TOOL_LD},
        {"CL.exe", TOOL_CL},
        {"clang-cl-14", TOOL_CLANG_CL},
        {"lld-link", TOOL_LLD_LINK},
        {"rustc", TOOL_RUSTC},
        {"sccache", TOOL_LAUNCHER},
        {"procstat-c++", TOOL_PROCSTAT},
        {"clang-format", TOOL_OTHER},
        {"gcc-nm", TOOL_OTHER},
        {"llvm-link", TOOL_OTHER},
        {"yacc", TOOL_OTHER},
        {"tar", TOOL_OTHER},
        {"c++filt", TOOL_OTHER},
        {"12", TOOL_OTHER},
        {"", TOOL_OTHER},
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        test_context(t, NAMES[i].name);
        CHECK_INT(t, tool_family(NAMES[i].name), NAMES[i].family);
    }
}

static void paths_come_apart_at_the_last_separator(Test *t)
{
    CHECK_BYTES(t, os_path_name(SLICE("a/b/c.o")), SLICE("c.o"));
    CHECK_BYTES(t, os_path_folder(SLICE("a/b/c.o")), SLICE("a/b"));
    CHECK_BYTES(t, os_path_folder(SLICE("/a")), SLICE("/"));
    CHECK_BYTES(t, os_path_folder(SLICE("a")), SLICE(""));
    CHECK_TEXT(t, os_path_join(test_arena(t), "a/", "b"), "a/b");
    CHECK_TEXT(t, os_path_join(test_arena(t), "a", "/b"), "/b");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(names_are_seen_through_targets_and_versions),
        TEST_CASE(paths_come_apart_at_the_last_separator),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
