// The columns `ancestors`, `inputs` and `outputs`.
#include "toolchain/files/job_files.h"
#include "platform/processes.h"
#include "record/timed_list.h"
#include "tests/harness/test.h"
#include "toolchain/ancestors.h"
#include "toolchain/files/generator_record.h"
#include "toolchain/files/tool_record.h"

#define SECOND INT64_C(1000000)
#define BUILD_START (1700000000 * SECOND)

static void ancestors_are_spelled_plainly_and_in_order(Test *t)
{
    Buffer list = {0};
    const Ancestor chain[] = {
        {SLICE("make"), ROLE_DRIVER, 8, 7, 5000},
        {SLICE("=a b,\"c:d/a-very-long-name"), ROLE_SHELL, 0, 8, 5020},
        {SLICE("cmake"), ROLE_CONFIGURE, 0, 9, 5020},
        {SLICE("cargo"), ROLE_TEST_RUNNER, SLOTS_UNLIMITED, 10, 5021},
    };
    for (size_t i = 0; i < COUNT_OF(chain); i++) {
        ancestors_append(&list, chain[i]);
    }
    CHECK_TEXT(t, buffer_string(&list),
               "make/j8:7:5000 _a_b__c_d_a-ver=shell:8:20 cmake=configure:9:0 cargo=tests/j:10:1");
    Slice rest = buffer_slice(&list);
    Ancestor read = {0};
    for (size_t i = 0; i < COUNT_OF(chain) && CHECK(t, ancestors_next(&rest, &read)); i++) {
        CHECK_INT(t, read.role, chain[i].role);
        CHECK_INT(t, read.slots, chain[i].slots);
        CHECK_INT(t, read.id, chain[i].id);
        CHECK_INT(t, read.start_ms, chain[i].start_ms);
    }
    CHECK(t, ancestors_include_configure(SLICE("make:1:5 configure:2:0")));
    CHECK(t, !ancestors_include_configure(SLICE("cmake:1:5 make:2:0")));
    for (int i = 0; i < 100; i++) {
        ancestors_append(&list, chain[0]);
    }
    CHECK_INT(t, test_count(buffer_string(&list), " "), MAX_ANCESTORS - 1);
    buffer_free(&list);
}

static void the_system_knows_where_this_process_came_from(Test *t)
{
    OsOrigin origin;
    if (CHECK(t, os_process_origin((int64_t)os_process_id(), &origin))) {
        CHECK_INT(t, origin.parent, os_parent_id());
        CHECK_BETWEEN(t, origin.start_us, os_utc_us() - 600 * SECOND, os_utc_us() + SECOND);
        CHECK_CONTAINS(t, origin.name, "unit_job_files");
    }
}

// A job from second 100 to second 110 of the build.
static Row job_row(Test *t)
{
    Row row = row_unknown();
    row.kind = ROW_OTHER;
    row.directory = slice_of(test_path(t, "."));
    row.ancestors = SLICE("make:1:1700000000000");
    row.usage.start_us = BUILD_START + 100 * SECOND;
    row.usage.wall_us = 10 * SECOND;
    return row;
}

static const char *file_from(Test *t, const char *name, int second)
{
    test_write_file(t, name, "");
    CHECK_INT(t, os_set_modified(name, BUILD_START + second * SECOND), 0);
    return name;
}

// The seconds of the build at which the list's files were written.
static const char *seconds_of(Test *t, Slice list)
{
    const char *text = "";
    for (TimedItem item = {0}; timed_list_next(&list, &item);) {
        text = test_format(t, "%s%d ", text, (int)(item.time_ms / 1000 - BUILD_START / SECOND));
    }
    return text;
}

// As if it were first seen when it had ended.
static void record_generator(Test *t, const char *program, const char *const *arguments, Row *row)
{
    Words words = {0};
    words_append(test_arena(t), &words, "generator");
    words_append_all(test_arena(t), &words, arguments);
    GeneratorRecord record = {.files.seen.arena = test_arena(t)};
    generator_record_note(&record, (CommandLine){words.items, row->directory.data, NULL}, false,
                          true);
    generator_record_end(&record, row->usage.start_us, row->usage.start_us + row->usage.wall_us,
                         false);
    generator_record_finish(&record, program, row);
}

static void a_generators_arguments_are_told_apart_by_time(Test *t)
{
    Row row = job_row(t);
    file_from(t, "out.h", 106);
    record_generator(t, file_from(t, "gen", 50),
                     ARGS("--token=secret", "--out=out.h", file_from(t, "oldest", -900),
                          file_from(t, "old", -800), file_from(t, "new", 20), "new", "."),
                     &row);
    CHECK_TEXT(t, seconds_of(t, row.inputs), "-800 20 50 ");
    CHECK_TEXT(t, seconds_of(t, row.outputs), "106 ");
}

static void a_link_keeps_all_its_older_inputs(Test *t)
{
    Row row = job_row(t);
    row.kind = ROW_LINK;
    Invocation link = {0};
    words_append_all(test_arena(t), &link.inputs,
                     ARGS(file_from(t, "a.o", -900), file_from(t, "b.o", -800)));
    ToolRecord record = tool_record_begin(test_arena(t), &link, NULL, false);
    tool_record_finish(&record, NULL, NULL, &row);
    CHECK_TEXT(t, seconds_of(t, row.inputs), "-900 -800 ");
}

static void a_file_keeps_its_tag_when_it_is_renamed(Test *t)
{
    Row before = job_row(t);
    Row after = job_row(t);
    record_generator(t, "", ARGS(file_from(t, "a.tmp", 20)), &before);
    CHECK_INT(t, os_rename("a.tmp", "a.o"), 0);
    record_generator(t, "", ARGS("a.o"), &after);
    CHECK_TEXT(t, seconds_of(t, after.inputs), "20 ");
    CHECK_BYTES(t, after.inputs, before.inputs);
}

static void too_many_inputs_are_summed_up_by_a_time(Test *t)
{
    Words files = {0};
    for (int i = 1; i <= 40; i++) {
        words_append(test_arena(t), &files, file_from(t, test_format(t, "%d.h", i), 2 * i));
    }
    Row row = job_row(t);
    record_generator(t, "", files.items, &row);
    CHECK(t, slice_starts_with(row.inputs, MORE_FILES ":1700000018000 "));
    CHECK_INT(t, test_count(seconds_of(t, row.inputs), " "), 32);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(ancestors_are_spelled_plainly_and_in_order),
        TEST_CASE(the_system_knows_where_this_process_came_from),
        TEST_CASE(a_generators_arguments_are_told_apart_by_time),
        TEST_CASE(a_link_keeps_all_its_older_inputs),
        TEST_CASE(a_file_keeps_its_tag_when_it_is_renamed),
        TEST_CASE(too_many_inputs_are_summed_up_by_a_time),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
