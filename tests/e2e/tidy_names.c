// Tidy names on the errors of a real compiler and linker.
#include "tests/harness/test.h"

static const char SOURCE[] =
    "#include <map>\n"
    "#include <string>\n"
    "#include <vector>\n"
    "namespace app { void go(std::map<std::string, std::vector<int> > &); }\n"
    "int main() { std::map<std::string, std::vector<int> > m; app::go(m); }\n";

// What the compiler says of `source` through the wrapper. NULL if there is no compiler.
static const char *errors_of(Test *t, const char *source)
{
    const char *compiler = test_require_tool(t, "g++");
    if (!compiler) {
        return NULL;
    }
    test_write_file(t, "a.cpp", source);
    test_setenv(t, "PROCSTAT_DEMANGLE", "tidy");
    Result result = test_run(t, ARGS(test_program(t, "procstat-cc"), compiler, "a.cpp"));
    CHECK(t, result.status != 0);
    return result.err;
}

static void a_link_error_names_the_function_as_it_was_declared(Test *t)
{
    const char *errors = errors_of(t, SOURCE);
    if (errors) {
        // The library's inline namespace, if it has one, stays after each `std::`.
        CHECK_CONTAINS(t, errors, "app::go(std::");
        CHECK_CONTAINS(t, errors, "string, std::");
        CHECK_CONTAINS(t, errors, "vector<int>>&)");
    }
}

static void a_compile_error_quotes_its_source_as_it_is(Test *t)
{
    const char *errors =
        errors_of(t, "#include <vector>\nstd::vector<int, std::allocator<int> > v = 1.5;\n");
    if (errors) {
        CHECK_CONTAINS(t, errors, "std::vector<int, std::allocator<int> > v = 1.5;\n");
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_link_error_names_the_function_as_it_was_declared),
        TEST_CASE(a_compile_error_quotes_its_source_as_it_is),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
