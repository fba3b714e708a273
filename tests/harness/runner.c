// Running cases, each in fresh surroundings.
#include "tests/harness/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STATUS_ALL_SKIPPED = 77, // tests/Cases.cmake tells CTest.
};

// What would change the programs' behaviour if the person running the tests had set it.
static const char *const CLEARED[] = {
    "CC_PRINT_PROC_STAT",
    "CC_PRINT_PROC_STAT_FILE",
    "PROCSTAT_ANCESTORS",
    "PROCSTAT_CC",
    "PROCSTAT_CXX",
    "PROCSTAT_DEMANGLE",
    "PROCSTAT_LEDGER",
    "PROCSTAT_LOG",
    "PROCSTAT_MEMORY",
    "PROCSTAT_RUN",
    "PROCSTAT_STATE",
    "PROCSTAT_STEPS",
    "PROCSTAT_TRIED",
    "CCACHE_DISABLE",
    "CCACHE_PATH",
    "CCACHE_PREFIX",
    "RUSTC_WRAPPER",
    "NO_COLOR",
    "COLUMNS",
    "MAKEFLAGS",
    "CC",
    "CXX",
};

static void out_of_memory(void)
{
    fputs("out of memory\n", stderr);
    abort();
}

Arena *test_arena(Test *t)
{
    return &t->arena;
}

const char *test_format(Test *t, const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_format_list(&text, format, values);
    va_end(values);
    const char *copy = arena_string(&t->arena, buffer_slice(&text));
    buffer_free(&text);
    return copy;
}

uint32_t test_random(Test *t, uint32_t limit)
{
    // Knuth's MMIX generator, whose high bits are good.
    t->random = t->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((t->random >> 32) * limit >> 32);
}

void test_skip(Test *t, const char *reason)
{
    t->skip_reason = reason;
}

void test_setenv(Test *t, const char *name, const char *value)
{
    if (!words_contain(t->old_names, name)) {
        const char *old = os_getenv(name);
        words_append(&t->arena, &t->old_names, name);
        words_append(&t->arena, &t->old_values,
                     old ? arena_string(&t->arena, slice_of(old)) : NULL);
    }
    test_require(t, os_setenv(name, value), name);
}

static void set_up(Test *t)
{
    Arena *arena = &t->arena;
    const char *tests = arena_string(arena, os_path_folder(slice_of(os_own_program(arena))));
    t->programs = os_real_path(arena, os_path_join(arena, tests, "../bin"));

    const char *name = test_format(t, "procstat-test-%" PRIu64 "-%" PRId64, os_process_id(),
                                   os_utc_us() % 1000000);
    t->scratch = os_path_join(arena, os_real_path(arena, os_temporary_folder(arena)), name);
    t->folder = os_path_join(arena, t->scratch, "work");
    test_make_folders(t, t->folder);
    test_require(t, os_change_folder(t->folder), t->folder);

    for (size_t i = 0; i < COUNT_OF(CLEARED); i++) {
        test_setenv(t, CLEARED[i], NULL);
    }
    test_setenv(t, "XDG_DATA_HOME", os_path_join(arena, t->scratch, "data"));
    test_setenv(t, "LOCALAPPDATA", os_path_join(arena, t->scratch, "data"));
    test_setenv(t, "XDG_STATE_HOME", os_path_join(arena, t->scratch, "state"));
    test_setenv(t, "TERM", "xterm");
}

static void tear_down(Test *t)
{
    for (size_t i = 0; i < t->old_names.count; i++) {
        os_setenv(t->old_names.items[i], t->old_values.items[i]);
    }
    os_change_folder(t->programs);
    if (t->failures) {
        printf("FAIL %s (its files are in %s)\n", t->name, t->folder);
    } else {
        test_remove_tree(&t->arena, t->scratch);
        if (t->skip_reason) {
            printf("skip %s: %s\n", t->name, t->skip_reason);
        } else {
            printf("ok   %s\n", t->name);
        }
    }
    fflush(stdout);
    arena_free(&t->arena);
}

static bool is_chosen(const char *name, int argc, char **argv)
{
    if (argc > 2 && strcmp(argv[1], "--only") == 0) {
        return strcmp(name, argv[2]) == 0;
    }
    return argc < 2 || strstr(name, argv[1]);
}

int test_main(int argc, char **argv, const TestCase *cases, size_t count)
{
    os_start(&argc, &argv);
    os_survive_failed_writes();
    int passed = 0;
    int failed = 0;
    int skipped = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_chosen(cases[i].name, argc, argv)) {
            continue;
        }
        Test t = {.arena.exhausted = out_of_memory, .name = cases[i].name, .random = 1};
        set_up(&t);
        cases[i].run(&t);
        ++*(t.failures ? &failed : t.skip_reason ? &skipped : &passed);
        tear_down(&t);
    }
    printf("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
    return failed || !(passed + skipped) ? EXIT_FAILURE
           : passed                      ? EXIT_SUCCESS
                                         : STATUS_ALL_SKIPPED;
}
