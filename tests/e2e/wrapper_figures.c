// Figures for children that spend a known time and memory.
#include "tests/harness/wrapper.h"

static const int64_t MIB = 1024; // In KiB.

static void link_with(Test *t, const char *script)
{
    wrapper_set_up(t, script);
    CHECK_INT(t, test_run(t, WRAPPER(t, "a.o", "-o", "program")).status, 0);
}

typedef struct {
    int64_t cpu_us;
    int64_t peak_kib;
} Counted;

// Adds up the time of the lines that the fakes' step `usage` printed, and takes the largest peak.
static Counted counted_by_fakes(Test *t, Result result)
{
    CHECK_INT(t, result.status, 0);
    Counted all = {0};
    for (Slice lines = slice_of(result.out); lines.size;) {
        Slice line = slice_split(&lines, '\n');
        Counted one = {0};
        CHECK(t, slice_to_integer(slice_split(&line, ' '), &one.cpu_us) &&
                     slice_to_integer(line, &one.peak_kib));
        all = (Counted){all.cpu_us + one.cpu_us, figure_max(all.peak_kib, one.peak_kib)};
    }
    return all;
}

// The fake asks the system for its own figures just before it ends, so no load can part them from
// ours. Windows counts time in ticks of 16 ms, and its peak is not the resident one.
static void check_close(Test *t, int64_t ours, int64_t theirs)
{
    int64_t slack = theirs / (OS_TRAITS.windows_conventions ? 10 : 100);
    CHECK_BETWEEN(t, ours, theirs - slack, theirs + slack);
}

// Under Wine the figures are sampled, so the fake stays until they have been.
static const char *then_report(Test *t, const char *script)
{
    return test_format(t, "%s;usage;sleep=%d", script, OS_TRAITS.windows_conventions ? 1000 : 0);
}

static void check_time(Test *t, const char *script)
{
    int64_t counted_us = counted_by_fakes(t, wrapper_compile(t, script)).cpu_us;
    int64_t user_us = log_figure(t, 0, COLUMN_USER_US);
    CHECK(t, counted_us >= 700000);
    check_close(t, user_us + log_figure(t, 0, COLUMN_SYSTEM_US), counted_us);
    CHECK(t, user_us > counted_us / 2);
}

static void check_peak(Test *t, const char *script)
{
    int64_t counted_kib = counted_by_fakes(t, wrapper_compile(t, script)).peak_kib;
    CHECK(t, counted_kib >= 200 * MIB);
    check_close(t, log_figure(t, 0, COLUMN_PEAK_KIB), counted_kib);
}

static void a_childs_time_is_within_one_percent(Test *t)
{
    check_time(t, then_report(t, "spin=700"));
}

static void a_grandchilds_time_is_within_one_percent(Test *t)
{
    check_time(t, test_format(t, "spawn=(%s);wait;usage", then_report(t, "spin=700")));
}

static void a_childs_peak_is_within_one_percent(Test *t)
{
    check_peak(t, then_report(t, "hold=200"));
}

static void a_grandchilds_peak_is_within_one_percent(Test *t)
{
    check_peak(t, test_format(t, "spawn=(%s);wait", then_report(t, "hold=200")));
}

static void total_is_wall_time(Test *t)
{
    wrapper_set_up(t, "sleep=400");
    int64_t before_us = os_monotonic_us();
    test_run(t, WRAPPED_COMPILE(t));
    CHECK_BETWEEN(t, log_figure(t, 0, COLUMN_WALL_US), 400000, os_monotonic_us() - before_us);
    CHECK(t, log_figure(t, 0, COLUMN_USER_US) < 200000);
}

// The loop makes 160,000 stores, which no processor does in a microsecond.
static void the_machines_pace_is_measured_beside_a_job(Test *t)
{
    wrapper_compile(t, "sleep=300");
    CHECK_BETWEEN(t, log_figure(t, 0, COLUMN_PACE_NS), 1000, 100000000);
}

static void a_small_child_is_not_charged_for_us(Test *t)
{
    wrapper_compile(t, "sleep=1000"); // Under Wine, long enough to be sampled on a busy machine.
    CHECK_BETWEEN(t, log_figure(t, 0, COLUMN_PEAK_KIB), 1, 20 * MIB);
}

// As under gcc -pipe, or nvcc --threads.
static void the_children_of_a_compile_are_added_up(Test *t)
{
    wrapper_compile(t, "spawn=(hold=100;touch=1;await=go);spawn=(hold=100;touch=2;await=go);"
                       "spawn=(hold=100;touch=3;await=go);await=1;await=2;await=3;sleep=1500;"
                       "touch=go;wait");
    // The slack allows for the fake's own size, which a sanitizer adds to, and for the pages that
    // Linux has yet to count.
    int64_t each_kib = log_figure(t, 0, COLUMN_PEAK_KIB);
    CHECK_BETWEEN(t, each_kib, 99 * MIB, 120 * MIB);
    CHECK_BETWEEN(t, log_figure(t, 0, COLUMN_TREE_PEAK_KIB), 297 * MIB, 3 * each_kib + 20 * MIB);
}

static void a_linker_whose_parent_exits_first_is_counted(Test *t)
{
    if (!os_test_adopts_orphans()) {
        test_skip(t, "this system does not hand orphans to an ancestor");
        return;
    }
    link_with(t, "spawn=(hold=30;spin=300;touch=linked;sleep=5);await=linked");
    CHECK(t, log_figure(t, 0, COLUMN_USER_US) >= 240000);
    CHECK(t, log_figure(t, 0, COLUMN_PEAK_KIB) >= 30 * MIB);
}

static void a_driver_that_a_signal_ends_is_never_taken_for_the_whole_job(Test *t)
{
    if (!os_test_adopts_orphans()) {
        test_skip(t, "this system does not hand orphans to an ancestor");
        return;
    }
    wrapper_compile(t, "spawn=(spin=300;touch=spun;sleep=5);await=spun;raise=SIGINT");
    // Under load, the tool may take too long to end.
    CHECK(t, !*log_field(t, 0, COLUMN_USER_US) || log_figure(t, 0, COLUMN_USER_US) >= 240000);
    wrapper_compile(t, "spawn=(touch=started;await=go;touch=gone);await=started;raise=SIGINT");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_STATUS), "SIGINT");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_USER_US), "");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_PEAK_KIB), "");
    test_write_file(t, "go", "");
    test_await_file(t, "gone");
}

static void a_daemon_does_not_stall_a_link(Test *t)
{
    link_with(t, "spawn=(await=go;touch=gone)");
    CHECK(t, !test_exists("gone"));
    test_write_file(t, "go", "");
    test_await_file(t, "gone");
}

static int64_t peak_while_relaying(Test *t, const char *script)
{
    OsFile null;
    CHECK_INT(t, os_open(OS_TRAITS.null_device, OS_OPEN_REPLACE, &null), 0);
    wrapper_set_up(t, script);
    OsUsage usage;
    os_test_wait(test_start(t, WRAPPED_COMPILE(t), TEST_CAPTURE, TEST_CAPTURE, null).process,
                 &usage);
    return usage.peak_kib;
}

static void the_wrapper_does_not_grow_with_what_it_relays(Test *t)
{
    int64_t quiet_kib = peak_while_relaying(t, "flood=1");
    int64_t flooded_kib = peak_while_relaying(t, "flood=100000");
    if (OS_TRAITS.windows_conventions && (quiet_kib <= 0 || flooded_kib <= 0)) {
        test_skip(t, "Wine forgets the memory of a process that has ended");
        return;
    }
    CHECK_BETWEEN(t, flooded_kib, 1, quiet_kib + 2 * MIB);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_childs_time_is_within_one_percent),
        TEST_CASE(a_grandchilds_time_is_within_one_percent),
        TEST_CASE(a_childs_peak_is_within_one_percent),
        TEST_CASE(a_grandchilds_peak_is_within_one_percent),
        TEST_CASE(total_is_wall_time),
        TEST_CASE(the_machines_pace_is_measured_beside_a_job),
        TEST_CASE(a_small_child_is_not_charged_for_us),
        TEST_CASE(the_children_of_a_compile_are_added_up),
        TEST_CASE(a_linker_whose_parent_exits_first_is_counted),
        TEST_CASE(a_driver_that_a_signal_ends_is_never_taken_for_the_whole_job),
        TEST_CASE(a_daemon_does_not_stall_a_link),
        TEST_CASE(the_wrapper_does_not_grow_with_what_it_relays),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
