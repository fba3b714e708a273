// What the tracer reports of processes: their starts, programs, ends and figures.
#include "tests/linux/tracing.h"

#include <inttypes.h>
#include <sys/stat.h>

static const char *without_ticks(Test *t)
{
    Buffer kept = {0};
    for (Slice rest = slice_of(events(t)); rest.size;) {
        Slice line = slice_split(&rest, '\n');
        if (!slice_is(line, "tick") && !slice_starts_with(line, "tracer=")) {
            buffer_append(&kept, slice_take(line, slice_find(line, " cpu=")));
            buffer_append_byte(&kept, '\n');
        }
    }
    const char *text = arena_string(test_arena(t), buffer_slice(&kept));
    buffer_free(&kept);
    return text;
}

static void each_process_is_reported_in_order(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    Result r = test_run(t, TRACED(SUBJECT, "fork", "exec_as", "subject", "alias", "exit=3"));
    CHECK_INT(t, r.status, 3);
    CHECK_CONTAINS(t, without_ticks(t), "started 1 by 0\nexecuted 1 ./subject [./subject fork ");
    CHECK_CONTAINS(t, without_ticks(t),
                   "started 2 by 1\n"
                   "executed 2 ./subject [alias exit=3] in work by itself, 1 variables\n"
                   "ended 2 exact code=3 signal=0\n"
                   "ended 1 exact code=3 signal=0\n"
                   "finished\n");
}

static void many_processes_at_once_are_each_reported_once(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *script = "for i in 1 2 3 4 5 6 7 8; do ./subject breed=50 & done; wait";
    CHECK_INT(t, test_run(t, TRACED("/bin/sh", "-c", script)).status, 0);
    CHECK_INT(t, test_count(events(t), "started "), 1 + 8 + 8 * 50);
    CHECK_INT(t, test_count(events(t), " exact code=0 signal=0"), 1 + 8 + 8 * 50);
    CHECK_INT(t, test_count(events(t), " by 1\n"), 8);
    CHECK_INT(t, test_count(events(t), " by 0\n"), 1);
}

static void threads_are_no_processes_but_their_programs_are_seen(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    Result r = test_run(t, TRACED(SUBJECT, "thread", "fork", "thread", "exec", SUBJECT, "exit=4"));
    CHECK_INT(t, r.status, 4);
    CHECK_INT(t, test_count(events(t), "started "), 2);
    CHECK_CONTAINS(t, events(t), "started 2 by 1\n");
    CHECK_CONTAINS(t, events(t), "executed 2 ./subject [./subject exit=4]");
    CHECK_CONTAINS(t, events(t), "ended 2 exact code=4");
    CHECK_INT(t, test_count(events(t), "ended "), 2);
}

static void a_script_is_shown_as_it_was_asked_for(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_write_file(t, "script", "#!/bin/sh -e\nexit $1\n");
    chmod("script", 0755);
    CHECK_INT(t, test_run(t, TRACED("./script", "5")).status, 5);
    CHECK_CONTAINS(t, events(t), "executed 1 ./script [./script 5] in work by /bin/sh,");

    test_run(t, TRACED(SUBJECT, "exec", SUBJECT, "show", SUBJECT));
    CHECK_CONTAINS(t, events(t), "./subject [./subject show ./subject] in work by itself");
}

static void a_program_run_by_descriptor_has_its_real_path(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    CHECK_INT(t, test_run(t, TRACED(SUBJECT, "exec_by_descriptor", SUBJECT, "exit=6")).status, 6);
    CHECK_CONTAINS(t, events(t), test_format(t, "executed 1 %s [", test_path(t, "subject")));
}

static void a_small_child_of_a_large_parent_shows_its_own_size(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_run(t, TRACED(SUBJECT, "grow=500", "fork", "exec", SUBJECT, "grow=10"));
    CHECK_BETWEEN(t, figure_in(events(t), "ended 2", "peak="), 9 << 10, 20 << 10);
    CHECK_BETWEEN(t, figure_in(events(t), "ended 1", "peak="), 495 << 10, 520 << 10);
}

static void a_small_parent_of_a_large_child_shows_its_own_size(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_run(t, TRACED(SUBJECT, "fork", "thread", "grow=50"));
    CHECK_BETWEEN(t, figure_in(events(t), "ended 2", "peak="), 49 << 10, 60 << 10);
    CHECK_BETWEEN(t, figure_in(events(t), "ended 1", "peak="), 1, 10 << 10);
}

static void a_peak_that_may_be_inherited_is_never_a_childs(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_setenv(t, "TRACE_INHERIT", "subject");
    test_run(t, TRACED(SUBJECT, "grow=10", "fork", "exec", SUBJECT, "grow=50"));
    CHECK_BETWEEN(t, figure_in(events(t), "ended 2", "peak="), 49 << 10, 60 << 10);
    CHECK_BETWEEN(t, figure_in(events(t), "ended 1", "peak="), 9 << 10, 20 << 10);
}

static void a_killed_process_has_its_peak(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    Running running = start(t, TRACED(SUBJECT, "fork", "grow=30", "pid=child", "await=never"));
    os_test_signal(await_pid(t, "child"), "SIGKILL");
    CHECK_INT(t, test_finish(t, running).status, 128 + 9);
    CHECK_CONTAINS(t, events(t), "ended 2 exact code=0 signal=9");
    CHECK_BETWEEN(t, figure_in(events(t), "ended 2", "peak="), 29 << 10, 40 << 10);
}

static void own_times_add_up_to_the_commands(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_run(t, TRACED(SUBJECT, "spin=100", "fork", "thread", "spin=200"));
    int64_t parent_us = figure_in(events(t), "ended 1", "cpu=");
    int64_t child_us = figure_in(events(t), "ended 2", "cpu=");
    int64_t whole_us = figure_in(events(t), "finished", "cpu=");
    CHECK_BETWEEN(t, parent_us, 100000, whole_us - 200000);
    CHECK_BETWEEN(t, child_us, 200000, whole_us - 100000);
    CHECK_BETWEEN(t, parent_us + child_us, whole_us * 98 / 100, whole_us * 102 / 100);
    CHECK_BETWEEN(t, figure_in(events(t), "ended 1", "children="), child_us * 98 / 100,
                  child_us * 102 / 100);
}

static void an_orphan_is_reported_after_its_parent(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *script = "./subject orphan await=go spin=50 exit=7; exec ./subject await=done";
    Running running = start(t, TRACED("/bin/sh", "-c", script));
    await_text(t, "events", "ended 2 exact", 1);
    test_write_file(t, "go", "");
    await_text(t, "events", "ended 3 exact code=7", 1);
    test_write_file(t, "done", "");
    CHECK_INT(t, test_finish(t, running).status, 0);
    CHECK(t, figure_in(events(t), "ended 3", "cpu=") >= 50000);
}

static void a_process_that_is_let_go_has_only_its_end_reported(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    copy_subject(t, "free");
    test_setenv(t, "TRACE_LET_GO", "free");
    Result r = test_run(t, TRACED(SUBJECT, "fork", "exec", "./free", "status=TracerPid", "fork"));
    CHECK_TEXT(t, r.out, "TracerPid:\t0\n");
    CHECK_CONTAINS(t, without_ticks(t), "ended 2 untraced code=0 signal=0\nended 1 exact");
    CHECK_LACKS(t, events(t), "started 3");
}

static int64_t tracers_memory_kib(Test *t)
{
    int64_t tracer = figure_in(events(t), "", "tracer=");
    return figure_in(test_read_file(t, test_format(t, "/proc/%" PRId64 "/status", tracer)), "",
                     "VmData:");
}

static void the_tracers_memory_does_not_grow_with_ended_processes(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    // A sanitizer would keep what is freed.
    test_setenv(t, "ASAN_OPTIONS", "quarantine_size_mb=0:thread_local_quarantine_size_kb=0");
    Running running = start(t, TRACED(SUBJECT, "breed=100", "touch=few", "await=more", "breed=3000",
                                      "touch=many", "await=done"));
    test_await_file(t, "few");
    int64_t before_kib = tracers_memory_kib(t);
    test_write_file(t, "more", "");
    await_text(t, "events", "ended 3101 ", 1);
    CHECK_BETWEEN(t, tracers_memory_kib(t), 1, before_kib + 64);
    test_write_file(t, "done", "");
    CHECK_INT(t, test_finish(t, running).status, 0);
}

static void a_command_that_cannot_start_ends_the_trace(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    CHECK_INT(t, test_run(t, TRACED("./missing")).status, 127);
    CHECK_CONTAINS(t, events(t), "finished");
    CHECK_LACKS(t, events(t), "executed");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(each_process_is_reported_in_order),
        TEST_CASE(many_processes_at_once_are_each_reported_once),
        TEST_CASE(threads_are_no_processes_but_their_programs_are_seen),
        TEST_CASE(a_script_is_shown_as_it_was_asked_for),
        TEST_CASE(a_program_run_by_descriptor_has_its_real_path),
        TEST_CASE(a_small_child_of_a_large_parent_shows_its_own_size),
        TEST_CASE(a_small_parent_of_a_large_child_shows_its_own_size),
        TEST_CASE(a_peak_that_may_be_inherited_is_never_a_childs),
        TEST_CASE(a_killed_process_has_its_peak),
        TEST_CASE(own_times_add_up_to_the_commands),
        TEST_CASE(an_orphan_is_reported_after_its_parent),
        TEST_CASE(a_process_that_is_let_go_has_only_its_end_reported),
        TEST_CASE(the_tracers_memory_does_not_grow_with_ended_processes),
        TEST_CASE(a_command_that_cannot_start_ends_the_trace),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
