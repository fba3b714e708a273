// The history: the log that `run` keeps when none is named.
#include "profiler/model/history.h"
#include "record/write.h"
#include "tests/e2e/run_support.h"

#define BUILD(t) RUN(t, test_program(t, "procstat-cc"), "gcc", "-c", "a.c")

static void count_entry(void *context, const char *name, bool is_folder)
{
    (void)name;
    (void)is_folder;
    ++*(size_t *)context;
}

static size_t count_entries(const char *folder)
{
    size_t count = 0;
    os_list_folder(folder, count_entry, &count);
    return count;
}

static const char *history_folder(Test *t)
{
    return arena_string(test_arena(t), os_path_folder(slice_of(history_path(test_arena(t)))));
}

// Three runs, each of 45% of the limit.
static const char *fill_history(Test *t)
{
    static const char *const RUNS[] = {"run-old", "run-middle", "run-new"};
    const char *path = history_path(test_arena(t));
    Buffer text = {0};
    record_write_header(&text);
    Row row = row_unknown();
    row.kind = ROW_COMPILE;
    row.output = slice_of(test_repeat(t, "", "x", 1000, ".o"));
    row.usage.wall_us = 1;
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        row.run = slice_of(RUNS[i]);
        while (text.size < (i + 1) * HISTORY_LIMIT_BYTES / 100 * 45) {
            record_write_full(&text, &row);
        }
    }
    test_write_bytes(t, path, buffer_slice(&text));
    buffer_free(&text);
    return path;
}

static void nothing_is_written_in_the_tree(Test *t)
{
    set_up_tools(t, "");
    size_t before = count_entries(".");
    CHECK_CONTAINS(t, test_run(t, BUILD(t)).err, "Full report: procstat-build report\n");
    CHECK_INT(t, count_entries("."), before);
    CHECK(t, os_folder_is_private(history_folder(t)));
    CHECK_CONTAINS(t, test_run(t, ARGS(test_program(t, "procstat-build"), "report")).out, "a.o");
}

static void each_directory_has_its_own(Test *t)
{
    const char *first = history_path(test_arena(t));
    const char *home = test_path(t, ".");
    test_make_folders(t, "other");
    CHECK_INT(t, os_change_folder("other"), 0);
    CHECK(t, strcmp(history_path(test_arena(t)), first) != 0);
    CHECK_INT(t, os_change_folder(home), 0);
    CHECK_TEXT(t, history_path(test_arena(t)), first);
}

static void the_oldest_runs_go_whole(Test *t)
{
    set_up_tools(t, "");
    test_run(t, BUILD(t));
    const char *path = fill_history(t);
    size_t rows = test_count(test_read_file(t, path), "run-new");
    CHECK_CONTAINS(t, test_run(t, BUILD(t)).err, "1 job");
    const char *text = test_read_file(t, path);
    CHECK_INT(t, test_count(text, "run-old") + test_count(text, "run-middle"), 0);
    CHECK_INT(t, test_count(text, "run-new"), rows);
}

static void latest_records_and_labels_outlast_newer_runs(Test *t)
{
    set_up_tools(t, "");
    test_run(t, BUILD(t));
    const char *path = fill_history(t);
    const char *older = "output,kind,wall_us,detail,run,start\n"
                        ",begin,,v1,relabelled,2026-03-01T09:30:00Z\n"
                        ",begin,,v1,labelled,2026-03-01T09:31:00Z\n"
                        "b.o,compile,1,,outdated,\nb.o,compile,1,,has-record,\n";
    const char *text = test_read_file(t, path);
    // The newest run now fills more than the half that is left to runs which nothing needs.
    const char *more = strchr(text + strlen(text) / 6 * 5, '\n') + 1;
    test_write_file(t, path, arena_join(test_arena(t), older, text, more));
    test_run(t, BUILD(t));
    text = test_read_file(t, path);
    CHECK_INT(t, test_count(text, ",labelled"), 1);
    CHECK_INT(t, test_count(text, "has-record"), 1);
    CHECK_INT(t, test_count(text, "relabelled") + test_count(text, "outdated"), 0);
    CHECK_BETWEEN(t, strlen(text), HISTORY_LIMIT_BYTES / 2, HISTORY_LIMIT_BYTES);
}

static void it_is_not_trimmed_while_another_run_writes_to_it(Test *t)
{
    set_up_tools(t, "touch=waiting;await=go");
    Running other = start_run(t, RUN(t, "make"));
    test_await_file(t, "waiting");
    const char *path = fill_history(t);
    set_up_tools(t, "");
    test_run(t, BUILD(t));
    CHECK(t, test_count(test_read_file(t, path), "run-old") > 0);
    test_write_file(t, "go", "");
    CHECK_INT(t, test_finish(t, other).status, 0);
}

static void only_so_many_directories_keep_one(Test *t)
{
    set_up_tools(t, "");
    test_run(t, BUILD(t));
    const char *path = history_path(test_arena(t));
    os_remove(path);
    for (int i = 0; i < HISTORY_DIRECTORY_LIMIT + 5; i++) {
        test_write_file(t, test_format(t, "%s/%d.csv", history_folder(t), i), "");
    }
    test_run(t, BUILD(t));
    CHECK(t, test_exists(path));
    CHECK_INT(t, count_entries(history_folder(t)), HISTORY_DIRECTORY_LIMIT + 1); // And its lock.
}

static void an_unwritable_history_costs_one_line(Test *t)
{
    set_up_tools(t, "run=gcc -c a.c;out=built");
    test_write_file(t, "not-a-folder", "");
    test_setenv(t, "XDG_STATE_HOME", test_path(t, "not-a-folder"));
    test_setenv(t, "LOCALAPPDATA", test_path(t, "not-a-folder"));
    Result r = test_run(t, RUN(t, "make"));
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.out, "built");
    CHECK_CONTAINS(t, r.err, "not-a-folder");
    CHECK_INT(t, test_count(r.err, "\n"), 1);
}

// Another user may have made either in a temporary folder that all share, to read or steer ours.
static void check_state_is_refused(Test *t)
{
    Result r = test_run(t, BUILD(t));
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.err, "it is not private to this user");
    CHECK(t, !test_exists(history_path(test_arena(t))));
}

static const char *set_up_state(Test *t)
{
    set_up_tools(t, "");
    test_make_folders(t, "state");
    test_setenv(t, "XDG_STATE_HOME", test_path(t, "state"));
    return test_path(t, "state/procstat");
}

static void a_state_folder_that_is_a_link_is_not_used(Test *t)
{
    if (wrapper_require_posix(t)) {
        CHECK_INT(t, os_make_folder("elsewhere"), 0);
        CHECK_INT(t, os_link_program(test_path(t, "elsewhere"), set_up_state(t)), 0);
        check_state_is_refused(t);
    }
}

static void a_state_folder_that_others_can_write_is_not_used(Test *t)
{
    if (wrapper_require_posix(t)) {
        test_run(t, ARGS("/bin/sh", "-c", "mkdir -m 777 \"$0\"", set_up_state(t)));
        check_state_is_refused(t);
    }
}

static void a_state_folder_of_another_user_is_not_used(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    const char *script = "mkdir -m 700 \"$0\" \"$0/history\" && chown 54321 \"$0\"";
    if (test_run(t, ARGS("/bin/sh", "-c", script, set_up_state(t))).status != 0) {
        test_skip(t, "only root can give a folder away");
        return;
    }
    check_state_is_refused(t);
}

// As when another run removes this history to make room, after this run has opened its lock.
static void a_lock_file_that_was_removed_is_made_again(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    set_up_tools(t, "");
    test_run(t, BUILD(t));
    const char *path = test_format(t, "%s.lock", history_path(test_arena(t)));
    OsFile lock;
    CHECK_INT(t, os_open(path, OS_OPEN_APPEND, &lock), 0);
    CHECK_INT(t, os_try_lock(lock, true), OS_LOCK_TAKEN);
    Running run = start_run(t, BUILD(t));
    os_sleep_us(200000); // Too short a pause can only make this pass.
    os_remove(path);
    os_close(lock);
    CHECK_INT(t, test_finish(t, run).status, 0);
    CHECK(t, test_exists(path));
}

static void a_user_with_no_home_has_one_too(Test *t)
{
    set_up_tools(t, "");
    test_make_folders(t, "temporary");
    test_setenv(t, "XDG_STATE_HOME", NULL);
    test_setenv(t, "HOME", NULL);
    test_setenv(t, "LOCALAPPDATA", NULL);
    test_setenv(t, "TMPDIR", test_path(t, "temporary"));
    test_setenv(t, "TMP", test_path(t, "temporary"));
    CHECK_CONTAINS(t, test_run(t, BUILD(t)).err, "1 job");
    CHECK_CONTAINS(t, history_default_log(test_arena(t)), "temporary");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(nothing_is_written_in_the_tree),
        TEST_CASE(each_directory_has_its_own),
        TEST_CASE(the_oldest_runs_go_whole),
        TEST_CASE(latest_records_and_labels_outlast_newer_runs),
        TEST_CASE(it_is_not_trimmed_while_another_run_writes_to_it),
        TEST_CASE(only_so_many_directories_keep_one),
        TEST_CASE(an_unwritable_history_costs_one_line),
        TEST_CASE(a_state_folder_that_is_a_link_is_not_used),
        TEST_CASE(a_state_folder_that_others_can_write_is_not_used),
        TEST_CASE(a_state_folder_of_another_user_is_not_used),
        TEST_CASE(a_lock_file_that_was_removed_is_made_again),
        TEST_CASE(a_user_with_no_home_has_one_too),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
