// What tests/symbols/microsoft.tsv cannot say: short forms, where a name ends, refusals and limits.
#include "demangle/procstat_demangle.h"
#include "tests/harness/test.h"

typedef struct {
    const char *input;
    const char *expected;
} Row;

// The text lasts until the case ends.
static ProcstatResult demangle(Test *t, const char *input, unsigned flags)
{
    test_context(t, test_format(t, "%.80s", input));
    ProcstatDemangler *demangler = procstat_demangler_new();
    ProcstatOptions options = {PROCSTAT_SCHEME_MICROSOFT, flags};
    ProcstatResult result = procstat_demangle(demangler, input, strlen(input), options);
    result.text = arena_string(test_arena(t), slice_of(result.text));
    procstat_demangler_free(demangler);
    return result;
}

static const char *repeat(Test *t, const char *text, size_t count)
{
    Buffer buffer = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_append_string(&buffer, text);
    }
    const char *result = arena_string(test_arena(t), buffer_slice(&buffer));
    buffer_free(&buffer);
    return result;
}

static void the_short_form_is_the_name_alone(Test *t)
{
    static const Row ROWS[] = {
        {"?area@Shape@geo@@UEBANH@Z", "geo::Shape::area"},
        {"?count@Shape@@2HA", "Shape::count"},
        {"??BShape@@QEBAPEBDXZ", "Shape::operator char const *"},
        {"??$run@P6AHD@Z@@YAXXZ", "run<int (__cdecl *)(char)>"},
        {"??$run@$1?step@@YAXH@Z@@YAXXZ", "run<&step>"},
        {"??R<lambda_1>@?0??run@@YAXH@Z@QEBA@XZ", "`run'::`1'::<lambda_1>::operator()"},
        {"?draw@Shape@@W7EAAXXZ", "Shape::draw`adjustor{8}'"},
        {"??__E?count@Shape@@2HA@@YAXXZ", "`dynamic initializer for `Shape::count''"},
        {"??_7Shape@@6BBase@@@", "Shape::`vftable'{for `Base'}"},
        {"??_R0?AUShape@@@8", "struct Shape `RTTI Type Descriptor'"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        CHECK_TEXT(t, demangle(t, ROWS[i].input, PROCSTAT_SHORT).text, ROWS[i].expected);
    }
}

static void text_after_a_name_is_left(Test *t)
{
    static const Row ROWS[] = {
        {"?run@@YAXXZ.", "."},
        {"?run@@YAXXZ' is missing", "' is missing"},
        {"?run@@YAXXZ+0x1c", "+0x1c"},
        {"?run@@YAXXZ.avx2.0", ".avx2.0"},
        {"?run@@YAXXZ.resumed", ".resumed"},
        {"?run@@YAXXZ.resume)", ")"},
        {"?count@@3HA@plt", "@plt"},
        {"??_7Shape@@6BBase@@@@IMGREL", "@IMGREL"},
        {"??_B?1??run@@YAXXZ@5 1", " 1"},
        {"??_B?1??run@@YAXXZ@5BA@,", ","},
        {"??_C@_02PCEFGMJL@hi?$AA@\"", "\""},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        ProcstatResult result = demangle(t, ROWS[i].input, 0);
        CHECK_TEXT(t, ROWS[i].input + result.consumed, ROWS[i].expected);
    }
}

static void a_coroutine_suffix_is_kept_only_with_the_hashes(Test *t)
{
    CHECK_TEXT(t, demangle(t, "?run@@YAXXZ.destroy", 0).text, "void __cdecl run(void)");
    CHECK_TEXT(t, demangle(t, "?run@@YAXXZ.destroy", PROCSTAT_HASHES).text,
               "void __cdecl run(void).destroy");
}

static void what_breaks_the_grammar_is_refused(Test *t)
{
    static const char *const NAMES[] = {
        "?",
        "?user@example.org",
        "?two words@@3HA",
        "?@@3HA",
        "??$1st@H@@YAXXZ",            // No identifier starts with a digit.
        "?count@@3HAB",               // It ends inside a word.
        "?run@@YAXU1@@Z",             // No such name yet,
        "?run@@YAXH0@Z",              // nor such a parameter.
        "?run@@YKXXZ",                // No such convention.
        "?run@@YAXPAYA@H@Z",          // An array of no dimensions.
        "??0@QAE@XZ",                 // A constructor of no class.
        "??BShape@@3HA",              // A conversion that is no function.
        "??_QShape@@QAEXXZ",          // No such operator.
        "??$run@$ABAAAAAAAA@@@YAXXZ", // A float of 33 bits.
        "??@0123456789abcdef@",       // Half a hash.
        "??_C@_01A@abc@",             // Longer than it says.
        "??_C@_13A@?$AAa?$AA@",       // Half a wchar_t.
        ".?AD",
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        CHECK_INT(t, demangle(t, NAMES[i], 0).status, PROCSTAT_INVALID);
    }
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
            const char *name =
                test_format(t, "%s%s%s%s%s", ROWS[i].before, repeat(t, ROWS[i].open, DEPTHS[j]),
                            ROWS[i].within, repeat(t, ROWS[i].close, DEPTHS[j]), ROWS[i].after);
            CHECK_INT(t, demangle(t, name, 0).status, j == 0 ? PROCSTAT_OK : PROCSTAT_OVER_LIMIT);
        }
    }
}

static void a_name_that_multiplies_its_work_is_refused(Test *t)
{
    // Each level prints the one within it three times.
    const char *text_bomb =
        test_format(t, "?x@@3%sH%sA", repeat(t, "U?$a@U?$b@", 40), repeat(t, "@@U1@U1@@@", 40));
    CHECK_INT(t, demangle(t, text_bomb, 0).status, PROCSTAT_OVER_LIMIT);

    // Each variable template reads the one within it twice.
    const char *parse_bomb =
        test_format(t, "%s?x@@3HA%s", repeat(t, "??$v@$1", 60), repeat(t, "@@3HA", 60));
    CHECK_INT(t, demangle(t, parse_bomb, 0).status, PROCSTAT_OVER_LIMIT);

    // A constructor template whose class is a back reference to itself.
    CHECK_INT(t, demangle(t, "??$?0H@0@QAE@XZ", 0).status, PROCSTAT_OVER_LIMIT);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_short_form_is_the_name_alone),
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(a_coroutine_suffix_is_kept_only_with_the_hashes),
        TEST_CASE(what_breaks_the_grammar_is_refused),
        TEST_CASE(nesting_is_read_up_to_a_limit),
        TEST_CASE(a_name_that_multiplies_its_work_is_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
