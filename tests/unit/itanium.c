// What the table of C++ names cannot say: short forms, bare types, where a name ends, refusals and
// limits.
#include "tests/unit/scheme_checks.h"

static const ProcstatOptions ITANIUM = {PROCSTAT_SCHEME_ITANIUM, 0};

static void the_short_form_is_the_name_alone(Test *t)
{
    static const Reading ROWS[] = {
        {"_ZNK3geo5Shape4areaEi", "", "geo::Shape::area"},
        {"_Z4pickIiEPFvvET_", "", "pick<int>"},
        {"_Z4stepi.isra.0.cold", "", "step"},
        {"_ZN1AIfEcvT_IiEEv", "", "A<float>::operator int<int>"},
        {"_Z1fIiEvT_Q1CIS0_E", "", "f<int>"},
        // A function that only tells which entity is meant keeps its parameters.
        {"_ZZ3runiEN5Local2goEc", "", "run(int)::Local::go"},
        {"_Z3runIL_Z4stepiEEvv", "", "run<step(int)>"},
        {"_ZThn8_N1A1fEv", "", "non-virtual thunk to A::f()"},
    };
    ProcstatOptions options = {PROCSTAT_SCHEME_ITANIUM, PROCSTAT_SHORT};
    check_readings(t, options, ROWS, COUNT_OF(ROWS));
}

static void bare_types_are_read_only_on_request(Test *t)
{
    static const Reading ROWS[] = {
        {"i", "", "int"},
        {"PKc", " ", "char const*"},
        {"N3geo5ShapeE", "", "geo::Shape"},
        {"St6vectorIiSaIiEE", "", "std::vector<int, std::allocator<int>>"},
        {"Z4mainEUlvE_", "", "main::'lambda'()"},
        {"_Z4stepi", "", "step(int)"},
    };
    ProcstatOptions options = {PROCSTAT_SCHEME_ITANIUM, PROCSTAT_TYPES};
    check_readings(t, options, ROWS, COUNT_OF(ROWS));
    check_statuses(t, options, PROCSTAT_INVALID, ARGS("P", "T_", "S_", "k", "9short"));
    check_statuses(t, ITANIUM, PROCSTAT_NOT_MANGLED, ARGS("i", "PKc"));
}

static void text_after_a_name_is_left(Test *t)
{
    static const Reading ROWS[] = {
        {"_Z1fv", ".", "f()"},
        {"_Z1fv", "...", "f()"},
        {"_Z1fv.cold", ". Next", "f() (.cold)"},
        {"_Z1fi", "@GLIBCXX_3.4", "f(int)"},
        {"_Z1fi", "+0x1c", "f(int)"},
        {"_ZN1a1bE", ", _Z1gv)", "a::b"},
        {"_ZZ1fvE1x_12", "'", "f()::x"},
        {"___Z1fv_block_invoke_2", ")", "invocation function for block in f()"},
        {"_ZZ11-[Box open]E5count", " ", "-[Box open]::count"},
    };
    check_readings(t, ITANIUM, ROWS, COUNT_OF(ROWS));
}

static void c_names_are_refused(Test *t)
{
    check_statuses(t, ITANIUM, PROCSTAT_INVALID,
                   ARGS("_Z", "_ZERO", "_ZLIB_H", "_Zoo", "_ZwClose", "_ZGVbN2v_acos"));
}

static void a_cut_off_name_does_not_swallow_the_text_after_it(Test *t)
{
    check_statuses(t, ITANIUM, PROCSTAT_INVALID,
                   ARGS("_Z3a b", "_Z7foo bar", "_Z17undefined\nsymbolsv", "_Z12abcdefghij\"x"));
}

static void references_to_nothing_are_refused(Test *t)
{
    check_statuses(t, ITANIUM, PROCSTAT_INVALID,
                   ARGS("_Z1fS_", "_Z1f1AS0_", "_Z1fT_", "_Z1fIiEvT0_", "_Z1fIT_Evv",
                        "_Z1fIiEvTL0__", "_Z1fSZZZZZZZZZZZZZZZZ_", "_Z1fIJicEJlEEvDp1AIT_T0_E",
                        "_Z18446744073709551617f"));
}

static void ill_formed_parts_are_refused(Test *t)
{
    check_statuses(t, ITANIUM, PROCSTAT_INVALID,
                   ARGS("_ZNE", "_ZNIiEE", "_ZN1AIiEIiEE", "_ZC1v", "_ZN1AC7Ev", "_ZN1AD3Ev",
                        "_Z1fvi", "_Z1fiv", "_Z1fIiEv", "_Z1fILiEEvv", "_ZN1AdtEv", "_ZNH1A1fEv",
                        "_ZDCE", "_ZGI", "_ZTX1A", "_Z1fU9objcproto1A", "___Z1fv"));
}

static void every_kind_of_nesting_has_a_limit(Test *t)
{
    static const struct {
        const char *head;
        const char *step;
    } ROWS[] = {
        {"_Z1f", "P"},     {"_Z1f", "F"},     {"_Z1f", "U1q"},      {"_Z1f", "1AI"},
        {"_Z1f", "Ncv"},   {"_Z1f", "NUl"},   {"_Z1f", "Dkcv"},     {"_Z1f", "N1ACI1"},
        {"_Z1f", "NDTsr"}, {"_Z1fI", "J"},    {"_Z1fI", "Tt"},      {"_Z1fI", "L_Z1fI"},
        {"_Z1fIX", "ng"},  {"_Z1fIX", "rqQ"}, {"_Z1fIXil", "di1x"}, {"_Z", "Z"},
        {"_Z", "Z1fE"},    {"_Z", "Th0_"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *name = test_repeat(t, ROWS[i].head, ROWS[i].step, 5000, "");
        CHECK_INT(t, read_name(t, ITANIUM, name).status, PROCSTAT_OVER_LIMIT);
    }
}

static void trees_that_are_deep_only_in_print_have_a_limit(Test *t)
{
    check_statuses(t, ITANIUM, PROCSTAT_OVER_LIMIT,
                   ARGS(test_repeat(t, "_ZN", "1a", 5000, "E"),
                        test_repeat(t, "_Z1f", "B1t", 5000, "v"), "_ZN1AcvT_IS1_EEv"));
}

static void names_deeper_and_wider_than_real_ones_are_read(Test *t)
{
    const char *deep = test_repeat(t, test_repeat(t, "_Z1f", "1AI", 200, "i"), "E", 200, "");
    const char *text = test_repeat(t, test_repeat(t, "f(", "A<", 200, "int"), ">", 200, ")");
    CHECK_TEXT(t, read_name(t, ITANIUM, deep).text, text);

    const char *wide = test_repeat(t, "_Z1fIJ", "1A", 1000, "EEvDpPT_");
    CHECK_INT(t, test_count(read_name(t, ITANIUM, wide).text, "A*"), 1000);
}

// Short scopes are joined into one text as they are read, and long ones are not.
static void scopes_and_identifiers_of_any_length_read_alike(Test *t)
{
    for (size_t size = 1; size < 200; size++) {
        const char *word = test_repeat(t, "", "x", size, "");
        const char *name = test_format(t, "_ZN1a%zu%s%zu%sC1ERKS1_S0_", size, word, size, word);
        const char *scope = test_format(t, "a::%s::%s", word, word);
        CHECK_TEXT(t, read_name(t, ITANIUM, name).text,
                   test_format(t, "%s::%s(%s const&, a::%s)", scope, word, scope, word));
    }
}

// Each type holds the one before it twice, so that the last stands for 2^30 of the first.
static const char *doubling(Test *t, const char *head, int first_candidate, const char *tail)
{
    static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *name = head;
    for (int i = first_candidate; i < first_candidate + 30; i++) {
        name = test_format(t, "%sFS%c_S%c_E", name, DIGITS[i], DIGITS[i]);
    }
    return test_format(t, "%s%s", name, tail);
}

static void substitutions_cannot_multiply_the_output_or_the_work(Test *t)
{
    const char *long_type = test_repeat(t, "_Z1f9000", "x", 9000, "");
    check_statuses(t, ITANIUM, PROCSTAT_OVER_LIMIT,
                   ARGS(doubling(t, "_Z1f1A1B", 0, ""), doubling(t, "_Z1fIiEvDpFT_", 0, "E"),
                        test_repeat(t, long_type, "S_", 9000, "")));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_short_form_is_the_name_alone),
        TEST_CASE(bare_types_are_read_only_on_request),
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(c_names_are_refused),
        TEST_CASE(a_cut_off_name_does_not_swallow_the_text_after_it),
        TEST_CASE(references_to_nothing_are_refused),
        TEST_CASE(ill_formed_parts_are_refused),
        TEST_CASE(every_kind_of_nesting_has_a_limit),
        TEST_CASE(trees_that_are_deep_only_in_print_have_a_limit),
        TEST_CASE(names_deeper_and_wider_than_real_ones_are_read),
        TEST_CASE(scopes_and_identifiers_of_any_length_read_alike),
        TEST_CASE(substitutions_cannot_multiply_the_output_or_the_work),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
