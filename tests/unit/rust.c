// What the tables of Rust names cannot say: where a name ends, refusals and limits.
#include "tests/unit/scheme_checks.h"

#define HASH "17h0123456789abcdefE"

static const ProcstatOptions RUST = {PROCSTAT_SCHEME_RUST, 0};

static void text_after_a_name_is_left(Test *t)
{
    static const Reading ROWS[] = {
        {"_RNvC1m1f", ".", "m::f"},
        {"_RNvC1m1f", "+0x1c", "m::f"},
        {"_RNvC1m1f", "@plt", "m::f"},
        {"_RNvC1m1f.llvm.123", ". Next", "m::f"},
        {"_RNvC1m1f.cold", "...", "m::f.cold"},
        {"_ZN1m1f" HASH, "'", "m::f"},
        {"_ZN1m1f" HASH ".llvm.123", ".", "m::f"},
    };
    check_readings(t, RUST, ROWS, COUNT_OF(ROWS));
}

static void only_a_final_hash_makes_a_nested_name_rusts(Test *t)
{
    check_statuses(t, RUST, PROCSTAT_NOT_MANGLED,
                   ARGS("_ZN12_GLOBAL__N_15countE", "_ZN17h0123456789abcdefE",
                        "_ZN1m17h0123456789abcdefEv", "_ZN1m17h0123456789abcdef1fE",
                        "_ZN1m17h0123456789abcdegE", "_ZN1m16h0123456789abcdeE",
                        "_ZN1m17h0123456789abcdef", "_ZN99999999999999999999991m"));
}

static void c_names_are_refused(Test *t)
{
    check_statuses(t, RUST, PROCSTAT_INVALID,
                   ARGS("_R", "_RC4", "_RC4_init", "_RC4_set_key", "_RSA_new", "_RevertToSelf"));
}

static void an_identifier_never_swallows_other_text(Test *t)
{
    check_statuses(
        t, RUST, PROCSTAT_INVALID,
        ARGS("_RNvC1m5f and", "_RNvC1m1fx", "_RNvC1m1fC1xy", "_ZN1m5f and17h0123456789abcdefE"));
}

static void ill_formed_parts_are_refused(Test *t)
{
    check_statuses(t, RUST, PROCSTAT_INVALID,
                   ARGS("_RC0",                      // Nothing to show.
                        "_RN1C1m1f",                 // A namespace is a letter.
                        "_RNvB9_1f",                 // A reference forwards.
                        "_RNvCsZZZZZZZZZZZZ_1m1f",   // Past 64 bits.
                        "_RINvC1m1fRL0_hE",          // An unbound lifetime.
                        "_RINvC1m1fKb2_E",           // No bool.
                        "_RINvC1m1fKcd800_E",        // A surrogate.
                        "_RINvC1m1fKhn1_E",          // Negative and unsigned.
                        "_RINvC1m1fKRe6_E",          // Half a byte.
                        "_RINvC1m1fKRec3_E",         // Half a character.
                        "_RINvC1m1fWhOEE",           // No pattern.
                        "_RNvC1mu2a_",               // Punycode with no delta,
                        "_RNvC1mu1z",                // with half a delta,
                        "_RNvC1mu12_99999999999a")); // and with a huge one.
}

static void deep_nesting_is_over_the_limit(Test *t)
{
    enum {
        DEEP = 2000,
    };
    CHECK_INT(t, read_name(t, RUST, test_repeat(t, "_RIC1m", "R", 400, "hE")).status, PROCSTAT_OK);
    check_statuses(
        t, RUST, PROCSTAT_OVER_LIMIT,
        ARGS(test_repeat(t, "_R", "Nv", DEEP, ""), test_repeat(t, "_RIC1m", "R", DEEP, ""),
             test_repeat(t, "_RIC1m", "DIC1m", DEEP, ""), test_repeat(t, "_RIC1mK", "A", DEEP, ""),
             test_repeat(t, "_RIC1mWh", "O", DEEP, ""),
             "_RNvB_1f")); // The path refers to itself.
}

static char base62_digit(size_t value)
{
    return "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[value];
}

static void references_that_double_the_text_are_over_the_limit(Test *t)
{
    // Each tuple holds the one before it twice.
    const char *name = "_RIC1mThhE";
    size_t previous = strlen("IC1m");
    for (int i = 0; i < 40; i++) {
        const char *reference = test_format(t, "B%c%c_", base62_digit((previous - 1) / 62),
                                            base62_digit((previous - 1) % 62));
        previous = strlen(name) - strlen("_R");
        name = test_format(t, "%sT%s%sE", name, reference, reference);
        if (i == 0) {
            CHECK_TEXT(t, read_name(t, RUST, test_format(t, "%sE", name)).text,
                       "m::<(u8, u8), ((u8, u8), (u8, u8))>");
        }
    }
    check_statuses(t, RUST, PROCSTAT_OVER_LIMIT, ARGS(test_format(t, "%sE", name)));
}

static void work_that_a_number_asks_for_is_bounded(Test *t)
{
    check_statuses(t, RUST, PROCSTAT_OVER_LIMIT,
                   ARGS("_RIC1mFGzzzzzzzz_EuE", "_RC1mIC1mFGzzzzzzzz_EuE",
                        test_repeat(t, "_RCu60000", "a", 60000, "")));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(only_a_final_hash_makes_a_nested_name_rusts),
        TEST_CASE(c_names_are_refused),
        TEST_CASE(an_identifier_never_swallows_other_text),
        TEST_CASE(ill_formed_parts_are_refused),
        TEST_CASE(deep_nesting_is_over_the_limit),
        TEST_CASE(references_that_double_the_text_are_over_the_limit),
        TEST_CASE(work_that_a_number_asks_for_is_bounded),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
