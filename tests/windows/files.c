// Files as only Windows has them: long paths, sharing modes and access lists.
#include "tests/harness/test.h"

#include "platform/win32/win32.h"
#include "record/append.h"

#include <aclapi.h>

static void paths_may_pass_260_characters(Test *t)
{
    const char *folder = "deep";
    for (int i = 0; i < 8; i++) {
        folder = test_format(t, "%s/%040d", folder, i);
    }
    const char *log = test_format(t, "%s/unused/../log.csv", folder);
    test_make_folders(t, folder);
    CHECK_INT(t, record_append(log, SLICE("head\nrow\n")), 0);
    CHECK_TEXT(t, test_read_file(t, log), "head\nrow\n");

    const char *real = os_real_path(test_arena(t), log);
    CHECK(t, slice_starts_with(slice_of(real), test_path(t, "deep\\0000")));
    CHECK_LACKS(t, real, "unused");
}

static void long_paths_take_the_prefix_and_lose_it_again(Test *t)
{
    Arena *arena = test_arena(t);
    const char *local = test_format(t, "C:\\%0200d\\%0200d", 1, 2);
    const char *remote = test_format(t, "\\\\host\\share\\%0200d\\%0200d", 1, 2);
    CHECK_TEXT(t, narrow_text(arena, wide_path(arena, local)), test_format(t, "\\\\?\\%s", local));
    CHECK_TEXT(t, narrow_text(arena, wide_path(arena, remote)),
               test_format(t, "\\\\?\\UNC%s", remote + 1));
    CHECK_TEXT(t, narrow_path(arena, wide_path(arena, local)), local);
    CHECK_TEXT(t, narrow_path(arena, wide_path(arena, remote)), remote);
}

static void a_log_that_a_spreadsheet_holds_costs_one_warning(Test *t)
{
    HANDLE held =
        CreateFileW(L"log.csv", GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_NEW, 0, NULL);
    test_setenv(t, "PROCSTAT_LOG", "log.csv");
    Result r = test_run(t, ARGS(test_program(t, "procstat-cc"), test_install_fake(t, "cl"), "a.c"));
    CloseHandle(held);
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.err,
               test_format(t, "procstat-cc: cannot append to log.csv: %s\n",
                           os_error_text(ERROR_SHARING_VIOLATION)));
}

static void the_lock_excludes_clangs(Test *t)
{
    OsFile ours;
    CHECK_INT(t, os_open("log.csv", OS_OPEN_APPEND, &ours), 0);
    HANDLE clangs =
        CreateFileW(L"log.csv", GENERIC_WRITE, SHARE_EVERYTHING, NULL, OPEN_ALWAYS, 0, NULL);
    OVERLAPPED start = {0};
    CHECK(t, LockFileEx(clangs, LOCKFILE_EXCLUSIVE_LOCK, 0, MAXDWORD, MAXDWORD, &start));
    CHECK_INT(t, os_try_lock(ours, true), OS_LOCK_BUSY);
    CHECK_INT(t, os_try_lock(ours, false), OS_LOCK_BUSY);
    os_close((OsFile)clangs);
    CHECK_INT(t, os_try_lock(ours, true), OS_LOCK_TAKEN);
    os_close(ours);
}

static void a_file_opened_to_append_can_be_shortened(Test *t)
{
    OsFile file;
    CHECK_INT(t, os_open("log.csv", OS_OPEN_APPEND, &file), 0);
    CHECK_INT(t, os_try_lock(file, true), OS_LOCK_TAKEN);
    CHECK_INT(t, os_write(file, SLICE("row\ntorn")), 0);
    CHECK_INT(t, os_truncate(file, 4), 0);
    CHECK_INT(t, os_write(file, SLICE("next\n")), 0);
    os_close(file);
    CHECK_TEXT(t, test_read_file(t, "log.csv"), "row\nnext\n");
}

static void a_log_sent_to_nul_is_not_sent_to_a_pipe(Test *t)
{
    OsFile reader;
    OsFile writer;
    CHECK_INT(t, os_test_pipe(&reader, &writer), 0);
    test_setenv(t, "PROCSTAT_LOG", "NUL");
    const char *cl = test_install_fake(t, "cl");
    Running running = test_start(t, ARGS(test_program(t, "procstat-cc"), cl, "a.c"), TEST_CAPTURE,
                                 writer, TEST_CAPTURE);
    CHECK_BYTES(t, test_drain(t, reader), SLICE(""));
    CHECK_TEXT(t, test_finish(t, running).err, "");
}

static void a_folder_is_private_until_it_is_opened_to_everyone(Test *t)
{
    CHECK_INT(t, os_make_folder("links"), 0);
    CHECK(t, os_folder_is_private("links"));

    BYTE everyone[SECURITY_MAX_SID_SIZE];
    DWORD size = sizeof everyone;
    ACL *list = arena_allocate(test_arena(t), 256);
    wchar_t name[] = L"links";
    CHECK(t, CreateWellKnownSid(WinWorldSid, NULL, everyone, &size) &&
                 InitializeAcl(list, 256, ACL_REVISION) &&
                 AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, everyone) &&
                 !SetNamedSecurityInfoW(name, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                                        list, NULL));
    CHECK(t, !os_folder_is_private("links"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(paths_may_pass_260_characters),
        TEST_CASE(long_paths_take_the_prefix_and_lose_it_again),
        TEST_CASE(a_log_that_a_spreadsheet_holds_costs_one_warning),
        TEST_CASE(the_lock_excludes_clangs),
        TEST_CASE(a_file_opened_to_append_can_be_shortened),
        TEST_CASE(a_log_sent_to_nul_is_not_sent_to_a_pipe),
        TEST_CASE(a_folder_is_private_until_it_is_opened_to_everyone),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
