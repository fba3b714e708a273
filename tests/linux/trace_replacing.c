// Executing another program in place of the one that a process has loaded.
#include "tests/linux/tracing.h"

#include <elf.h>
#include <sys/stat.h>

static bool set_up(Test *t)
{
    if (!tracing_set_up(t)) {
        return false;
    }
    test_setenv(t, "TRACE_REPLACE", "cc");
    return true;
}

static void write_program(Test *t, Slice contents)
{
    test_write_bytes(t, "cc", contents);
    chmod("cc", 0755);
}

static void the_first_argument_and_a_cleared_environment_are_kept(Test *t)
{
    if (!set_up(t)) {
        return;
    }
    copy_subject(t, "cc");
    Result r = test_run(t, TRACED(SUBJECT, "fork", "exec_as", "./cc", "other name", "", "-c"));
    CHECK_TEXT(t, r.out, "[show][./cc][other name][][-c]\nA=1\n");
    CHECK_INT(t, r.status, 0);
    CHECK_INT(t, test_count(events(t), "executed 2"), 1);
    CHECK_CONTAINS(t, events(t), "ended 2 untraced");
}

static void a_script_is_replaced_without_its_interpreter(Test *t)
{
    if (!set_up(t)) {
        return;
    }
    write_program(t, SLICE("#!/bin/sh -e\necho script\n"));
    Result r = test_run(t, TRACED(SUBJECT, "exec_as", "./cc", "cc", "-c", "a.c"));
    CHECK_TEXT(t, r.out, "[show][./cc][./cc][-c][a.c]\nA=1\n");
}

static void a_program_that_a_thread_executes_is_replaced(Test *t)
{
    if (!set_up(t)) {
        return;
    }
    copy_subject(t, "cc");
    Result r = test_run(t, TRACED(SUBJECT, "thread", "exec_as", "./cc", "cc", "-c"));
    CHECK_TEXT(t, r.out, "[show][./cc][cc][-c]\nA=1\n");
}

// `tool` runs the rest of its arguments in other surroundings.
static void check_replaced_within(Test *t, const char *tool, const char *option)
{
    const char *path = test_require_tool(t, tool);
    if (!path || !set_up(t)) {
        return;
    }
    if (test_run(t, ARGS(path, option, SUBJECT)).status != 0) {
        test_skip(t, test_format(t, "%s does not work here", tool));
        return;
    }
    copy_subject(t, "cc");
    Result r = test_run(t, TRACED(path, option, SUBJECT, "fork", "exec_as", "./cc", "cc", "-c"));
    CHECK_TEXT(t, r.out, "[show][./cc][cc][-c]\nA=1\n");
    CHECK_INT(t, r.status, 0);
}

static void a_program_in_another_pid_namespace_is_replaced(Test *t)
{
    check_replaced_within(t, "unshare", "-rpf");
}

static void a_program_under_fakeroot_is_replaced(Test *t)
{
    check_replaced_within(t, "fakeroot", "--");
}

static void after_a_failed_replacement_the_original_runs(Test *t)
{
    if (!set_up(t)) {
        return;
    }
    copy_subject(t, "cc");
    test_setenv(t, "TRACE_WITH", "./missing");
    Result r = test_run(t, TRACED(SUBJECT, "exec_as", "./cc", "cc", "fork", "show", "x"));
    CHECK_TEXT(t, r.out, "[fork][show][x]\nA=1\n");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, events(t), "not replaced 1: No such file or directory\n");
    CHECK_CONTAINS(t, events(t), "started 2 by 1\n");
    CHECK_CONTAINS(t, events(t), "ended 1 exact");
}

// `cc show` and so many words of 7 letters, each of which takes 16 bytes with its pointer.
static Result run_with_words(Test *t, size_t count, const char *last)
{
    Words command = {0};
    words_append_all(test_arena(t), &command, TRACED(SUBJECT, "exec_as", "./cc", "cc", "show"));
    for (size_t i = 0; i < count; i++) {
        words_append(test_arena(t), &command, "abcdefg");
    }
    words_append(test_arena(t), &command, last);
    return test_run(t, command.items);
}

static void a_command_line_of_megabytes_is_passed_on(Test *t)
{
    enum {
        COUNT = 120000, // Just under the usual limit of 2 MiB.
    };
    if (!set_up(t)) {
        return;
    }
    copy_subject(t, "cc");
    const char *expected =
        test_repeat(t, "[show][./cc][cc][show]", "[abcdefg]", COUNT, "[last]\nA=1\n");
    CHECK(t, strcmp(run_with_words(t, COUNT, "last").out, expected) == 0);
}

// With 1 MiB of stack, Linux allows 256 KiB of arguments. The replacement's path adds 6 KiB.
static void a_command_line_that_only_just_fits_runs_unreplaced(Test *t)
{
    if (!set_up(t)) {
        return;
    }
    copy_subject(t, "cc");
    test_setenv(t, "TRACE_WITH", test_repeat(t, "", "./", 1500, "subject"));
    const char *script = "ulimit -s 1024; word=$0; while [ $# -lt 250 ]; do "
                         "set -- \"$@\" $word; done; exec ./cc say=original exit=8 \"$@\"";
    const char *word = test_repeat(t, "", "x", 1023, "");
    Result r = test_run(t, TRACED(SUBJECT, "exec_as", "/bin/sh", "sh", "-c", script, word));
    CHECK_TEXT(t, r.out, "original\n");
    CHECK_INT(t, r.status, 8);
    CHECK_CONTAINS(t, events(t), "not replaced 1: Argument list too long\n");
}

// A program whose first system call is exit(7).
static void check_32_bit_program(Test *t, uint16_t machine, uint32_t entry_mode, Slice code)
{
    enum {
        ADDRESS = 0x100000,
    };
    struct {
        Elf32_Ehdr header;
        Elf32_Phdr segment;
        char code[12];
    } file = {
        .header = {.e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
                   .e_type = ET_EXEC,
                   .e_machine = machine,
                   .e_version = EV_CURRENT,
                   .e_entry = ADDRESS + sizeof file.header + sizeof file.segment + entry_mode,
                   .e_phoff = sizeof file.header,
                   .e_flags = machine == EM_ARM ? EF_ARM_EABI_VER5 : 0,
                   .e_ehsize = sizeof file.header,
                   .e_phentsize = sizeof file.segment,
                   .e_phnum = 1},
        .segment = {PT_LOAD, 0, ADDRESS, ADDRESS, sizeof file, sizeof file, PF_R | PF_X, 0x1000},
    };
    memcpy(file.code, code.data, code.size);
    if (!set_up(t)) {
        return;
    }
    write_program(t, (Slice){(const char *)&file, sizeof file});
    Result plain = test_run(t, ARGS(SUBJECT, "exec", "./cc"));
    if (plain.status != 7) {
        test_skip(t, "this machine does not run such programs");
        return;
    }
    const char *const *command = TRACED(SUBJECT, "exec_as", "./cc", "cc", "-c", "a.c");
    Result r = test_run(t, command);
    if (!test_count(events(t), "executed 1 ./cc [cc -c a.c]") && test_count(events(t), "qemu")) {
        test_skip(t, "this machine only emulates such programs");
        return;
    }
    CHECK_TEXT(t, r.out, "[show][./cc][cc][-c][a.c]\nA=1\n");

    test_setenv(t, "TRACE_WITH", "./missing");
    CHECK_INT(t, test_run(t, command).status, 7);
    CHECK_CONTAINS(t, events(t), "not replaced 1: No such file or directory\n");
}

static void a_32_bit_x86_program_is_replaced(Test *t)
{
    // mov $1, %eax; mov $7, %ebx; int $0x80
    check_32_bit_program(t, EM_386, 0, SLICE("\xb8\x01\0\0\0\xbb\x07\0\0\0\xcd\x80"));
}

static void a_32_bit_arm_program_is_replaced(Test *t)
{
    // mov r0, #7; mov r7, #1; svc #0
    check_32_bit_program(t, EM_ARM, 0, SLICE("\x07\0\xa0\xe3\x01\x70\xa0\xe3\0\0\0\xef"));
}

static void a_32_bit_thumb_program_is_replaced(Test *t)
{
    // The same. An odd address is how a program starts in Thumb state.
    check_32_bit_program(t, EM_ARM, 1, SLICE("\x07\x20\x01\x27\0\xdf"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_first_argument_and_a_cleared_environment_are_kept),
        TEST_CASE(a_script_is_replaced_without_its_interpreter),
        TEST_CASE(a_program_that_a_thread_executes_is_replaced),
        TEST_CASE(a_program_in_another_pid_namespace_is_replaced),
        TEST_CASE(a_program_under_fakeroot_is_replaced),
        TEST_CASE(after_a_failed_replacement_the_original_runs),
        TEST_CASE(a_command_line_of_megabytes_is_passed_on),
        TEST_CASE(a_command_line_that_only_just_fits_runs_unreplaced),
        TEST_CASE(a_32_bit_x86_program_is_replaced),
        TEST_CASE(a_32_bit_arm_program_is_replaced),
        TEST_CASE(a_32_bit_thumb_program_is_replaced),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
