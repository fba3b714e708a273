// Processes as only Windows has them: raw command lines, batch files, exit codes and consoles.
//
// Where the fake compiler will not do, this program plays a part itself, named by TEST_ROLE.
#include "tests/harness/test.h"

#include "platform/quoting.h"
#include "platform/win32/win32.h"

static const DWORD ENDED_BY_CTRL_C = 0xC000013A;

static const char *wrapper(Test *t)
{
    return test_program(t, "procstat-cc");
}

// Runs a command line exactly as it is spelled, with no streams but those of its console.
static DWORD run_line(Test *t, const char *line, DWORD flags)
{
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!CHECK(t, CreateProcessW(NULL, wide_text(test_arena(t), line), NULL, NULL, FALSE, flags,
                                 NULL, NULL, &startup, &child))) {
        return 1;
    }
    CloseHandle(child.hThread);
    return os_test_wait((OsProcess){.handle = (intptr_t)child.hProcess}, NULL).code;
}

// ---- Roles ----

static int save(Slice text)
{
    OsFile file;
    return os_open("seen", OS_OPEN_REPLACE, &file) || os_write(file, text) || os_close(file);
}

static int save_command_line(Arena *arena)
{
    Slice line = slice_of(narrow_text(arena, GetCommandLineW()));
    Buffer program = {0};
    quoting_take_program(&line, &program);
    buffer_free(&program);
    return save(line);
}

// As Windows does by default. Wine would exit with 0.
static BOOL WINAPI die_of_ctrl_c(DWORD event)
{
    (void)event;
    ExitProcess(ENDED_BY_CTRL_C);
}

static int press_ctrl_c(void)
{
    SetConsoleCtrlHandler(die_of_ctrl_c, TRUE);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    Sleep(30000);
    return 1;
}

// Runs our arguments, and saves the first line of the console.
static int watch_console(Arena *arena, const char *const *arguments)
{
    os_setenv("TEST_ROLE", NULL);
    OsCommand command = {.arguments = arguments};
    OsExit ending;
    OsUsage usage;
    wchar_t line[40];
    DWORD count;
    if (os_run(&command, &ending, &usage) ||
        !ReadConsoleOutputCharacterW(GetStdHandle(STD_OUTPUT_HANDLE), line, COUNT_OF(line) - 1,
                                     (COORD){0, 0}, &count)) {
        return 1;
    }
    line[count] = L'\0';
    return save(slice_trim(slice_of(narrow_text(arena, line))));
}

static int play(Slice role, int argc, char **argv)
{
    os_start(&argc, &argv);
    Arena arena = scratch_arena();
    int status = slice_is(role, "echo")     ? save_command_line(&arena)
                 : slice_is(role, "ctrl-c") ? press_ctrl_c()
                                            : watch_console(&arena, (const char **)argv + 1);
    arena_free(&arena);
    return status;
}

// ---- Cases ----

static const char *cast_as(Test *t, const char *role)
{
    test_setenv(t, "TEST_ROLE", role);
    return os_own_program(test_arena(t));
}

static void the_command_line_is_passed_on_as_it_was_spelled(Test *t)
{
    // With an unpaired surrogate, and a quote that is never closed.
    const char *tail = "  /c\t\"*.c\" *.c /D\"A=\"\"x\"\"\" /Fo\"a b\"\\ \xED\xA0\x80.c \"open ";
    const char *self = cast_as(t, "echo");
    CHECK_INT(t, run_line(t, test_format(t, "\"%s\" \"%s\"%s", wrapper(t), self, tail), 0), 0);
    CHECK_TEXT(t, test_read_file(t, "seen"), tail);

    test_setenv(t, "PROCSTAT_CC", test_format(t, "\"%s\" -Ia\\b", self));
    CHECK_INT(t, run_line(t, test_format(t, "\"%s\" -fproc-stat-report=x%s", wrapper(t), tail), 0),
              0);
    CHECK_TEXT(t, test_read_file(t, "seen"), test_format(t, " -Ia\\b%s", tail));
}

static void exit_codes_keep_all_32_bits(Test *t)
{
    test_setenv(t, "FAKE_SCRIPT", "exit=3221225477");
    test_setenv(t, "PROCSTAT_LOG", "log.csv");
    CHECK_INT(t, test_run(t, ARGS(wrapper(t), test_install_fake(t, "cl"), "a.c")).status,
              0xC0000005);
    CHECK_CONTAINS(t, test_read_file(t, "log.csv"), ",3221225477,");
}

static void a_command_past_the_limit_is_refused(Test *t)
{
    const char *long_option = test_format(t, "-D%020000d", 0);
    test_setenv(t, "PROCSTAT_CC",
                test_format(t, "\"%s\" %s", test_install_fake(t, "cl"), long_option));
    Result r = test_run(t, ARGS(wrapper(t), long_option, "a.c"));
    CHECK_INT(t, r.status, 126);
    CHECK_CONTAINS(t, r.err, "use a response file");
}

static void install_batch_compiler(Test *t)
{
    test_write_file(t, "my tools/emcc.bat",
                    test_format(t, "@\"%s\" %%*\r\n@exit /b %%errorlevel%%\r\n",
                                test_program(t, "fake-compiler")));
    test_prepend_path(t, "my tools");
    test_setenv(t, "FAKE_SCRIPT", "args;exit=3");
}

static void a_batch_file_is_found_and_gets_its_arguments(Test *t)
{
    install_batch_compiler(t);
    Result r = test_run(t, ARGS(wrapper(t), "emcc", "a b.c", "x&y.c", "-DA=\"s t\"", "my dir\\"));
    CHECK_TEXT(t, r.out, "a b.c\nx&y.c\n-DA=\"s t\"\nmy dir\\\n");
    CHECK_INT(t, r.status, 3);
}

static void a_batch_file_is_not_given_what_cmd_would_run(Test *t)
{
    install_batch_compiler(t);
    for (const char *const *word = ARGS("\" & echo >ran & \"", "%OS%.c"); *word; word++) {
        Result r = test_run(t, ARGS(wrapper(t), "emcc", *word));
        CHECK_INT(t, r.status, 126);
        CHECK_CONTAINS(t, r.err, "batch file");
        CHECK(t, !r.out_size && !test_exists("ran"));
    }
}

static void a_program_in_the_current_folder_is_not_taken_for_the_compiler(Test *t)
{
    test_install_fake(t, "cl");
    const char *real = test_install_fake(t, "tools/cl");
    test_setenv(t, "PATH", test_format(t, ";%s;", test_path(t, "tools")));
    test_setenv(t, "FAKE_SCRIPT", "program");
    CHECK_TEXT(t, test_run(t, ARGS(wrapper(t), "cl", "a.c")).out,
               test_format(t, "%s\n", os_real_path(test_arena(t), real)));
}

static void pathext_decides_between_programs_of_one_name(Test *t)
{
    test_install_fake(t, "tools/cl");
    test_write_file(t, "tools/cl.bat", "@echo from the batch file\r\n");
    test_prepend_path(t, "tools");
    test_setenv(t, "FAKE_SCRIPT", "out=from the program");
    test_setenv(t, "PATHEXT", ".EXE;.BAT");
    CHECK_CONTAINS(t, test_run(t, ARGS(wrapper(t), "cl", "a.c")).out, "from the program");
    test_setenv(t, "PATHEXT", ".BAT;.EXE");
    CHECK_CONTAINS(t, test_run(t, ARGS(wrapper(t), "cl", "a.c")).out, "from the batch file");
}

static HANDLE open_process_named_in(Test *t, const char *path)
{
    int64_t id = 0;
    CHECK(t, test_await_file(t, path) && slice_to_integer(test_read_bytes(t, path), &id));
    return OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
}

static void terminating_the_wrapper_ends_the_compiler(Test *t)
{
    test_setenv(t, "FAKE_SCRIPT", "touch=started;await=never");
    Running running = test_start(t, ARGS(wrapper(t), test_install_fake(t, "cl"), "a.c"),
                                 TEST_CAPTURE, TEST_CAPTURE, TEST_CAPTURE);
    HANDLE compiler = open_process_named_in(t, "started");
    os_test_kill(running.process);
    test_finish(t, running);
    CHECK_INT(t, WaitForSingleObject(compiler, 30000), WAIT_OBJECT_0);
    CloseHandle(compiler);
}

static void a_server_is_neither_awaited_nor_killed(Test *t)
{
    test_setenv(t, "FAKE_SCRIPT", "spawn=(touch=serving;await=stop;touch=stopped);out=done");
    CHECK_TEXT(t, test_run(t, ARGS(wrapper(t), test_install_fake(t, "cl"), "a.c")).out, "done");
    HANDLE server = open_process_named_in(t, "serving");
    test_write_file(t, "stop", "");
    CHECK_INT(t, WaitForSingleObject(server, 30000), WAIT_OBJECT_0);
    CHECK(t, test_exists("stopped"));
    CloseHandle(server);
}

static void ctrl_c_ends_the_compiler_and_is_recorded(Test *t)
{
    // A build may have been started with Ctrl-C ignored, which children inherit.
    SetConsoleCtrlHandler(NULL, FALSE);
    test_setenv(t, "PROCSTAT_LOG", "log.csv");
    const char *line = test_format(t, "\"%s\" \"%s\" a.c", wrapper(t), cast_as(t, "ctrl-c"));
    CHECK_INT(t, run_line(t, line, CREATE_NO_WINDOW), ENDED_BY_CTRL_C);
    CHECK_CONTAINS(t, test_read_file(t, "log.csv"), ",3221225786,");
}

// What the fake, installed as `tool`, shows on a console of its own.
static const char *on_console(Test *t, const char *tool, const char *script)
{
    test_setenv(t, "FAKE_SCRIPT", script);
    const char *line = test_format(t, "\"%s\" \"%s\" \"%s\" /c a.c", cast_as(t, "console"),
                                   wrapper(t), test_install_fake(t, tool));
    CHECK_INT(t, run_line(t, line, CREATE_NO_WINDOW), 0);
    return test_read_file(t, "seen");
}

static void a_console_is_left_to_compilers_that_colour(Test *t)
{
    CHECK_CONTAINS(t, on_console(t, "clang-cl", "describe=2"), "terminal");
}

static void a_console_gets_relayed_text_as_unicode(Test *t)
{
    CHECK_TEXT(t, on_console(t, "cl", "out=caf\xC3\xA9 \xCE\xA9 ?f@@YAXXZ\n"),
               "caf\xC3\xA9 \xCE\xA9 void __cdecl f(void)");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_command_line_is_passed_on_as_it_was_spelled),
        TEST_CASE(exit_codes_keep_all_32_bits),
        TEST_CASE(a_command_past_the_limit_is_refused),
        TEST_CASE(a_batch_file_is_found_and_gets_its_arguments),
        TEST_CASE(a_batch_file_is_not_given_what_cmd_would_run),
        TEST_CASE(a_program_in_the_current_folder_is_not_taken_for_the_compiler),
        TEST_CASE(pathext_decides_between_programs_of_one_name),
        TEST_CASE(terminating_the_wrapper_ends_the_compiler),
        TEST_CASE(a_server_is_neither_awaited_nor_killed),
        TEST_CASE(ctrl_c_ends_the_compiler_and_is_recorded),
        TEST_CASE(a_console_is_left_to_compilers_that_colour),
        TEST_CASE(a_console_gets_relayed_text_as_unicode),
    };
    const char *role = os_getenv("TEST_ROLE");
    return role ? play(slice_of(role), argc, argv) : test_main(argc, argv, CASES, COUNT_OF(CASES));
}
