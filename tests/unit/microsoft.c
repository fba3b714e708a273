// What tests/symbols/microsoft.tsv cannot say: short forms, where a name ends, refusals and limits.
#include "tests/unit/scheme_checks.h"

static const ProcstatOptions MICROSOFT = {PROCSTAT_SCHEME_MICROSOFT, 0};

static void the_short_form_is_the_name_alone(Test *t)
{
    static const Reading ROWS[] = {
        {"?area@Shape@geo@@UEBANH@Z", "", "geo::Shape::area"},
        {"?count@Shape@@2HA", "", "Shape::count"},
        {"??BShape@@QEBAPEBDXZ", "", "Shape::operator char const *"},
        {"??$run@P6AHD@Z@@YAXXZ", "", "run<int (__cdecl *)(char)>"},
        {"??$run@$1?step@@YAXH@Z@@YAXXZ", "", "run<&step>"},
        {"??R<lambda_1>@?0??run@@YAXH@Z@QEBA@XZ", "", "`run'::`1'::<lambda_1>::operator()"},
        {"?draw@Shape@@W7EAAXXZ", "", "Shape::draw`adjustor{8}'"},
        {"??__E?count@Shape@@2HA@@YAXXZ", "", "`dynamic initializer for `Shape::count''"},
        {"??_7Shape@@6BBase@@@", "", "Shape::`vftable'{for `Base'}"},
        {"??_R0?AUShape@@@8", "", "struct Shape `RTTI Type Descriptor'"},
    };
    ProcstatOptions options = {PROCSTAT_SCHEME_MICROSOFT, PROCSTAT_SHORT};
    check_readings(t, options, ROWS, COUNT_OF(ROWS));
}

static void text_after_a_name_is_left(Test *t)
{
    static const Reading ROWS[] = {
        {"?run@@YAXXZ", ".", "void __cdecl run(void)"},
        {"?run@@YAXXZ", "' is missing", "void __cdecl run(void)"},
        {"?run@@YAXXZ", ".avx2.0", "void __cdecl run(void)"},
        {"?run@@YAXXZ", ".resumed", "void __cdecl run(void)"},
        {"?run@@YAXXZ.resume", ")", "void __cdecl run(void)"},
        {"?count@@3HA", "+0x1c", "int count"},
        {"??_7Shape@@6BBase@@@", "@IMGREL", "const Shape::`vftable'{for `Base'}"},
        {"??_B?1??run@@9@5", " 1", "`extern \"C\" run'::`2'::`local static guard'"},
        {"??_B?1??run@@9@5BA@", ",", "`extern \"C\" run'::`2'::`local static guard'{16}"},
        {"??_C@_02PCEFGMJL@hi?$AA@", "\"", "\"hi\""},
    };
    check_readings(t, MICROSOFT, ROWS, COUNT_OF(ROWS));
}

static void a_coroutine_suffix_is_kept_with_the_hashes(Test *t)
{
    ProcstatOptions options = {PROCSTAT_SCHEME_MICROSOFT, PROCSTAT_HASHES};
    CHECK_TEXT(t, read_name(t, options, "?run@@YAXXZ.destroy").text,
               "void __cdecl run(void).destroy");
}

static void what_breaks_the_grammar_is_refused(Test *t)
{
    static const char *const NAMES[] = {
        "?",
        "?user@example.org",
        "?two words@@3HA",
        "?@@3HA",
        "??$1st@H@@YAXXZ",                          // No identifier starts with a digit.
        "?count@@3HAB",                             // It ends inside a word.
        "?run@@YAXU1@@Z",                           // No such name yet,
        "?run@@YAXH0@Z",                            // nor such a parameter.
        "?run@@YKXXZ",                              // No such convention.
        "?run@@YAXPAYA@H@Z",                        // An array of no dimensions.
        "??0@QAE@XZ",                               // A constructor of no class.
        "??$?0H@0@QAE@XZ",                          // A constructor template whose class is itself.
        "??BShape@@3HA",                            // A conversion that is no function.
        "??_QShape@@QAEXXZ",                        // No such operator.
        "?f@VE@@$6PPPPPPPM@BI@EAAXXZ",              // No such access for a thunk.
        "??$run@$ABAAAAAAAA@@@YAXXZ",               // A float of 33 bits.
        "??@0123456789abcdef@",                     // Half a hash.
        "??@0123456789abcdef0123456789abcdef@more", // It ends inside a word.
        "??_C@_01A@abc@",                           // Longer than it says.
        "??_C@_13A@?$AAa?$AA@",                     // Half a wchar_t.
        ".?AD",
        "_TI?AUA@@",   // No count.
        "_TIC1H",      // Only a pointer has qualifiers here.
        "_CT??_R0H@8", // No size.
        NULL,
    };
    check_statuses(t, MICROSOFT, PROCSTAT_INVALID, NAMES);
}

// Each way in which the grammar nests: what opens a level and what closes it, and what lies
// before, within and after the levels.
static void nesting_is_read_up_to_a_limit(Test *t)
{
    static const struct {
        const char *before, *open, *within, *close, *after;
    } ROWS[] = {
        {"?f@@YAX", "PA", "H", "", "@Z"},        {"?f@@YAX", "P6AX", "H", "@Z", "@Z"},
        {"?f@@YAX", "U?$a@", "H", "@@", "@Z"},   {"??$f@", "$$Y?$a@", "H", "@@", "@@YAXXZ"},
        {"", "?x@?1?", "?f@@9", "@4HA", ""},     {"?f@", "?Qa@", "", "@", "@YAXXZ"},
        {"??$f@$", "3H", "00", "@@", "@@YAXXZ"}, {"??$f@$", "6", "1?x@@3HA", "m@@", "@@YAXXZ"},
    };
    static const size_t DEPTHS[] = {100, 4000};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        for (size_t j = 0; j < COUNT_OF(DEPTHS); j++) {
            const char *half =
                test_repeat(t, ROWS[i].before, ROWS[i].open, DEPTHS[j], ROWS[i].within);
            const char *name = test_repeat(t, half, ROWS[i].close, DEPTHS[j], ROWS[i].after);
            check_statuses(t, MICROSOFT, j == 0 ? PROCSTAT_OK : PROCSTAT_OVER_LIMIT, ARGS(name));
        }
    }
}

static void a_name_that_multiplies_its_work_is_refused(Test *t)
{
    // Each level prints the one within it three times.
    const char *long_text =
        test_repeat(t, test_repeat(t, "?x@@3", "U?$a@U?$b@", 40, "H"), "@@U1@U1@@@", 40, "A");
    // Each variable template reads the one within it twice.
    const char *long_parse =
        test_repeat(t, test_repeat(t, "", "??$v@$1", 60, "?x@@3HA"), "@@3HA", 60, "");
    check_statuses(t, MICROSOFT, PROCSTAT_OVER_LIMIT, ARGS(long_text, long_parse));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_short_form_is_the_name_alone),
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(a_coroutine_suffix_is_kept_with_the_hashes),
        TEST_CASE(what_breaks_the_grammar_is_refused),
        TEST_CASE(nesting_is_read_up_to_a_limit),
        TEST_CASE(a_name_that_multiplies_its_work_is_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
