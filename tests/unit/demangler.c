// The library's call for one name: choosing a scheme, the limits, and safe output.
#include "tests/unit/filtering.h"

typedef struct {
    const char *name;
    unsigned flags;
    const char *text; // NULL if the name is refused.
} Reading;

// The text is copied, so it outlasts the demangler.
static ProcstatResult demangle(Test *t, Slice name, ProcstatOptions options)
{
    ProcstatDemangler *demangler = procstat_demangler_new();
    ProcstatResult result = procstat_demangle(demangler, name.data, name.size, options);
    if (result.text) {
        result.text = arena_string(test_arena(t), (Slice){result.text, result.size});
    }
    procstat_demangler_free(demangler);
    return result;
}

static ProcstatStatus status_of(Test *t, Slice name)
{
    return demangle(t, name, (ProcstatOptions){0}).status;
}

static void check_readings(Test *t, const Reading *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        test_context(t, rows[i].name);
        ProcstatOptions options = {PROCSTAT_SCHEME_AUTO, rows[i].flags};
        CHECK_TEXT(t, demangle(t, slice_of(rows[i].name), options).text, rows[i].text);
    }
}

static void the_result_names_the_scheme_and_where_the_name_ends(Test *t)
{
    static const struct {
        const char *name;
        ProcstatScheme scheme;
    } ROWS[] = {
        {"_ZN12_GLOBAL__N_15countE", PROCSTAT_SCHEME_ITANIUM},
        {"__Z1fv", PROCSTAT_SCHEME_ITANIUM},
        {"_ZN1r4take17h4d3f5f2401327949E", PROCSTAT_SCHEME_RUST},
        {"_RNvC1a1f", PROCSTAT_SCHEME_RUST},
        {"?f@@YAXXZ", PROCSTAT_SCHEME_MICROSOFT},
        {"camlA__f_1", PROCSTAT_SCHEME_OCAML},
        {"_D1a1fFZv", PROCSTAT_SCHEME_D},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        test_context(t, ROWS[i].name);
        Slice text = slice_of(test_format(t, "%s, and more", ROWS[i].name));
        ProcstatResult result = demangle(t, text, (ProcstatOptions){0});
        CHECK_INT(t, result.scheme, ROWS[i].scheme);
        CHECK_INT(t, result.consumed, strlen(ROWS[i].name));
        CHECK(t, !demangle(t, text, (ProcstatOptions){PROCSTAT_SCHEME_JAVA, 0}).text);
    }
}

static void a_failure_says_why(Test *t)
{
    CHECK_INT(t, status_of(t, (Slice){0}), PROCSTAT_NOT_MANGLED);
    CHECK_INT(t, status_of(t, SLICE("main")), PROCSTAT_NOT_MANGLED);
    CHECK_INT(t, status_of(t, SLICE("Java_a_B_run")), PROCSTAT_NOT_MANGLED);
    CHECK_INT(t, status_of(t, SLICE("_ZN3foo")), PROCSTAT_INVALID);
    CHECK_INT(t, status_of(t, repeated(t, "_Z1f", "P", 5000, "i")), PROCSTAT_OVER_LIMIT);
}

static void a_name_may_take_64_kib(Test *t)
{
    size_t parameters = (64 << 10) - strlen("_Z1f");
    CHECK_INT(t, status_of(t, repeated(t, "_Z1f", "i", parameters, " and more")), PROCSTAT_OK);
    CHECK_INT(t, status_of(t, repeated(t, "_Z1f", "i", parameters, "i")), PROCSTAT_OVER_LIMIT);
    CHECK_INT(t, status_of(t, repeated(t, "_Z1fv,", "x", 100000, "")), PROCSTAT_OK);
}

static void a_name_may_print_as_1_mib(Test *t)
{
    ProcstatResult large = demangle(t, slice_of(doubling_name(t, 15)), (ProcstatOptions){0});
    CHECK_BETWEEN(t, large.size, 512 << 10, 1 << 20);
    CHECK_INT(t, status_of(t, slice_of(doubling_name(t, 16))), PROCSTAT_OVER_LIMIT);
    CHECK_INT(t, status_of(t, slice_of(doubling_name(t, 34))), PROCSTAT_OVER_LIMIT);
}

static void mach_o_underscore_is_guessed_unless_a_flag_settles_it(Test *t)
{
    static const Reading ROWS[] = {
        {"__Z1fv", 0, "f()"},
        {"_camlA__f_1", 0, "A.f"},
        {"____Z1fv_block_invoke", 0, "invocation function for block in f()"},
        {"_?f@@YAXXZ", 0, NULL},
        {"_i", PROCSTAT_TYPES, NULL},
        {"_i", PROCSTAT_TYPES | PROCSTAT_STRIP_UNDERSCORE, "int"},
        {"__Z1fv", PROCSTAT_STRIP_UNDERSCORE, "f()"},
        {"_Z1fv", PROCSTAT_STRIP_UNDERSCORE, NULL},
        {"__Z1fv", PROCSTAT_KEEP_UNDERSCORE, NULL},
        {"_Z1fv", PROCSTAT_KEEP_UNDERSCORE, "f()"},
    };
    check_readings(t, ROWS, COUNT_OF(ROWS));
}

static void what_a_terminal_would_obey_is_spelled_out(Test *t)
{
    static const Reading ROWS[] = {
        {"camlA__f$1b$5b2J_1", 0, "A.f\\x1b[2J"},
        {"camlA__f$00$0a$7f_1", 0, "A.f\\x00\\x0a\\x7f"},
        {"camlA__f$9b_1", 0, "A.f\\x9b"},
        {"camlA__f$c2$9b_1", 0, "A.f\\xc2\\x9b"},
        {"camlA__f$e2$80$ae_1", 0, "A.f\\xe2\\x80\\xae"},
        {"camlA__f$c3$a9_1", 0, "A.f\xc3\xa9"},
        {"_Z2\xc2\x9bv", PROCSTAT_BOTH, "\\xc2\\x9b() [_Z2\\xc2\\x9bv]"},
    };
    check_readings(t, ROWS, COUNT_OF(ROWS));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_result_names_the_scheme_and_where_the_name_ends),
        TEST_CASE(a_failure_says_why),
        TEST_CASE(a_name_may_take_64_kib),
        TEST_CASE(a_name_may_print_as_1_mib),
        TEST_CASE(mach_o_underscore_is_guessed_unless_a_flag_settles_it),
        TEST_CASE(what_a_terminal_would_obey_is_spelled_out),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
