// The hash of a file's content, and the modules that a source declares.
#include "record/content_hash.h"
#include "tests/harness/test.h"
#include "toolchain/command_line/modules.h"

// Logs are compared across machines and versions.
static void the_hash_is_fixed(Test *t)
{
    CHECK_TEXT(t, test_format(t, "%08x", (unsigned)(content_hash(SLICE("int x;\n")) >> 32)),
               "5486b80e");
}

static void every_bit_and_the_size_count(Test *t)
{
    char text[100] = {0};
    uint64_t plain = content_hash((Slice){text, sizeof text});
    for (size_t bit = 0; bit < sizeof text * 8; bit++) {
        text[bit / 8] = (char)(1 << bit % 8);
        CHECK(t, content_hash((Slice){text, sizeof text}) != plain);
        text[bit / 8] = 0;
    }
    CHECK(t, content_hash((Slice){text, sizeof text - 1}) != plain);
}

static void a_file_has_one_hash_however_it_is_read(Test *t)
{
    const char *text = test_repeat(t, "", "0123456789", 20001, "");
    test_write_file(t, "f", text);
    OsFileInfo info;
    CHECK_INT(t, os_path_info("f", &info), 0);
    CHECK(t, content_hash_file("f", &info) == content_hash(slice_of(text)));
    uint64_t content;
    int steps = 1;
    for (ContentProgress progress = {0}; !content_hash_step(&progress, "f", &info, 1, &content);) {
        steps++;
    }
    CHECK(t, steps > 1 && content == content_hash(slice_of(text)));
    CHECK_INT(t, os_set_modified("f", info.modified_us - 5000000), 0);
    CHECK(t, content_hash_file("f", &info) == CONTENT_UNKNOWN);
}

static const char *modules_in(Test *t, void (*scan)(Arena *, Slice, ModuleNames *),
                              const char *text)
{
    ModuleNames names = {0};
    scan(test_arena(t), slice_of(text), &names);
    return test_format(t, "%s|%s", words_join(test_arena(t), names.provided, ' '),
                       words_join(test_arena(t), names.required, ' '));
}

static void fortran_modules_are_found(Test *t)
{
    CHECK_TEXT(t,
               modules_in(t, modules_scan_fortran,
                          "MODULE Shapes ! use no\r\n  use a; USE :: B, only: x\n"
                          "use, intrinsic :: iso_c_binding\nuse,non_intrinsic::c\nuse = 1\n"
                          "user = 2\nmodule procedure p\nend module shapes\nsubmodule (m:p) s\n"),
               "shapes.mod shapes.smod m@s.smod|a.mod b.mod c.mod m@p.smod");
}

static void cxx_modules_are_found(Test *t)
{
    CHECK_TEXT(t,
               modules_in(t, modules_scan_cxx,
                          "module;\nexport module a.b;\nexport import :p;\nimport c [[x]];\n"
                          "import <vector>;\nimport = 1;\nimport(x);\nmodule :private;\n"),
               "a.b|a.b:p c");
    CHECK_TEXT(t, modules_in(t, modules_scan_cxx, "module m;\n"), "|m");
    CHECK_TEXT(t, modules_in(t, modules_scan_cxx, "module m : inner;\n"), "m:inner|");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_hash_is_fixed),
        TEST_CASE(every_bit_and_the_size_count),
        TEST_CASE(a_file_has_one_hash_however_it_is_read),
        TEST_CASE(fortran_modules_are_found),
        TEST_CASE(cxx_modules_are_found),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
