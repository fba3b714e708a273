// What the table of OCaml names cannot say: where a name ends, refusals and unprintable bytes.
#include "tests/unit/scheme_checks.h"

static const ProcstatOptions OCAML = {PROCSTAT_SCHEME_OCAML, 0};

static void text_after_a_name_is_left(Test *t)
{
    static const Reading ROWS[] = {
        {"camlGeo__area_12", ".", "Geo.area"},  {"camlGeo.area_12", "...", "Geo.area"},
        {"camlGeo$area_12", "$", "Geo.area"},   {"camlGeo__area_12", "+0xe", "Geo.area"},
        {"camlGeo.$2a._358", "@PLT", "Geo.*."},
    };
    check_readings(t, OCAML, ROWS, COUNT_OF(ROWS));
}

static void the_runtimes_c_names_are_not_mangled(Test *t)
{
    check_statuses(t, OCAML, PROCSTAT_NOT_MANGLED,
                   ARGS("caml", "caml_alloc", "caml_system__code_begin", "camlp4__x", "caml.Geo"));
}

static void a_broken_escape_is_refused(Test *t)
{
    check_statuses(t, OCAML, PROCSTAT_INVALID,
                   ARGS("camlGeo.k$2", "camlGeo.k$zz_1", "camlGeo$k$$2", "camlGeo$$x"));
}

static void unprintable_bytes_stay_escaped(Test *t)
{
    static const Reading ROWS[] = {
        {"camlGeo.$1b$00_1", "", "Geo.\\x1b\\x00"},
        {"camlGeo__caf$e9_12", "", "Geo.caf\\xe9"},
    };
    check_readings(t, OCAML, ROWS, COUNT_OF(ROWS));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(the_runtimes_c_names_are_not_mangled),
        TEST_CASE(a_broken_escape_is_refused),
        TEST_CASE(unprintable_bytes_stay_escaped),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
