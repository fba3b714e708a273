// The JSON filter changes only names in strings, and keeps the document valid.
#include "tests/unit/filtering.h"

#define CHECK_ROWS(t, rows)                                                                        \
    check_filtered(t, PROCSTAT_SYNTAX_JSON, (ProcstatOptions){0}, rows, COUNT_OF(rows))

static void names_in_strings_are_demangled_and_escaped(Test *t)
{
    static const Filtered ROWS[] = {
        {"{\"detail\":\"(_Z1fv, _Z1gv)\",\"ts\":12}", "{\"detail\":\"(f(), g())\",\"ts\":12}"},
        {"[\"_Zli2_ke\"]", "[\"operator\\\"\\\" _k(long double)\"]"},
        {"\"camlA__f$1b_1\"", "\"A.f\\\\x1b\""},
        {"[\"\\\\\", \"_Z1fv\", \"\\\"_Z1gv\\\"\"]", "[\"\\\\\", \"f()\", \"\\\"g()\\\"\"]"},
    };
    CHECK_ROWS(t, ROWS);
}

static void escapes_are_understood_and_keep_their_spelling(Test *t)
{
    static const Filtered ROWS[] = {
        {"\"\\u00e9\\n_Z1fv\\t_Z1gv\\/1\"", "\"\\u00e9\\nf()\\tg()\\/1\""},
        {"\"\\ud83d\\ude00 \\ud800 \\u001b[K_Z1fv\"", "\"\\ud83d\\ude00 \\ud800 \\u001b[Kf()\""},
        {"\"_Z2\\u00e9v, ?x@\\u003clambda_0\\u003e@@3HA\"", "\"\xc3\xa9(), int <lambda_0>::x\""},
        {"[\"obj\\/_Z1fv\", \"obj\\\\_Z1fv\", \"_Z1fv.o\"]", NULL},
        {"\"error: _Z1fv\\n3 | _Z1fv();\\n\"", "\"error: f()\\n3 | _Z1fv();\\n\""},
    };
    CHECK_ROWS(t, ROWS);
}

static void keys_that_would_read_the_same_stay_apart(Test *t)
{
    static const Filtered ROWS[] = {
        {"[{\"_ZN1AC1Ev\": 1, \"_ZN1AC2Ev\" : \"_ZN1AC2Ev\"}, {\"_ZN1AC1Ev\": 2}]",
         "[{\"A::A()\": 1, \"A::A() [_ZN1AC2Ev]\" : \"A::A()\"}, {\"A::A()\": 2}]"},
        {"{\"_ZL5table\": \"_ZL5table\", \"table\": 2}",
         "{\"table [_ZL5table]\": \"table\", \"table\": 2}"},
    };
    CHECK_ROWS(t, ROWS);
}

static void what_is_not_json_is_passed_on(Test *t)
{
    static const Filtered ROWS[] = {
        {"_Z1fv \"cut off\\", NULL},
        {"\"\\u12\" \"\\q\"", NULL},
        {"5\" disk\n{\"a\": \"_Z1fv\"}\n", "5\" disk\n{\"a\": \"f()\"}\n"},
    };
    CHECK_ROWS(t, ROWS);
}

static void a_line_or_a_string_may_be_of_any_length(Test *t)
{
    static const Filtered PARTS[] = {
        {"\",\"_Zli2_ke", "\",\"operator\\\"\\\" _k(long double)"},
        {"\\n_Z1fv\\\"", "\\nf()\\\""},
        {"\\\\", "\\\\"},
    };
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        size_t count = 300000 / strlen(PARTS[i].input);
        Slice input = repeated(t, "[\"x", PARTS[i].input, count, "\", \"_Z1gv\"]");
        Slice expected = repeated(t, "[\"x", PARTS[i].output, count, "\", \"g()\"]");
        CHECK_BYTES(t, run_filter(t, PROCSTAT_SYNTAX_JSON, (ProcstatOptions){0}, input, 5000),
                    expected);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(names_in_strings_are_demangled_and_escaped),
        TEST_CASE(escapes_are_understood_and_keep_their_spelling),
        TEST_CASE(keys_that_would_read_the_same_stay_apart),
        TEST_CASE(what_is_not_json_is_passed_on),
        TEST_CASE(a_line_or_a_string_may_be_of_any_length),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
