// Finding the last build in Ninja's log.
#include "profiler/model/ninja/log_rows.h"
#include "tests/harness/test.h"

#include <inttypes.h>

// A date in nanoseconds, from five digits of milliseconds.
#define DATE(ms) "17723574" #ms "000123"
#define LINE(start, end, date, output) #start "\t" #end "\t" date "\t" output "\thash" output "\n"

static void describe_row(void *context, const LogRow *found)
{
    buffer_append(context, found->row.output);
    buffer_format(context, "@%" PRId64 "+%" PRId64 " ", found->row.usage.start_us / 1000,
                  found->row.usage.wall_us / 1000);
}

static void describe_bad_row(void *context, size_t line, Flaw flaw)
{
    (void)flaw;
    buffer_format(context, "bad:%zu ", line);
}

// `log_ms` and `manifest_ms` are as DATE takes them.
static void check_dated(Test *t, int64_t log_ms, int64_t manifest_ms, const char *text,
                        const char *expected)
{
    int64_t origin_us = INT64_C(1772357400000000);
    NinjaDates dates = {origin_us + log_ms * 1000, origin_us + manifest_ms * 1000, NULL};
    Buffer seen = {0};
    LogVisitor visitor = {describe_row, describe_bad_row, &seen};
    NinjaLines lines = {0};
    const char *problem = ninja_log_parse(slice_of(text), dates, &visitor, &lines);
    ninja_log_visit(&lines, NULL, "", &visitor);
    ARRAY_FREE(&lines);
    test_context(t, text);
    CHECK_TEXT(t, problem ? "refused" : buffer_string(&seen), expected);
    buffer_free(&seen);
}

// As in a copy of the tree.
static void check_read(Test *t, const char *text, const char *expected)
{
    check_dated(t, 100000, 100000, text, expected);
}

// clang-format off

static void a_build_begins_where_the_end_times_fall(Test *t)
{
    check_read(t, "# ninja log v4\r\n"
                  "0\t900\t0\told.o\tcc old.c\r\n"
                  "0\t100\t0\ta.o\tcc a.c\r\n"
                  "100\t300\t0\tapp\tcc a.o\r\n", "a.o@0+100 app@100+200 ");
}

static void the_logs_own_date_tells_when_a_command_with_no_file_ran(Test *t)
{
    const char *log = "# ninja log v5\n"
                      LINE(0, 100, DATE(00099), "a.o")
                      LINE(0, 2000, "0", "test");
    check_dated(t, 9000, 0, log, "test@0+2000 ");
    check_dated(t, 2010, 0, log, "a.o@0+100 test@0+2000 ");
    check_read(t, log, "a.o@0+100 test@0+2000 ");
}

static void dates_tell_a_short_build_from_the_next(Test *t)
{
    check_read(t, "# ninja log v5\n"
                  LINE(0, 100, DATE(00099), "old.o")
                  LINE(0, 900, DATE(05899), "a.o")
                  LINE(900, 950, DATE(00001), "unchanged.h")
                  LINE(950, 990, DATE(05989), "app"), "a.o@0+900 unchanged.h@900+50 app@950+40 ");
    // From version 6, the date is that of the command's start.
    check_read(t, "# ninja log v7\n"
                  LINE(0, 100, DATE(00001), "old.o")
                  LINE(1, 9000, DATE(02001), "a.o")
                  LINE(9000, 9100, DATE(11000), "app"), "a.o@1+8999 app@9000+100 ");
    // Windows, and whole seconds.
    check_read(t, "# ninja log v6\n"
                  LINE(0, 100, "7940606000010000", "old.obj")
                  LINE(0, 200, "7940606050010000", "a.obj"), "a.obj@0+200 ");
    check_read(t, "# ninja log v5\n"
                  LINE(0, 100, "1772357400", "old.o")
                  LINE(0, 200, "1772357410", "a.o")
                  LINE(200, 300, "1772357411", "app"), "a.o@0+200 app@200+100 ");
}

static void a_compacted_log_still_gives_its_last_build(Test *t)
{
    check_read(t, "# ninja log v5\n"
                  LINE(500, 600, DATE(50599), "app")
                  LINE(0, 700, DATE(00699), "old.o")
                  LINE(0, 500, DATE(50499), "a.o")
                  LINE(0, 800, DATE(00799), "older.o"), "app@500+100 a.o@0+500 ");
}

static void a_start_date_tells_a_long_command_from_the_build_just_before(Test *t)
{
    check_read(t, "# ninja log v7\n"
                  LINE(0, 300, DATE(00001), "old.o")
                  LINE(0, 5000, DATE(00400), "a.o"), "a.o@0+5000 ");
    check_read(t, "# ninja log v6\n"
                  LINE(0, 300, DATE(00001), "old.o")
                  LINE(300, 350, DATE(00301), "old")
                  LINE(0, 5000, DATE(00400), "a.o"), "a.o@0+5000 ");
}

static void a_restat_command_is_dated_by_its_output(Test *t)
{
    check_read(t, "# ninja log v7\n"
                  LINE(0, 300, DATE(00001), "a.o")
                  LINE(0, 5000, DATE(04990), "made.h")
                  LINE(5000, 5200, DATE(05001), "b.o"), "a.o@0+300 made.h@0+5000 b.o@5000+200 ");
    check_dated(t, 5001, 0, "# ninja log v7\n"
                            LINE(0, 300, DATE(00001), "a.o")
                            LINE(0, 5000, DATE(04990), "made.h"), "a.o@0+300 made.h@0+5000 ");
}

static void compacting_neither_gains_nor_loses_a_command(Test *t)
{
    // By chance its last lines are in the order of their ends.
    check_read(t, "# ninja log v5\n"
                  LINE(0, 900, DATE(00899), "a")
                  LINE(0, 120, DATE(05119), "new")
                  LINE(500, 700, DATE(00699), "b"), "new@0+120 ");
    // As Ninja 1.11 and 1.13 left them. `c` kept its output, and `t` has none.
    check_read(t, "# ninja log v5\n"
                  LINE(907, 1010, "0", "t")
                  LINE(303, 907, DATE(01690), "c")
                  LINE(0, 603, DATE(00874), "b")
                  LINE(907, 1111, DATE(01382), "d")
                  LINE(0, 303, DATE(01690), "a"), "t@907+103 c@303+604 a@0+303 ");
    check_read(t, "# ninja log v7\n"
                  LINE(0, 303, DATE(01674), "a")
                  LINE(1, 604, DATE(00563), "b")
                  LINE(303, 906, DATE(01978), "c")
                  LINE(909, 1112, DATE(01466), "d")
                  LINE(907, 1009, DATE(02582), "t"), "a@0+303 c@303+603 t@907+102 ");
}

static void a_date_from_the_future_hides_nothing(Test *t)
{
    check_read(t, "# ninja log v5\n"
                  LINE(0, 100, DATE(00099), "a.o")
                  LINE(0, 200, "1872357400000000123", "copied"), "a.o@0+100 copied@0+200 ");
}

static void a_command_with_two_outputs_is_one_job(Test *t)
{
    check_read(t, "# ninja log v5\n0\t9\t0\tparser.c\t1f\n0\t9\t0\tparser.h\t1f\n0\t9\t0\tb.o\t2e\n",
               "parser.c@0+9 b.o@0+9 ");
}

// clang-format on

static void a_date_that_the_output_has_is_no_start(Test *t)
{
    // As `ninja -t restat` leaves the log of one build.
    test_write_file(t, "long", "");
    OsFileInfo info;
    CHECK_INT(t, os_path_info(test_path(t, "long"), &info), 0);
    const char *text = test_format(
        t, "# ninja log v7\n0\t100\t%" PRId64 "000\tshort\t1\n0\t3000\t%" PRId64 "000\tlong\t2\n",
        info.modified_us - 2900000, info.modified_us);
    NinjaLines lines = {0};
    NinjaDates dates = {info.modified_us + 9000000, OS_UNKNOWN, test_path(t, ".")};
    ninja_log_parse(slice_of(text), dates, &(LogVisitor){0}, &lines);
    CHECK(t, lines.count == 2 && lines.items[0].is_of_last_build);
    ARRAY_FREE(&lines);
}

static void bad_lines_and_versions_are_named(Test *t)
{
    check_read(t, "# ninja log v5\n9\t1\t0\ta.o\t1\n0\t5\t0\tb.o\t2\n\n0\t6\t0\tc.",
               "bad:2 bad:5 b.o@0+5 ");
    check_read(t, "# ninja log v5\n", "");
    check_read(t, "# ninja log v8\n0\t5\t0\tb.o\t2\n", "refused");
    check_read(t, "# ninja log v3\n0 5 0 b.o cc\n", "refused");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_build_begins_where_the_end_times_fall),
        TEST_CASE(the_logs_own_date_tells_when_a_command_with_no_file_ran),
        TEST_CASE(dates_tell_a_short_build_from_the_next),
        TEST_CASE(a_compacted_log_still_gives_its_last_build),
        TEST_CASE(a_start_date_tells_a_long_command_from_the_build_just_before),
        TEST_CASE(a_restat_command_is_dated_by_its_output),
        TEST_CASE(compacting_neither_gains_nor_loses_a_command),
        TEST_CASE(a_date_from_the_future_hides_nothing),
        TEST_CASE(a_command_with_two_outputs_is_one_job),
        TEST_CASE(a_date_that_the_output_has_is_no_start),
        TEST_CASE(bad_lines_and_versions_are_named),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
