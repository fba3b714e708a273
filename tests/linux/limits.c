// The memory and processors that are available, read from mock files of /proc and /sys.
#include "platform/posix/system/linux/limits.h"
#include "tests/harness/test.h"

static const int64_t GIB = 1 << 20; // In KiB.

static void write_in(Test *t, const char *folder, const char *name, const char *text)
{
    test_make_folders(t, folder);
    test_write_file(t, test_format(t, "%s/%s", folder, name), text);
}

static void set_up_machine(Test *t, const char *groups)
{
    write_in(t, "proc", "meminfo", "MemTotal:       33554432 kB\nMemAvailable:    8388608 kB\n");
    write_in(t, "proc/self", "cgroup", groups);
}

static void the_tightest_of_nested_groups_binds(Test *t)
{
    set_up_machine(t, "0::/ci.slice/job.scope\n");
    const char *outer = "sys/fs/cgroup/ci.slice";
    const char *inner = "sys/fs/cgroup/ci.slice/job.scope";
    write_in(t, inner, "cpu.max", "max 100000\n");
    write_in(t, inner, "memory.max", "max\n");
    write_in(t, inner, "memory.high", "max\n");
    CHECK_INT(t, linux_processor_quota("."), OS_UNKNOWN);
    CHECK_INT(t, linux_available_memory_kib("."), 8 * GIB);

    write_in(t, outer, "cpu.max", "250000 100000\n");
    write_in(t, outer, "memory.max", "6442450944\n");
    write_in(t, outer, "memory.current", "3221225472\n");
    write_in(t, outer, "memory.stat", "anon 1\ninactive_file 536870912\nactive_file 536870912\n");
    CHECK_INT(t, linux_processor_quota("."), 3);
    CHECK_INT(t, linux_available_memory_kib("."), 4 * GIB);

    write_in(t, inner, "cpu.max", "50000 50000\n");
    write_in(t, inner, "memory.high", "2147483648\n");
    write_in(t, inner, "memory.current", "1073741824\n");
    CHECK_INT(t, linux_processor_quota("."), 1);
    CHECK_INT(t, linux_available_memory_kib("."), GIB);
}

static void a_container_may_see_only_the_end_of_its_groups_name(Test *t)
{
    set_up_machine(t, "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f/job\n3:memory:/docker/1f/job\n");
    write_in(t, "sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "-1\n");
    write_in(t, "sys/fs/cgroup/cpu/other", "cpu.cfs_quota_us", "100000\n");
    write_in(t, "sys/fs/cgroup/cpu/other", "cpu.cfs_period_us", "100000\n");
    write_in(t, "sys/fs/cgroup/cpu/job", "cpu.cfs_quota_us", "200000\n");
    write_in(t, "sys/fs/cgroup/cpu/job", "cpu.cfs_period_us", "100000\n");
    write_in(t, "sys/fs/cgroup/memory", "memory.limit_in_bytes", "3221225472\n");
    write_in(t, "sys/fs/cgroup/memory", "memory.usage_in_bytes", "1073741824\n");
    CHECK_INT(t, linux_processor_quota("."), 2);
    CHECK_INT(t, linux_available_memory_kib("."), 2 * GIB);
}

static void what_zfs_would_give_up_is_available(Test *t)
{
    set_up_machine(t, "0::/\n");
    write_in(t, "proc/spl/kstat/zfs", "arcstats",
             "9 1 0x01 147 39984 3851 13978\n"
             "name                            type data\n"
             "c                               4    17179869184\n"
             "c_min                           4    1073741824\n"
             "size                            4    11811160064\n"
             "data_size                       4    1024\n");
    CHECK_INT(t, linux_available_memory_kib("."), 18 * GIB);
    write_in(t, "sys/fs/cgroup", "memory.max", "4294967296\n");
    CHECK_INT(t, linux_available_memory_kib("."), 4 * GIB);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_tightest_of_nested_groups_binds),
        TEST_CASE(a_container_may_see_only_the_end_of_its_groups_name),
        TEST_CASE(what_zfs_would_give_up_is_available),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
