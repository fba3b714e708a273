// What the table of Java names cannot say: short forms, where a name ends, and refusals.
#include "tests/unit/scheme_checks.h"

static const ProcstatOptions JAVA = {PROCSTAT_SCHEME_JAVA, 0};

static void the_short_form_is_the_name_alone(Test *t)
{
    static const Reading ROWS[] = {
        {"Java_p_Main_run__I", "", "p.Main.run"},
        {"Lp/Main;run([I)Lp/Main;", "", "p.Main.run"},
        {"Lp/Main;<init>()V", "", "p.Main<init>"},
    };
    check_readings(t, (ProcstatOptions){PROCSTAT_SCHEME_JAVA, PROCSTAT_SHORT}, ROWS,
                   COUNT_OF(ROWS));
}

static void text_after_a_name_is_left(Test *t)
{
    static const Reading ROWS[] = {
        {"Java_p_Main_run", ".", "p.Main.run"},
        {"Java_p_Main_run__I", "@12", "p.Main.run(int)"},
        {"Lp/Main;run()V", "+0x1c", "void p.Main.run()"},
        {"Lp/Main;run()Lp/Main;", ";", "p.Main p.Main.run()"},
    };
    check_readings(t, JAVA, ROWS, COUNT_OF(ROWS));
}

static void java_is_read_only_when_asked_for(Test *t)
{
    check_statuses(t, (ProcstatOptions){0}, PROCSTAT_NOT_MANGLED,
                   ARGS("Java_p_Main_run", "Lp/Main;run()V"));
    check_statuses(t, JAVA, PROCSTAT_NOT_MANGLED, ARGS("", "main", "JavaVM"));
}

static void ill_formed_native_names_are_refused(Test *t)
{
    check_statuses(t, JAVA, PROCSTAT_INVALID,
                   ARGS("Java_", "Java_Main", "Java_Main_", "Java__Main_run", "Java_p_4run",
                        "Java_p_run_2", "Java_p_run_000e", "Java_p_run_000E9", "Java_p_run_0d835",
                        "Java_p_run_00000", "Java_p_run_0001b", "Java_p_run__V", "Java_p_run___3",
                        "Java_p_run__Lp_Main", "Java_p_run__I_00029"));
}

static void ill_formed_descriptors_are_refused(Test *t)
{
    check_statuses(t, JAVA, PROCSTAT_INVALID,
                   ARGS("Linker", "Lp/Main;", "L;run()V", "Lp/Main;()V", "Lp/Main;run()",
                        "Lp/Main;run(I", "Lp/Main;run(V)V", "Lp/Main;run()[V", "Lp/Main;run()Void",
                        "Lp/Main;<new>()V", "Lp Main;run()V"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_short_form_is_the_name_alone),
        TEST_CASE(text_after_a_name_is_left),
        TEST_CASE(java_is_read_only_when_asked_for),
        TEST_CASE(ill_formed_native_names_are_refused),
        TEST_CASE(ill_formed_descriptors_are_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
