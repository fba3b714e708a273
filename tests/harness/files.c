// The files of a case.
#include "tests/harness/state.h"

enum {
    AWAIT_PATIENCE_US = 30000000,
    AWAIT_PAUSE_US = 2000,
};

const char *test_path(Test *t, const char *name)
{
    return os_path_join(&t->arena, t->folder, name);
}

const char *test_source_path(Test *t, const char *name)
{
    return os_path_join(&t->arena, TEST_SOURCE_FOLDER, name);
}

bool test_exists(const char *path)
{
    OsFileInfo info;
    return !os_path_info(path, &info);
}

bool test_await_file(Test *t, const char *path)
{
    int64_t deadline_us = os_monotonic_us() + AWAIT_PATIENCE_US;
    while (!test_exists(path) && os_monotonic_us() < deadline_us) {
        os_sleep_us(AWAIT_PAUSE_US);
    }
    return test_check(t, __FILE__, __LINE__, test_format(t, "%s appears", path), test_exists(path));
}

void test_make_folders(Test *t, const char *path)
{
    if (*path && !test_exists(path)) {
        test_make_folders(t, arena_string(&t->arena, os_path_folder(slice_of(path))));
        test_require(t, os_make_folder(path), path);
    }
}

void test_write_bytes(Test *t, const char *path, Slice bytes)
{
    test_make_folders(t, arena_string(&t->arena, os_path_folder(slice_of(path))));
    OsFile file;
    if (test_require(t, os_open(path, OS_OPEN_REPLACE, &file), path)) {
        test_require(t, os_write(file, bytes), path);
        os_close(file);
    }
}

void test_write_file(Test *t, const char *path, const char *text)
{
    test_write_bytes(t, path, slice_of(text));
}

Slice test_drain(Test *t, OsFile file)
{
    Buffer all = {0};
    char bytes[16 << 10];
    size_t size;
    while (!os_read(file, bytes, sizeof bytes, &size) && size) {
        buffer_append(&all, (Slice){bytes, size});
    }
    os_close(file);
    Slice copy = {arena_string(&t->arena, buffer_slice(&all)), all.size};
    buffer_free(&all);
    return copy;
}

Slice test_read_bytes(Test *t, const char *path)
{
    OsFile file;
    return os_open(path, OS_OPEN_READ, &file) ? SLICE("") : test_drain(t, file);
}

const char *test_read_file(Test *t, const char *path)
{
    return test_read_bytes(t, path).data;
}

typedef struct {
    Arena *arena;
    const char *folder;
} Removal;

static void remove_entry(void *context, const char *name, bool is_folder)
{
    const Removal *removal = context;
    const char *path = os_path_join(removal->arena, removal->folder, name);
    if (is_folder) {
        test_remove_tree(removal->arena, path);
    } else {
        os_remove(path);
    }
}

void test_remove_tree(Arena *arena, const char *path)
{
    os_list_folder(path, remove_entry, &(Removal){arena, path});
    os_remove(path);
}
