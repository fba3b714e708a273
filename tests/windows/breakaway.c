// Processes that leave their job object, as every child of Cygwin's and MSYS's shells does.
#include "tests/e2e/run_support.h"

#include "platform/win32/win32.h"

#define LEAVE_WITH "--leave-with"

// This program, as such a shell: runs a command line outside its job.
static int leave_with(char *line)
{
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_BREAKAWAY_FROM_JOB, NULL, NULL,
                        &startup, &child)) {
        return 1;
    }
    DWORD code = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &code);
    return (int)code;
}

static void a_compiler_that_leaves_the_job_has_its_row(Test *t)
{
    set_up_tools(t, WAITING_JOB);
    const char *shell = os_own_program(test_arena(t));
    Running running = start_run(t, RUN_LOGGED(t, shell, LEAVE_WITH, "tools\\gcc.exe -c a.c"));
    CHECK_INT(t, release_job(t, running, "a.o").status, 0);
    CHECK_CONTAINS(t, jobs_in_log(t), "compile:a.o ");
}

static void one_that_has_left_may_have_its_child_leave_too(Test *t)
{
    const char *shell = os_own_program(test_arena(t));
    set_up_tools(t, WAITING_JOB ";" RUN_STEP("shell " LEAVE_WITH " protoc", "touch=done"));
    CHECK_INT(t, os_copy_file(shell, "tools/shell.exe"), 0);
    Running running = start_run(t, RUN_LOGGED(t, shell, LEAVE_WITH, "tools\\gcc.exe -c a.c"));
    CHECK_INT(t, release_job(t, running, "a.o").status, 0);
    CHECK(t, test_exists("done"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_compiler_that_leaves_the_job_has_its_row),
        TEST_CASE(one_that_has_left_may_have_its_child_leave_too),
    };
    if (argc == 3 && strcmp(argv[1], LEAVE_WITH) == 0) {
        return leave_with(argv[2]);
    }
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
