// Running the wrapper on the fake compiler, and reading its log without the product's reader.
#include "tests/harness/wrapper.h"

#include "tests/harness/state.h"

const char *program_name(Test *t, const char *name)
{
    return arena_join(&t->arena, name, OS_TRAITS.program_suffix, "");
}

void wrapper_set_up(Test *t, const char *script)
{
    if (!test_exists(test_path(t, program_name(t, "bin/cc")))) {
        test_install_fake(t, "bin/cc");
        test_prepend_path(t, "bin");
        test_setenv(t, "PROCSTAT_LOG", test_path(t, TEST_LOG));
    }
    test_setenv(t, "FAKE_SCRIPT", script);
}

Result wrapper_compile(Test *t, const char *script)
{
    wrapper_set_up(t, script);
    return test_run(t, WRAPPED_COMPILE(t));
}

const char *wrapper_link(Test *t, const char *path)
{
    // A hard link cannot cross file systems, so the links lead to a copy near them.
    const char *copy = test_path(t, program_name(t, "installed/procstat-cc"));
    if (!test_exists(copy)) {
        test_make_folders(t, "installed");
        test_require(t, os_copy_file(test_program(t, "procstat-cc"), copy), copy);
    }
    path = test_path(t, program_name(t, path));
    test_make_folders(t, arena_string(&t->arena, os_path_folder(slice_of(path))));
    test_require(t, os_link_program(copy, path), path);
    return path;
}

bool wrapper_require_posix(Test *t)
{
    if (!os_test_has_signals()) {
        test_skip(t, "it has no meaning on Windows");
    }
    return os_test_has_signals();
}

// Without the header, and without the rows that only name files.
static Words log_lines(Test *t)
{
    Words all = words_split(&t->arena, test_read_bytes(t, test_path(t, TEST_LOG)), '\n');
    Words lines = {0};
    for (size_t i = 1; i + 1 < all.count; i++) {
        if (*all.items[i] != ',' || !strstr(all.items[i], "Z,,files,")) {
            words_append(&t->arena, &lines, all.items[i]);
        }
    }
    return lines;
}

size_t log_rows(Test *t)
{
    return log_lines(t).count;
}

const char *log_field(Test *t, size_t row, Column column)
{
    Words lines = log_lines(t);
    Words fields = words_split(&t->arena, slice_of(row < lines.count ? lines.items[row] : ""), ',');
    return fields.count == COLUMN_COUNT ? fields.items[column] : "(no such row)";
}

int64_t log_figure(Test *t, size_t row, Column column)
{
    int64_t figure;
    return slice_to_integer(slice_of(log_field(t, row, column)), &figure) ? figure : OS_UNKNOWN;
}
