// Logs that released versions wrote, alone and mixed with today's rows. Beside each log in
// tests/logs/ are the reports that its own version made of it.
#include "base/words.h"
#include "tests/e2e/procstat_build.h"
#include "tests/harness/wrapper.h"

static const char *const LOGS[] = {"0.1.0-full", "0.1.0-five", "0.2.0-full"};

static const char *sample(Test *t, const char *log, const char *suffix)
{
    return test_source_path(t, test_format(t, "tests/logs/%s%s", log, suffix));
}

// A key and its value are one piece of text, whatever has been added around them.
static Words split_members(Test *t, const char *json)
{
    Words members = {0};
    const char *start = json;
    bool quoted = false;
    for (const char *at = json; *at; at++) {
        if (quoted && *at == '\\') {
            at++;
        } else if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted && strchr(",{}[]", *at)) {
            Slice member = slice_trim(slice_between(start, at));
            if (member.size) {
                words_append(test_arena(t), &members, arena_string(test_arena(t), member));
            }
            start = at + 1;
        }
    }
    return members;
}

static void the_json_report_keeps_every_key_and_value(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(LOGS); i++) {
        test_context(t, LOGS[i]);
        Result r = RUN_BUILD(t, "report", "--run", "all", "--top", "all", "--format", "json",
                             sample(t, LOGS[i], ".csv"));
        Words then = split_members(t, test_read_file(t, sample(t, LOGS[i], ".report.json")));
        Words now = split_members(t, r.out);
        size_t kept = 0;
        for (size_t next = 0; next < now.count && kept < then.count; next++) {
            kept += strcmp(now.items[next], then.items[kept]) == 0;
        }
        if (CHECK(t, then.count > 100)) {
            const char *first_missing = kept < then.count ? then.items[kept] : "";
            CHECK_TEXT(t, first_missing, "");
        }
    }
}

static void the_csv_report_keeps_every_row_and_column(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(LOGS); i++) {
        test_context(t, LOGS[i]);
        Result r = RUN_BUILD(t, "report", "--run", "all", "-fcsv", sample(t, LOGS[i], ".csv"));
        CHECK_INT(t, r.status, 0);
        Slice then = slice_of(test_read_file(t, sample(t, LOGS[i], ".report.csv")));
        Slice now = slice_of(r.out);
        while (then.size || now.size) {
            Slice old_row = slice_split(&then, '\n');
            Slice row = slice_split(&now, '\n');
            bool has_more_columns = row.size > old_row.size && row.data[old_row.size] == ',';
            CHECK_BYTES(t, has_more_columns ? slice_take(row, old_row.size) : row, old_row);
        }
    }
}

// Version 0.1.0 writes its header before the row, unless the file starts with that header.
static void append_as_released(Test *t, const char *name)
{
    const char *log = test_read_file(t, TEST_LOG);
    test_write_file(t, TEST_LOG,
                    test_format(t, "%s%sgcc,%s.o,9,8,7000,6,," AT(00) ",0,compile,a.c,/p,,h,\n",
                                log, slice_starts_with(slice_of(log), LOG_HEADER) ? "" : LOG_HEADER,
                                name));
}

static void wrappers_of_both_versions_lose_no_row_in_any_order(Test *t)
{
    enum {
        WRITERS = 4,
    };
    wrapper_set_up(t, "");
    for (unsigned order = 0; order < 1 << WRITERS; order++) {
        os_remove(TEST_LOG);
        for (unsigned i = 0; i < WRITERS; i++) {
            if (order >> i & 1) {
                append_as_released(t, test_format(t, "unit%u", i));
            } else {
                test_run(t, WRAPPER(t, "-c", test_format(t, "unit%u.c", i)));
            }
        }
        test_context(t, test_read_file(t, TEST_LOG));
        Result r = RUN_BUILD(t, "report", "--format", "csv", TEST_LOG);
        CHECK_LACKS(t, r.err, "kipped");
        for (unsigned i = 0; i < WRITERS; i++) {
            CHECK_INT(t, test_count(r.out, test_format(t, ",unit%u.o,", i)), 1);
        }
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_json_report_keeps_every_key_and_value),
        TEST_CASE(the_csv_report_keeps_every_row_and_column),
        TEST_CASE(wrappers_of_both_versions_lose_no_row_in_any_order),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
