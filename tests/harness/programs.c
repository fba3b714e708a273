// Finding, installing and running the programs of a case.
#include "tests/harness/state.h"

#include <stdlib.h>

static const char *with_suffix(Test *t, const char *path)
{
    return arena_join(&t->arena, path, OS_TRAITS.program_suffix, "");
}

const char *test_program(Test *t, const char *name)
{
    return with_suffix(t, os_path_join(&t->arena, t->programs, name));
}

// rustup puts these names on PATH even when it has no toolchain to run.
static bool is_empty_proxy(Test *t, const char *name, const char *path)
{
    return (strcmp(name, "rustc") == 0 || strcmp(name, "cargo") == 0) &&
           test_run(t, ARGS(path, "--version")).status != 0;
}

const char *test_require_tool(Test *t, const char *name)
{
    Words folders = words_split(&t->arena, slice_of(os_getenv("PATH")), OS_TRAITS.list_separator);
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = with_suffix(t, os_path_join(&t->arena, folders.items[i], name));
        if (os_may_execute(path) && !is_empty_proxy(t, name, path)) {
            return path;
        }
    }
    test_skip(t, test_format(t, "%s is not installed", name));
    return NULL;
}

const char *test_install_fake(Test *t, const char *path)
{
    path = with_suffix(t, test_path(t, path));
    test_make_folders(t, arena_string(&t->arena, os_path_folder(slice_of(path))));
    test_require(t, os_copy_file(test_program(t, "fake-compiler"), path), path);
    return path;
}

void test_prepend_path(Test *t, const char *folder)
{
    test_setenv(t, "PATH",
                test_format(t, "%s%c%s", test_path(t, folder), OS_TRAITS.list_separator,
                            os_getenv("PATH")));
}

static const char *new_scratch_path(Test *t)
{
    return os_path_join(&t->arena, t->scratch, test_format(t, "stream%d", t->files_made++));
}

static OsFile open_input(Test *t, Slice input)
{
    const char *path = new_scratch_path(t);
    test_write_bytes(t, path, input);
    OsFile file;
    test_require(t, os_open(path, OS_OPEN_READ, &file), path);
    return file;
}

static OsFile open_output(Test *t, const char *path)
{
    OsFile file;
    test_require(t, os_open(path, OS_OPEN_REPLACE, &file), path);
    return file;
}

Running test_start(Test *t, const char *const *arguments, OsFile in, OsFile out, OsFile err)
{
    Running running = {.out_path = new_scratch_path(t)};
    running.err_path = new_scratch_path(t);
    OsFile streams[] = {
        in == TEST_CAPTURE ? open_input(t, SLICE("")) : in,
        out == TEST_CAPTURE ? open_output(t, running.out_path) : out,
        err == TEST_CAPTURE ? open_output(t, running.err_path) : err,
    };
    if (!test_require(t, os_test_start(arguments, streams, &running.process), arguments[0])) {
        exit(EXIT_FAILURE);
    }
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        if (streams[i] != OS_NO_FILE && (i == 0 || streams[i] != streams[i - 1])) {
            os_close(streams[i]);
        }
    }
    return running;
}

Result test_finish(Test *t, Running running)
{
    OsExit ending = os_test_wait(running.process, NULL);
    Slice out = test_read_bytes(t, running.out_path);
    Slice err = test_read_bytes(t, running.err_path);
    const char *signal = os_signal_name(ending.signal);
    return (Result){
        .status = ending.signal ? -1 : (int64_t)ending.code,
        .signal = signal ? signal : "",
        .out = out.data,
        .err = err.data,
        .out_size = out.size,
        .err_size = err.size,
    };
}

Result test_run_with_input(Test *t, const char *const *arguments, Slice input)
{
    return test_finish(t,
                       test_start(t, arguments, open_input(t, input), TEST_CAPTURE, TEST_CAPTURE));
}

Result test_run(Test *t, const char *const *arguments)
{
    return test_run_with_input(t, arguments, SLICE(""));
}

static Result run_limited(Test *t, int memory_kib, const char *const *arguments)
{
    const char *script = test_format(t, "ulimit -v %d && exec \"$@\"", memory_kib);
    Words command = {0};
    words_append_all(&t->arena, &command, ARGS("/bin/sh", "-c", script, "sh"));
    words_append_all(&t->arena, &command, arguments);
    return test_run(t, command.items);
}

bool test_run_within(Test *t, int memory_mib, const char *const *arguments, Result *result)
{
    const char *const *trial = ARGS(test_program(t, "procstat-build"), "--version");
    if (OS_TRAITS.windows_conventions || run_limited(t, memory_mib << 10, trial).status != 0 ||
        run_limited(t, 256, trial).status == 0) {
        test_skip(t, "memory cannot be limited here");
        return false;
    }
    *result = run_limited(t, memory_mib << 10, arguments);
    return true;
}
