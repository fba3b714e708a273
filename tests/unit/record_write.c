// Spelling rows, and appending them.
#include "record/append.h"
#include "record/timestamp.h"
#include "record/write.h"
#include "tests/harness/test.h"

static Row example(void)
{
    Row row = row_unknown();
    row.tool = SLICE("gcc");
    row.output = SLICE("a.o");
    row.usage = (OsUsage){INT64_C(1772357400123456), 33058, 11119, 4000, 82192, OS_UNKNOWN};
    row.status = SLICE("0");
    row.kind = ROW_COMPILE;
    row.source = SLICE("a.c");
    row.directory = SLICE("/src");
    row.host = SLICE("box");
    row.run = SLICE("r1");
    row.held_us = 250;
    row.process = 77;
    return row;
}

static const char *spell(Test *t, void (*write)(Buffer *, const Row *), Row row)
{
    Buffer line = {0};
    write(&line, &row);
    const char *text = arena_string(test_arena(t), buffer_slice(&line));
    buffer_free(&line);
    return text;
}

static void a_row_has_three_spellings(Test *t)
{
    CHECK_TEXT(t, spell(t, record_write_readable, example()),
               "gcc: output=a.o, total=33.058 ms, user=11.119 ms, mem=82192 Kb\n");
    CHECK_TEXT(t, spell(t, record_write_five_columns, example()),
               "\"gcc\",\"a.o\",33058,11119,82192\n");
    CHECK_TEXT(t, spell(t, record_write_full, example()),
               test_repeat(t,
                           "gcc,a.o,33058,11119,82192,4000,,2026-03-01T09:30:00.123456Z,0,compile,"
                           "a.c,/src,,box,r1,"
                           ",250,,77",
                           ",", COLUMN_COUNT - 1 - COLUMN_PROCESS, "\n"));
}

static void unknown_figures_are_marked(Test *t)
{
    Row hostile = row_unknown();
    hostile.output = SLICE("a\x1b[2J\n\xC2\x9B\xC3\xA9.o");
    CHECK_CONTAINS(t, spell(t, record_write_readable, hostile), "=a\\x1b[2J\\x0a\\x9b\xC3\xA9.o,");
    CHECK_TEXT(t, spell(t, record_write_readable, row_unknown()),
               ": output=\"\", total=unknown, user=unknown, mem=unknown\n");
    CHECK_TEXT(t, spell(t, record_write_five_columns, row_unknown()), "\"\",\"\",0,0,0\n");
    CHECK_TEXT(t, spell(t, record_write_full, row_unknown()),
               test_repeat(t, "", ",", COLUMN_COUNT - 1, "\n"));
}

static void each_format_quotes_in_its_own_way(Test *t)
{
    Row row = example();
    row.output = SLICE("q\",b\\d$\n.o");
    CHECK_CONTAINS(t, spell(t, record_write_five_columns, row), ",\"q\\\",b\\\\d\\$\n.o\",");
    CHECK_CONTAINS(t, spell(t, record_write_full, row), ",\"q\"\",b\\d$\n.o\",");
}

static void no_field_is_a_formula(Test *t)
{
    Row row = example();
    row.output = SLICE("=x.o");
    row.source = SLICE("-x.c");
    row.run = SLICE("@sum(1)");
    CHECK_CONTAINS(t, spell(t, record_write_five_columns, row), ",\"./=x.o\",");
    CHECK_CONTAINS(t, spell(t, record_write_full, row), "gcc,./=x.o,");
    CHECK_CONTAINS(t, spell(t, record_write_full, row), ",./-x.c,/src,,box,'@sum(1),");
    row.output = SLICE("-");
    CHECK_CONTAINS(t, spell(t, record_write_full, row), "gcc,-,");
}

static void timestamps_follow_the_calendar(Test *t)
{
    static const struct {
        int64_t seconds;
        const char *text;
    } MOMENTS[] = {
        {0, "1970-01-01T00:00:00.000000Z"},
        {951782400, "2000-02-29T00:00:00.000000Z"},
        {1709251199, "2024-02-29T23:59:59.000000Z"},
        {1798761599, "2026-12-31T23:59:59.000000Z"},
        {INT64_C(4107542400), "2100-03-01T00:00:00.000000Z"},
    };
    for (size_t i = 0; i < COUNT_OF(MOMENTS); i++) {
        Buffer text = {0};
        timestamp_append(&text, MOMENTS[i].seconds * 1000000);
        CHECK_TEXT(t, buffer_string(&text), MOMENTS[i].text);
        buffer_free(&text);
    }
}

static const char *header(Test *t)
{
    Buffer text = BUFFER_ON(test_arena(t));
    record_write_header(&text);
    return buffer_string(&text);
}

static void the_header_is_written_once(Test *t)
{
    int64_t end;
    CHECK_INT(t, record_append_rows("log", SLICE("1,2\n"), &end), 0);
    CHECK_INT(t, record_append_rows("log", SLICE("3,4\n"), &end), 0);
    CHECK_TEXT(t, test_read_file(t, "log"), test_format(t, "%s1,2\n3,4\n", header(t)));
    CHECK_INT(t, end, strlen(test_read_file(t, "log")));
}

static void a_row_never_joins_an_open_line_or_other_columns(Test *t)
{
    test_write_file(t, "log", "b;a\r\n2;1");
    CHECK_INT(t, record_append_rows("log", SLICE("3,4\n"), &(int64_t){0}), 0);
    CHECK_TEXT(t, test_read_file(t, "log"), test_format(t, "b;a\r\n2;1\n%s3,4\n", header(t)));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_row_has_three_spellings),
        TEST_CASE(unknown_figures_are_marked),
        TEST_CASE(each_format_quotes_in_its_own_way),
        TEST_CASE(no_field_is_a_formula),
        TEST_CASE(timestamps_follow_the_calendar),
        TEST_CASE(the_header_is_written_once),
        TEST_CASE(a_row_never_joins_an_open_line_or_other_columns),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
