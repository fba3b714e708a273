// Programs that tracing would break, and systems that refuse it.
#include "tests/linux/tracing.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define AS_NOBODY(...) ARGS(SUBJECT, "user=65534", "exec", __VA_ARGS__)

static const char LEAK[] = "#include <stdlib.h>\n"
                           "void *volatile kept;\n"
                           "int main(int argc, char **argv) {\n"
                           "    for (int i = 1; i < argc * 50 - 50; i++) kept = malloc(40);\n"
                           "    return 0;\n"
                           "}\n";

// LeakSanitizer must find a leak, and nothing where there is none.
static void check_sanitized(Test *t, const char *compiler, const char *const *options)
{
    const char *path = test_require_tool(t, compiler);
    if (!path || !tracing_set_up(t)) {
        return;
    }
    test_write_file(t, "a.c", LEAK);
    Words command = {0};
    words_append_all(test_arena(t), &command, ARGS(path, "a.c", "-s", "-o", "sanitized"));
    words_append_all(test_arena(t), &command, options);
    if (test_run(t, command.items).status != 0 || test_run(t, ARGS("./sanitized")).status != 0) {
        test_skip(t, "that sanitizer does not work here");
        return;
    }
    Result clean = test_run(t, TRACED(SUBJECT, "fork", "exec", "./sanitized"));
    CHECK_INT(t, clean.status, 0);
    CHECK_TEXT(t, clean.err, "");
    CHECK_CONTAINS(t, events(t), "executed 2 ./sanitized notices");
    CHECK_CONTAINS(t, test_run(t, TRACED("./sanitized", "leak")).err, "detected memory leaks");
}

static void gccs_address_sanitizer_works(Test *t)
{
    check_sanitized(t, "gcc", ARGS("-fsanitize=address"));
}

static void gccs_static_address_sanitizer_works(Test *t)
{
    check_sanitized(t, "gcc", ARGS("-fsanitize=address", "-static-libasan"));
}

static void gccs_leak_sanitizer_works(Test *t)
{
    check_sanitized(t, "gcc", ARGS("-fsanitize=leak"));
}

static void clangs_address_sanitizer_works(Test *t)
{
    check_sanitized(t, "clang", ARGS("-fsanitize=address"));
}

static void clangs_leak_sanitizer_works(Test *t)
{
    check_sanitized(t, "clang", ARGS("-fsanitize=leak"));
}

static void a_preloaded_sanitizer_is_let_go(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    // The loader complains that there is no such file, and goes on.
    const char *script = "LD_PRELOAD=./libasan.so.8 ./subject status=TracerPid";
    CHECK_TEXT(t, test_run(t, TRACED("/bin/sh", "-c", script)).out, "TracerPid:\t0\n");
    CHECK_CONTAINS(t, events(t), "./subject notices");
}

static void strace_works(Test *t)
{
    const char *strace = test_require_tool(t, "strace");
    if (!strace || !tracing_set_up(t)) {
        return;
    }
    Result r = test_run(t, TRACED(SUBJECT, "fork", "exec", strace, "-f", SUBJECT, "exit=3"));
    CHECK_INT(t, r.status, 3);
    CHECK_CONTAINS(t, r.err, "exit_group(3)");
}

static void gdb_works(Test *t)
{
    const char *gdb = test_require_tool(t, "gdb");
    if (!gdb || !tracing_set_up(t)) {
        return;
    }
    Result r = test_run(t, TRACED(gdb, "-nx", "-batch", "-ex", "run", "--args", SUBJECT, "exit=3"));
    CHECK_CONTAINS(t, r.out, "exited with code 03");
}

static void a_trace_within_a_trace_works(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_make_folders(t, "inner");
    const char *script = "cd inner && ../trace-events ../subject exit=3";
    CHECK_INT(t, test_run(t, TRACED("/bin/sh", "-c", script)).status, 3);
    CHECK_CONTAINS(t, test_read_file(t, "inner/events"), "ended 1 exact code=3");
    CHECK_LACKS(t, events(t), " ../subject [");
}

// Makes the folder usable by other users, and `special` a copy of the subject.
static bool set_up_other_users(Test *t)
{
    if (!tracing_set_up(t)) {
        return false;
    }
    copy_subject(t, "special");
    chmod(".", 0777);
    chmod("special", 0755);
    chmod("trace-events", 0755);
    chmod(SUBJECT, 0755);
    if (test_run(t, AS_NOBODY(SUBJECT)).status != 0 || chown("special", 65533, 65533) != 0) {
        test_skip(t, "only root can act as other users");
        return false;
    }
    return true;
}

// Where Yama limits tracing to descendants, this needs the tracer to be invited.
static void an_ordinary_user_can_trace_and_replace(Test *t)
{
    if (!set_up_other_users(t)) {
        return;
    }
    test_setenv(t, "TRACE_REPLACE", "special");
    Result r = test_run(t, AS_NOBODY("./trace-events", SUBJECT, "fork", "exec_as", "special", "s"));
    CHECK_TEXT(t, r.out, "[show][./special][s]\nA=1\n");
}

// Two compiles, by a command that cannot write the log.
static void check_rows_from_behind(Test *t, const char *barrier)
{
    test_write_file(t, "gcc", "#!/bin/sh\n");
    CHECK_INT(t, os_copy_file(test_program(t, "procstat-build"), "procstat-build"), 0);
    CHECK_INT(t, os_copy_file(test_program(t, "procstat-cc"), "procstat-cc"), 0);
    chmod("gcc", 0755);
    chmod("procstat-build", 0755);
    chmod("procstat-cc", 0755);
    CHECK_INT(t, mkdir("private", 0700), 0);
    Result r =
        test_run(t, ARGS("./procstat-build", "run", "--log", "private/log.csv", "/bin/sh", "-c",
                         test_format(t, "%s ./gcc -c a.c; %s ./gcc -c b.c", barrier, barrier)));
    CHECK_INT(t, r.status, 0);
    CHECK_INT(t, test_count(test_read_file(t, "private/log.csv"), ",compile,"), 2);
    CHECK_INT(t, test_count(r.err, "as another user or in a sandbox"), 1);
    CHECK_LACKS(t, r.err, "cannot append");
}

static void a_build_that_becomes_another_user_keeps_its_rows(Test *t)
{
    if (set_up_other_users(t)) {
        check_rows_from_behind(t, SUBJECT " user=65534 exec");
    }
}

static void a_sandbox_that_hides_the_log_keeps_its_rows(Test *t)
{
    const char *unshare = set_up_other_users(t) ? test_require_tool(t, "unshare") : NULL;
    if (!unshare) {
        return;
    }
    test_write_file(t, "hide", "mount -t tmpfs none \"$1\" && shift && exec \"$@\"\n");
    test_make_folders(t, "trial");
    if (test_run(t, ARGS(unshare, "-m", "/bin/sh", "hide", "trial", SUBJECT)).status != 0) {
        test_skip(t, "mount namespaces are refused here");
        return;
    }
    check_rows_from_behind(t, test_format(t, "%s -m /bin/sh hide private", unshare));
}

static void check_privilege(Test *t, const char *step)
{
    const char *privileged = test_run(t, AS_NOBODY("./special", step)).out;
    if (strcmp(privileged, test_run(t, AS_NOBODY(SUBJECT, step)).out) == 0) {
        test_skip(t, "programs gain no privileges here");
        return;
    }
    Result r = test_run(t, AS_NOBODY("./trace-events", SUBJECT, "fork", "exec_as", "./special",
                                     "alias", step, "show"));
    CHECK_TEXT(t, r.out, test_format(t, "%s[%s][show]\nA=1\n", privileged, step));
    CHECK_CONTAINS(t, events(t), "executed 2 ./special privileged [alias ");
    CHECK_CONTAINS(t, events(t), "ended 2 untraced");
}

static void a_set_user_id_program_gets_its_user(Test *t)
{
    if (set_up_other_users(t)) {
        chmod("special", 04755);
        check_privilege(t, "status=Uid");
    }
}

static void a_set_group_id_program_gets_its_group(Test *t)
{
    if (set_up_other_users(t)) {
        chmod("special", 02755);
        check_privilege(t, "status=Gid");
    }
}

static void a_program_gets_its_capabilities(Test *t)
{
    if (set_up_other_users(t)) {
        // The kernel's vfs_cap_data, revision 2, with CAP_LEASE permitted.
        uint32_t capabilities[5] = {0x02000000, UINT32_C(1) << 28};
        setxattr("special", "security.capability", capabilities, sizeof capabilities, 0);
        check_privilege(t, "status=CapPrm");
    }
}

static void an_unreadable_program_runs_and_is_named(Test *t)
{
    if (!set_up_other_users(t)) {
        return;
    }
    chmod("special", 04111);
    test_setenv(t, "TRACE_REPLACE", "special");
    Result r = test_run(t, AS_NOBODY("./trace-events", "./special", "status=TracerPid", "exit=3"));
    CHECK_INT(t, r.status, 3);
    CHECK_TEXT(t, r.out, "TracerPid:\t0\n");
    CHECK_CONTAINS(t, events(t), "executed 1 special unreadable [special]");
}

static void run_names_an_unreadable_program_once(Test *t)
{
    if (!set_up_other_users(t)) {
        return;
    }
    chmod("special", 04111);
    CHECK_INT(t, os_copy_file(test_program(t, "procstat-build"), "procstat-build"), 0);
    chmod("procstat-build", 0755);
    Result r = test_run(t, AS_NOBODY("./procstat-build", "run", "--log", "/proc/self/cwd/log.csv",
                                     "/bin/sh", "-c", "./special; ./special exit=3"));
    CHECK_INT(t, r.status, 3);
    CHECK_INT(t, test_count(r.err, "special cannot be read"), 1);
    CHECK_CONTAINS(t, r.err, "--watch sample");
}

static void check_refusal(Test *t, const char *step, const char *expected)
{
    if (tracing_set_up(t)) {
        Result r = test_run(t, ARGS(SUBJECT, step, "exec", "./trace-events", SUBJECT, "exit=3"));
        CHECK_INT(t, r.status, 3);
        CHECK_TEXT(t, events(t), expected);
    }
}

static void a_sandbox_may_refuse_ptrace(Test *t)
{
    check_refusal(t, "forbid_ptrace=fail",
                  "refused: the system refuses ptrace (Operation not permitted)\n");
}

static void a_sandbox_may_kill_the_tracer(Test *t)
{
    check_refusal(t, "forbid_ptrace=kill",
                  "refused: the system kills a process that calls ptrace\n");
}

static void check_sandbox(Test *t, const char *sandbox, const char *expected)
{
    if (tracing_set_up(t)) {
        test_setenv(t, "TRACE_SANDBOX", sandbox);
        CHECK_INT(t, test_run(t, TRACED(SUBJECT, "exit=3")).status, 3);
        CHECK_CONTAINS(t, events(t), expected);
    }
}

static void a_sandbox_may_not_say_why_a_task_has_stopped(Test *t)
{
    check_sandbox(t, "partial", "refused: the system has only a part of ptrace");
}

static void a_sandbox_may_never_answer(Test *t)
{
    check_sandbox(t, "silent", "refused: the system does not answer ptrace\n");
}

static void run_samples_after_a_refusal_and_says_why_once(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    Result r = test_run(t, ARGS(SUBJECT, "forbid_ptrace=kill", "exec",
                                test_program(t, "procstat-build"), "run", SUBJECT, "exit=3"));
    CHECK_INT(t, r.status, 3);
    CHECK_INT(t, test_count(r.err, "kills a process that calls ptrace; sampling it instead\n"), 1);
}

static void another_tracer_is_named_as_the_cause(Test *t)
{
    const char *strace = test_require_tool(t, "strace");
    if (!strace || !tracing_set_up(t)) {
        return;
    }
    Result r = test_run(t, ARGS(strace, "-o", "calls", "./trace-events", SUBJECT, "exit=3"));
    CHECK_INT(t, r.status, 3);
    CHECK_TEXT(t, events(t), "refused: another program is tracing this one\n");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(gccs_address_sanitizer_works),
        TEST_CASE(gccs_static_address_sanitizer_works),
        TEST_CASE(gccs_leak_sanitizer_works),
        TEST_CASE(clangs_address_sanitizer_works),
        TEST_CASE(clangs_leak_sanitizer_works),
        TEST_CASE(a_preloaded_sanitizer_is_let_go),
        TEST_CASE(strace_works),
        TEST_CASE(gdb_works),
        TEST_CASE(a_trace_within_a_trace_works),
        TEST_CASE(an_ordinary_user_can_trace_and_replace),
        TEST_CASE(a_build_that_becomes_another_user_keeps_its_rows),
        TEST_CASE(a_sandbox_that_hides_the_log_keeps_its_rows),
        TEST_CASE(a_set_user_id_program_gets_its_user),
        TEST_CASE(a_set_group_id_program_gets_its_group),
        TEST_CASE(a_program_gets_its_capabilities),
        TEST_CASE(an_unreadable_program_runs_and_is_named),
        TEST_CASE(run_names_an_unreadable_program_once),
        TEST_CASE(a_sandbox_may_refuse_ptrace),
        TEST_CASE(a_sandbox_may_kill_the_tracer),
        TEST_CASE(a_sandbox_may_not_say_why_a_task_has_stopped),
        TEST_CASE(a_sandbox_may_never_answer),
        TEST_CASE(run_samples_after_a_refusal_and_says_why_once),
        TEST_CASE(another_tracer_is_named_as_the_cause),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
