// What the table of D names cannot say: short forms, where a name ends, refusals and limits.
#include "tests/unit/scheme_checks.h"

static const ProcstatOptions DLANG = {PROCSTAT_SCHEME_D, 0};

static void the_short_form_has_no_parameter_lists(Test *t)
{
    static const Reading ROWS[] = {
        {"_D3app6helperFAyaAiZi", "", "app.helper"},
        {"_D3app__T5QueueTiZQj3popMxFKAxaZi", "", "app.Queue!(int).Queue.pop"},
        {"_D1m1fFDFiZvZ1gMQi", "", "m.f.g"},
        {"_D1m__T1tTPFiZvZQjFZv", "", "m.t!(void(int) function).t"},
        {"_D1m1fFZv.part.0", "", "m.f"},
        {"_D1m1C6__vtblZ", "", "vtable for m.C"},
    };
    check_readings(t, (ProcstatOptions){PROCSTAT_SCHEME_D, PROCSTAT_SHORT}, ROWS, COUNT_OF(ROWS));
}

static void text_after_a_name_is_left(Test *t)
{
    static const Reading ROWS[] = {
        {"_D1m1fFZv", ".", "m.f()"},
        {"_D1m1fFZv", "\xE2\x80\x99", "m.f()"},
        {"_D1m1xi", "@GOTPCREL", "m.x"},
        {"_Dmain", "+0x37", "D main"},
        {"_D1m1fFZv.cold", ". Next", "m.f() (.cold)"},
    };
    check_readings(t, DLANG, ROWS, COUNT_OF(ROWS));
}

static void c_names_are_refused(Test *t)
{
    check_statuses(t, DLANG, PROCSTAT_INVALID,
                   ARGS("_D", "_DYNAMIC", "_D3Draw", "_D3DCompile", "_D2D1CreateFactory",
                        "_Dmainframe", "_DThn", "_DTime"));
}

static void ill_formed_parts_are_refused(Test *t)
{
    check_statuses(t, DLANG, PROCSTAT_INVALID,
                   ARGS("_D1m1f",                     // No type.
                        "_D1m1fFZ",                   // No return type.
                        "_D1m1fFZvv",                 // More after the type.
                        "_D1m5f andi",                // A length that takes in other text.
                        "_D1m__T1tX3a bZ1cZ",         // The same in an argument.
                        "_D1m99999999999999999fi",    // A length past any limit.
                        "_D00Z",                      // Nothing to show.
                        "_D1m1fFQaZv",                // A reference to itself,
                        "_D1m1fFQzZv",                // to before the name,
                        "_D1m1fFQfZv",                // and to what is no type.
                        "_D1m9__T1tTiZx1cZ",          // A template shorter than its length.
                        "_D1m__T1tVAyaa2_61Z1cZ",     // A string shorter than its length.
                        "_D1m__T1tVai4294967296ZZ")); // No character.
}

static void deep_nesting_is_over_the_limit(Test *t)
{
    enum {
        DEEP = 2000,
    };
    CHECK_INT(t, read_name(t, DLANG, test_repeat(t, "_D1m1fF", "P", 400, "iZv")).status,
              PROCSTAT_OK);
    check_statuses(t, DLANG, PROCSTAT_OVER_LIMIT,
                   ARGS(test_repeat(t, "_D1m1fF", "P", DEEP, ""),
                        test_repeat(t, "_D1m1fF", "DF", DEEP, ""),
                        test_repeat(t, "_D1m", "__T1tS", DEEP, ""),
                        test_repeat(t, "_D1m", "__T1tVnf_D", DEEP, ""),
                        test_repeat(t, "_D1m__T1tVAi", "A1", DEEP, ""),
                        "_D1m1fFPQbZv")); // The pointer points to itself.
}

static void references_that_double_the_text_are_over_the_limit(Test *t)
{
    // Each parameter maps the type of the one before it to the same.
    const char *head = "_D1m1fFHiiHQeQg";
    CHECK_TEXT(t, read_name(t, DLANG, test_repeat(t, head, "", 0, "Zv")).text,
               "m.f(int[int], int[int][int[int]])");
    check_statuses(t, DLANG, PROCSTAT_OVER_LIMIT, ARGS(test_repeat(t, head, "HQgQi", 40, "Zv")));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_short_form_has_no_parameter_lists),
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(c_names_are_refused),
        TEST_CASE(ill_formed_parts_are_refused),
        TEST_CASE(deep_nesting_is_over_the_limit),
        TEST_CASE(references_that_double_the_text_are_over_the_limit),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
