// The small parts under procstat-build: order, names, units, paths and text for a terminal.
#include "profiler/model/fingerprints/file_table.h"
#include "profiler/model/logged_path.h"
#include "profiler/output/text/document.h"
#include "profiler/support/names.h"
#include "profiler/support/order.h"
#include "profiler/support/units.h"
#include "profiler/support/visible.h"
#include "tests/harness/test.h"

static SortItem *random_items(Test *t, size_t count, unsigned most_shift)
{
    SortItem *items = arena_array(test_arena(t), count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = (SortItem){(int64_t)test_random(t, 1000) << test_random(t, most_shift), i};
    }
    return items;
}

static void sorting_is_stable_however_values_cluster(Test *t)
{
    for (size_t count = 0; count < 30000; count = count * 3 + 1) {
        SortItem *items = random_items(t, count, count % 2 ? 53 : 1);
        size_t index_sum = 0;
        size_t disorders = 0;
        order_sort(items, count);
        for (size_t i = 0; i < count; i++) {
            index_sum += items[i].index;
            disorders +=
                i && (items[i - 1].value == items[i].value ? items[i - 1].index >= items[i].index
                                                           : items[i - 1].value > items[i].value);
        }
        CHECK_INT(t, disorders, 0);
        CHECK_INT(t, index_sum, count * (count - 1) / 2);
    }
}

static void a_ranking_keeps_the_highest(Test *t)
{
    SortItem *items = random_items(t, 500, 4);
    Ranking ranking = ranking_start(test_arena(t), 20);
    for (size_t i = 0; i < 500; i++) {
        ranking_offer(&ranking, items[i].value, i);
        items[i].value = -items[i].value;
    }
    ranking_finish(&ranking);
    order_sort(items, 500);
    CHECK_INT(t, ranking.count, 20);
    for (size_t i = 0; i < ranking.count; i++) {
        CHECK_INT(t, ranking.items[i].index, items[i].index);
    }
}

static void names_keep_their_numbers(Test *t)
{
    Names names = {0};
    CHECK_INT(t, names_find(&names, SLICE("x")), NAME_NOT_FOUND);
    for (int i = 0; i < 2000; i++) {
        CHECK_INT(t, names_add(&names, slice_of(test_format(t, "folder/%d", i % 1000))), i % 1000);
    }
    CHECK_INT(t, names_find(&names, SLICE("folder/77")), 77);
    CHECK_BYTES(t, names_text(&names, 999), SLICE("folder/999"));
    names_free(&names);
}

static void a_table_keeps_an_item_for_each_name(Test *t)
{
    typedef ARRAY(int) Numbers;
    TABLE(Numbers) table = {0};
    CHECK(t, !TABLE_FIND(&table, SLICE("x")));
    for (int i = 0; i < 2000; i++) {
        int remainder = i % 100;
        Numbers *numbers = TABLE_AT(&table, BYTES_OF(remainder), (Numbers){0});
        ARENA_PUSH(test_arena(t), numbers, i);
    }
    int remainder = 77;
    const Numbers *found = TABLE_FIND(&table, BYTES_OF(remainder));
    CHECK(t, found && found->count == 20 && found->items[0] == 77 && found->items[19] == 1977);
    CHECK(t, table.count == 100);
    TABLE_FREE(&table);
}

static void an_empty_range_of_a_set_has_no_version(Test *t)
{
    // From 2 up to 4, 6 up to 6, 8 up to 9 and 12 up to 12. We write none that is empty.
    Slice text = SLICE("A>A<@C<");
    const char *seen = "";
    for (VersionSet rest = {.text = text}; version_set_step(&rest);) {
        seen = test_format(t, "%s%d ", seen, (int)rest.first);
    }
    CHECK_TEXT(t, seen, "2 3 8 ");
}

static void units_round_into_the_next_one(Test *t)
{
    Arena *arena = test_arena(t);
    CHECK_TEXT(t, units_time(arena, OS_UNKNOWN), "-");
    CHECK_TEXT(t, units_time(arena, 999), "999 us");
    CHECK_TEXT(t, units_time(arena, 9996), "10.0 ms");
    CHECK_TEXT(t, units_time(arena, 999600), "1.00 s");
    CHECK_TEXT(t, units_time(arena, 59960000), "1m 00s");
    CHECK_TEXT(t, units_time(arena, INT64_C(3599600000)), "1h 00m");
    CHECK_TEXT(t, units_memory(arena, 999), "999 KiB");
    CHECK_TEXT(t, units_memory(arena, 82192), "80.3 MiB");
    CHECK_TEXT(t, units_memory(arena, 1023999), "0.98 GiB");
    CHECK_TEXT(t, units_count(arena, 1002003, "job"), "1,002,003 jobs");
    CHECK_TEXT(t, units_share(arena, 1, 1000), "<1%");
}

static void paths_are_seen_from_a_folder(Test *t)
{
    // Where a job ran, what it named, where we look from, and what we see.
    static const char *const CASES[][4] = {
        {"/p/b/sub", "./x//../a.o", "/p/b", "sub/a.o"},
        {"/home/p/b", "../src/a.c", "/home/p/b", "../src/a.c"},
        {"/p/b", "/p/build/a.o", "/p/b", "/p/build/a.o"},
        {"/p/b", "/usr/a.c", "/p/b", "/usr/a.c"},
        {"/p", "../../a.o", "/p", "/a.o"},
        {"", "../../a.o", "", "../../a.o"},
        {"c:\\p\\b", "obj\\a.obj", "C:/p", "b/obj/a.obj"},
        {"C:\\p", "D:\\a.obj", "C:/p", "D:/a.obj"},
        {"\\\\server\\p", "a.obj", "//server/p", "a.obj"},
    };
    Buffer path = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        bool windows = path_is_from_windows(slice_of(CASES[i][0]));
        buffer_clear(&path);
        path_follow(&path, slice_of(CASES[i][0]), windows);
        path_follow(&path, slice_of(CASES[i][1]), windows);
        CHECK_BYTES(t, path_seen_from(&path, slice_of(CASES[i][2])), slice_of(CASES[i][3]));
    }
    buffer_free(&path);
}

static void controls_are_shown_and_not_obeyed(Test *t)
{
    Buffer out = {0};
    visible_append(&out, SLICE("é\033[2J\n\xFF\xC2\x9B\xE2\x80\xAE\xE2\x80\xAC"));
    CHECK_BYTES(t, buffer_slice(&out), SLICE("é\\x1b[2J\\x0a\\xff\\x9b\\u202e\\u202c"));
    CHECK_INT(t, visible_width(SLICE("a漢e\xCC\x81")), 4);
    buffer_free(&out);
}

static const char *lay_out(Test *t, size_t width, bool colour, const char *name)
{
    Output out = {.file = OS_NO_FILE};
    Table table = {.title = "Slowest", .headings = {"wall"}};
    table_add(&table, (TableRow){.figures = {"1.00 s"}, .bar = 1, .name = name});
    Document document = {.out = &out, .arena = test_arena(t), .colour = colour, .width = width};
    document_table(&document, &table);
    const char *text = arena_string(test_arena(t), buffer_slice(&out.text));
    buffer_free(&out.text);
    return text;
}

static void long_names_are_shortened_to_the_terminal(Test *t)
{
    CHECK_CONTAINS(t, lay_out(t, 44, false, "lib/CMakeFiles/lib.dir/src/parser.o"),
                   "Slowest         wall\n  ━━━━━━━━    1.00 s  lib/…/src/parser.o\n");
    CHECK_CONTAINS(t, lay_out(t, 40, false, "src/漢漢漢漢漢漢漢漢漢漢.o"), "  …漢漢漢漢漢漢漢.o\n");
    CHECK_CONTAINS(t, lay_out(t, 80, true, "a.o"), "\033[1mSlowest\033[0m");
}

// The first of two names, as a table with both shows it.
static const char *shortened(Test *t, bool code, size_t width, const char *name, const char *other)
{
    Table table = {.names_are_code = code};
    table_add(&table, (TableRow){.name = name});
    table_add(&table, (TableRow){.name = other});
    Buffer out = {0};
    table_append_name(&out, &table, &table.rows.items[0], width);
    CHECK(t, visible_width(buffer_slice(&out)) <= width);
    const char *text = arena_string(test_arena(t), buffer_slice(&out));
    buffer_free(&out);
    ARRAY_FREE(&table.rows);
    return text;
}

static void a_shortened_name_keeps_what_tells_it_apart(Test *t)
{
    CHECK_TEXT(t,
               shortened(t, false, 32, "CMakeFiles/flatc.dir/src/idl_parser.cpp.o",
                         "CMakeFiles/flattests.dir/src/idl_parser.cpp.o"),
               "…/flatc.dir/src/idl_parser.cpp.o");
    CHECK_TEXT(t,
               shortened(t, false, 24, "test_of_red_generated_from_the_schema.o",
                         "test_of_blue_generated_from_the_schema.o"),
               "test_of_red…the_schema.o");
    CHECK_TEXT(t,
               shortened(t, true, 24, "std::unordered_map<std::string, Apple>::find",
                         "std::unordered_map<std::string, Pear>::find"),
               "std::unorde…Apple>::find");
    CHECK_TEXT(t, shortened(t, false, 16, "lib/deep/folder/a.o", "lib/deep/folder/a.o"),
               "lib/…/folder/a.o");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(sorting_is_stable_however_values_cluster),
        TEST_CASE(a_ranking_keeps_the_highest),
        TEST_CASE(names_keep_their_numbers),
        TEST_CASE(a_table_keeps_an_item_for_each_name),
        TEST_CASE(an_empty_range_of_a_set_has_no_version),
        TEST_CASE(units_round_into_the_next_one),
        TEST_CASE(paths_are_seen_from_a_folder),
        TEST_CASE(controls_are_shown_and_not_obeyed),
        TEST_CASE(long_names_are_shortened_to_the_terminal),
        TEST_CASE(a_shortened_name_keeps_what_tells_it_apart),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
