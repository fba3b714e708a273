// Starting jobs under a budget, and waiting for the ledger to show their state.
#include "tests/harness/budgeted.h"

#include "budget/budget.h"

enum {
    PATIENCE_US = 30000000,
    POLL_US = 5000,
    // Linux counts resident pages in batches, so its figure can be a little short.
    HEAVY_KIB = 148 * 1024,
};

void budgeted_set_up(Test *t)
{
    wrapper_set_up(t, "");
    test_make_folders(t, "tmp");
    test_setenv(t, OS_TRAITS.windows_conventions ? "TMP" : "TMPDIR", test_path(t, "tmp"));
    test_setenv(t, "MAKEFLAGS", NULL);
    test_setenv(t, BUDGET_VARIABLE, "300M");
    test_setenv(t, BUDGET_FOLDER_VARIABLE, test_path(t, "ledger"));
}

const char *budgeted_ledger_path(Test *t)
{
    return test_path(t, test_format(t, "ledger/ledger-2-%s", os_host_name(test_arena(t))));
}

Running budgeted_start_command(Test *t, const char *const *command, const char *script)
{
    test_setenv(t, "FAKE_SCRIPT", script);
    return test_start(t, command, TEST_CAPTURE, TEST_CAPTURE, TEST_CAPTURE);
}

Running budgeted_start(Test *t, const char *name, const char *script)
{
    return budgeted_start_command(
        t, WRAPPER(t, "-c", test_format(t, "%s.c", name), "-o", test_format(t, "%s.o", name)),
        script);
}

Running budgeted_start_holder(Test *t)
{
    Running holder = budgeted_start_command(t, WRAPPER(t, "-E", "holder.c", "-o", "holder.o"),
                                            HEAVY ";await=go");
    budgeted_await_heavy(t, 1);
    return holder;
}

void budgeted_remember_heavy(Test *t, const char *name)
{
    // Under Wine, only what is sampled is known.
    Running job = budgeted_start(t, name, HEAVY ";await=remembered");
    budgeted_await_heavy(t, 1);
    test_write_file(t, "remembered", "");
    CHECK_INT(t, test_finish(t, job).status, 0);
    os_remove("remembered");
    os_remove(TEST_LOG);
}

static bool await_entries(Test *t, EntryState state, int64_t least_kib, size_t count)
{
    const char *path = budgeted_ledger_path(t);
    size_t found = 0;
    for (int64_t end_us = os_monotonic_us() + PATIENCE_US;
         found < count && os_monotonic_us() < end_us; os_sleep_us(POLL_US)) {
        Slice bytes = test_read_bytes(t, path);
        found = 0;
        for (size_t slot = 0; slot < bytes.size / sizeof(LedgerEntry); slot++) {
            LedgerEntry entry;
            memcpy(&entry, bytes.data + slot * sizeof entry, sizeof entry);
            found +=
                entry_is_sound(&entry, slot) && entry.state == state && entry.use_kib >= least_kib;
        }
    }
    return CHECK(t, found >= count);
}

bool budgeted_await_heavy(Test *t, size_t count)
{
    return await_entries(t, ENTRY_RUNNING, HEAVY_KIB, count);
}

bool budgeted_await_held(Test *t)
{
    return await_entries(t, ENTRY_WAITING, 0, 1);
}

size_t budgeted_row(Test *t, const char *name)
{
    size_t found = 0;
    size_t count = 0;
    for (size_t row = 0; row < log_rows(t); row++) {
        if (strcmp(log_field(t, row, COLUMN_OUTPUT), test_format(t, "%s.o", name)) == 0) {
            found = row;
            count++;
        }
    }
    CHECK_INT(t, count, 1);
    return found;
}

static void count_file(void *context, const char *name, bool is_folder)
{
    (void)name;
    (void)is_folder;
    ++*(size_t *)context;
}

size_t budgeted_count_files(const char *folder)
{
    size_t count = 0;
    os_list_folder(folder, count_file, &count);
    return count;
}
