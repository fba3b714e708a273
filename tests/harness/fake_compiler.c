// A compiler that does what the variable FAKE_SCRIPT says, so that its arguments can be a real
// compiler's.
//
// A script is steps with semicolons between them. A step is a name from STEPS, perhaps with
// `=value`. Parentheses keep a value's semicolons:
// `spawn=(spin=300;hold=100);wait;err=done\n;exit=1`.
#include "base/array.h"
#include "base/format.h"
#include "base/words.h"
#include "platform/processes.h"
#include "platform/testing.h"

#include <stdlib.h>

enum {
    STATUS_BAD_SCRIPT = 99,
    // No step waits for ever, so a failed test leaves no process behind.
    PATIENCE_US = 60000000,
    MAX_CHILDREN = 64,
    GROWTH_STEP_US = 10000,
};

typedef struct {
    Arena arena;
    const char *const *arguments;
    OsFile streams[3];
    OsFile tally;
    OsProcess children[MAX_CHILDREN];
    size_t child_count;
} Fake;

static void say(OsStream stream, const char *text)
{
    os_write(os_standard(stream), slice_of(text));
}

static void require(bool holds, const char *what)
{
    if (!holds) {
        say(OS_STDERR, "fake-compiler: failed: ");
        say(OS_STDERR, what);
        say(OS_STDERR, "\n");
        os_exit_as((OsExit){.code = STATUS_BAD_SCRIPT});
    }
}

static int64_t number(const char *value)
{
    int64_t result = 0;
    require(slice_to_integer(slice_of(value), &result), value);
    return result;
}

static void print_line(Fake *fake, const char *text)
{
    say(OS_STDOUT, arena_join(&fake->arena, text, "\n", ""));
}

static void step_out(Fake *fake, const char *text)
{
    os_write(fake->streams[OS_STDOUT], slice_of(text));
}

// A write that fails ends the fake, as it would a compiler.
static void step_err(Fake *fake, const char *text)
{
    if (os_write(fake->streams[OS_STDERR], slice_of(text))) {
        os_exit_as((OsExit){.code = STATUS_BAD_SCRIPT});
    }
}

// That many numbered lines on standard error, each with a mangled name.
static void step_flood(Fake *fake, const char *count)
{
    Buffer lines = {0};
    for (int i = 0; i < number(count); i++) {
        buffer_format(&lines, "line %d mentions _Z4stepi and goes on for a while\n", i);
        // Under Wine, each write to a pipe is slow.
        if (lines.size > 4000 || i + 1 == number(count)) {
            step_err(fake, buffer_string(&lines));
            buffer_clear(&lines);
        }
    }
    buffer_free(&lines);
}

// Copies a descriptor, or with no value standard input, to standard output.
static void step_cat(Fake *fake, const char *descriptor)
{
    OsFile file = *descriptor ? (OsFile)number(descriptor) : fake->streams[OS_STDIN];
    char bytes[4096];
    size_t size;
    while (!os_read(file, bytes, sizeof bytes, &size) && size) {
        os_write(fake->streams[OS_STDOUT], (Slice){bytes, size});
    }
}

// Prints the arguments, one to a line, from the given index on (by default 1).
static void step_args(Fake *fake, const char *first)
{
    for (int64_t i = *first ? number(first) : 1; fake->arguments[i]; i++) {
        print_line(fake, fake->arguments[i]);
    }
}

static void step_program(Fake *fake, const char *value)
{
    (void)value;
    print_line(fake, os_own_program(&fake->arena));
}

static void step_env(Fake *fake, const char *name)
{
    const char *value = os_getenv(name);
    print_line(fake, arena_join(&fake->arena, name, value ? "=" : " is unset", value));
}

// NAME=value sets, and NAME alone unsets.
static void step_setenv(Fake *fake, const char *setting)
{
    Slice value = slice_of(setting);
    const char *name = arena_string(&fake->arena, slice_split(&value, '='));
    require(!os_setenv(name, value.size ? value.data : NULL), setting);
}

// Says on standard output what a standard stream, by its number, is.
static void step_describe(Fake *fake, const char *stream)
{
    OsFile file = os_standard((OsStream)number(stream));
    OsFileInfo info;
    print_line(fake, os_is_terminal(file)
                         ? arena_format(&fake->arena, "terminal %d", os_terminal_size(file).columns)
                     : os_file_info(file, &info)    ? "closed"
                     : info.kind == OS_FILE_REGULAR ? "file"
                                                    : "pipe");
}

static void step_exit(Fake *fake, const char *code)
{
    (void)fake;
    os_exit_as((OsExit){.code = (uint32_t)number(code)});
}

// Spends that many milliseconds of processor time, nearly all of it user time.
static void step_spin(Fake *fake, const char *milliseconds)
{
    (void)fake;
    int64_t end_us = os_test_cpu_us() + number(milliseconds) * 1000;
    while (os_test_cpu_us() < end_us) {
        for (volatile int i = 0; i < 2000000; i++) {
        }
    }
}

// Prints the microseconds of processor time and the peak KiB that the system has counted so far.
static void step_usage(Fake *fake, const char *value)
{
    (void)value;
    long long peak_kib = os_process_peak_kib(os_process_id());
    print_line(fake,
               arena_format(&fake->arena, "%lld %lld", (long long)os_test_cpu_us(), peak_kib));
}

static void step_sleep(Fake *fake, const char *milliseconds)
{
    (void)fake;
    os_sleep_us(number(milliseconds) * 1000);
}

// Touches that many MiB, and keeps them.
static void step_hold(Fake *fake, const char *mebibytes)
{
    size_t size = (size_t)number(mebibytes) << 20;
    volatile char *memory = arena_allocate(&fake->arena, size);
    for (size_t i = 0; i < size; i += 1024) {
        memory[i] = 1;
    }
}

// From now on, `grow` appends a byte to this file for each GROWTH_STEP_US of its work.
static void step_tally(Fake *fake, const char *path)
{
    require(!os_open(path, OS_OPEN_APPEND, &fake->tally), path);
}

// MIB/MILLISECONDS: touches that many more MiB, evenly over that time.
static void step_grow(Fake *fake, const char *value)
{
    Slice rest = slice_of(value);
    int64_t mebibytes = number(arena_string(&fake->arena, slice_split(&rest, '/')));
    int64_t steps = number(arena_string(&fake->arena, rest)) * 1000 / GROWTH_STEP_US;
    int64_t started_us = os_monotonic_us();
    for (int64_t step = 1, held = 0; step <= steps; step++) {
        for (; held < mebibytes * step / steps; held++) {
            step_hold(fake, "1");
        }
        os_sleep_us(figure_max(started_us + step * GROWTH_STEP_US - os_monotonic_us(), 0));
        os_write(fake->tally, SLICE("."));
    }
}

// Creates a file that holds our process id. It appears whole.
static void step_touch(Fake *fake, const char *path)
{
    const char *id = arena_format(&fake->arena, "%llu", (unsigned long long)os_process_id());
    const char *draft = arena_join(&fake->arena, path, ".", id);
    OsFile file;
    require(!os_open(draft, OS_OPEN_REPLACE, &file) && !os_write(file, slice_of(id)) &&
                !os_close(file) && !os_rename(draft, path),
            path);
}

// The same, in the temporary folder.
static void step_temporary(Fake *fake, const char *name)
{
    step_touch(fake, os_path_join(&fake->arena, os_temporary_folder(&fake->arena), name));
}

static void step_await(Fake *fake, const char *path)
{
    (void)fake;
    int64_t started_us = os_monotonic_us();
    for (OsFileInfo info; os_path_info(path, &info);) {
        int64_t waited_us = os_monotonic_us() - started_us;
        require(waited_us < PATIENCE_US, path);
        // Ever less often, or a crowd of us would starve whoever is to make the file.
        os_sleep_us(2000 + waited_us / 20);
    }
}

// The same, with some work between its looks.
static void step_poll(Fake *fake, const char *path)
{
    int64_t started_us = os_monotonic_us();
    for (OsFileInfo info; os_path_info(path, &info);) {
        require(os_monotonic_us() - started_us < PATIENCE_US, path);
        step_spin(fake, "5");
        os_sleep_us(100000);
    }
}

// Holds a log's lock until the fake ends.
static void step_lock(Fake *fake, const char *path)
{
    (void)fake;
    OsFile file;
    require(!os_open(path, OS_OPEN_APPEND, &file) && os_try_lock(file, true) == OS_LOCK_TAKEN,
            path);
}

static void start(Fake *fake, const char *const *arguments)
{
    require(fake->child_count < MAX_CHILDREN &&
                !os_test_start(arguments, fake->streams, &fake->children[fake->child_count++]),
            arguments[0]);
}

// Starts another fake with the given script and our arguments, and does not wait.
static void step_spawn(Fake *fake, const char *script)
{
    Words arguments = {0};
    words_append(&fake->arena, &arguments, os_own_program(&fake->arena));
    words_append_all(&fake->arena, &arguments, fake->arguments + 1);
    os_setenv("FAKE_SCRIPT", script);
    start(fake, arguments.items);
}

static void step_wait(Fake *fake, const char *value)
{
    (void)value;
    while (fake->child_count) {
        os_test_wait(fake->children[--fake->child_count], NULL);
    }
}

// Becomes the command in our arguments, with the given script for any fake that it runs.
static void step_exec(Fake *fake, const char *script)
{
    os_setenv("FAKE_SCRIPT", script);
    require(!os_exec(&(OsCommand){.arguments = fake->arguments + 1}), fake->arguments[1]);
}

// Runs a command as make would: a first word with no folder is looked for on PATH. Words have
// spaces between them; a failure ends the fake with the command's status.
static void step_run(Fake *fake, const char *command)
{
    Arena *arena = &fake->arena;
    Words words = words_split(arena, slice_of(command), ' ');
    Words folders = words_split(arena, slice_of(os_getenv("PATH")), OS_TRAITS.list_separator);
    const char *name = arena_join(arena, words.items[0], OS_TRAITS.program_suffix, "");
    for (size_t i = strchr(name, '/') ? 0 : folders.count; i-- > 0;) {
        const char *path = os_path_join(arena, folders.items[i], name);
        words.items[0] = os_may_execute(path) ? path : words.items[0];
    }
    start(fake, words.items);
    OsExit ending = os_test_wait(fake->children[--fake->child_count], NULL);
    if (ending.code || ending.signal) {
        os_exit_as(ending);
    }
}

static void step_raise(Fake *fake, const char *signal)
{
    (void)fake;
    require(os_test_signal(os_process_id(), signal), signal);
}

static void step_ignore(Fake *fake, const char *signal)
{
    (void)fake;
    require(os_test_ignore_signal(signal), signal);
}

static void step_block(Fake *fake, const char *signal)
{
    (void)fake;
    require(os_test_block_signal(signal), signal);
}

static void step_disposition(Fake *fake, const char *signal)
{
    print_line(fake, arena_join(&fake->arena, signal, " ", os_test_signal_state(signal)));
}

static void step_detach(Fake *fake, const char *value)
{
    (void)fake;
    (void)value;
    os_test_new_session();
}

static void step_limit_file_size(Fake *fake, const char *size)
{
    (void)fake;
    require(os_test_limit_file_size(number(size)), size);
}

// Passes standard input on as the given descriptor too.
static void step_share(Fake *fake, const char *descriptor)
{
    require(os_test_share_as(fake->streams[OS_STDIN], (int)number(descriptor)), descriptor);
}

static void run_script(Fake *fake, Slice script);

// FILE:SCRIPT follows the script only if the file is missing, and creates the file first.
static void step_once(Fake *fake, const char *value)
{
    Slice script = slice_of(value);
    const char *path = arena_string(&fake->arena, slice_split(&script, ':'));
    OsFileInfo info;
    if (os_path_info(path, &info)) {
        step_touch(fake, path);
        run_script(fake, script);
    }
}

static const struct {
    const char *name;
    void (*run)(Fake *fake, const char *value);
} STEPS[] = {
    {"args", step_args},
    {"await", step_await},
    {"block", step_block},
    {"cat", step_cat},
    {"describe", step_describe},
    {"detach", step_detach},
    {"disposition", step_disposition},
    {"env", step_env},
    {"err", step_err},
    {"exec", step_exec},
    {"exit", step_exit},
    {"flood", step_flood},
    {"grow", step_grow},
    {"hold", step_hold},
    {"ignore", step_ignore},
    {"limit_file_size", step_limit_file_size},
    {"lock", step_lock},
    {"once", step_once},
    {"out", step_out},
    {"poll", step_poll},
    {"program", step_program},
    {"raise", step_raise},
    {"run", step_run},
    {"setenv", step_setenv},
    {"share", step_share},
    {"sleep", step_sleep},
    {"spawn", step_spawn},
    {"spin", step_spin},
    {"tally", step_tally},
    {"temporary", step_temporary},
    {"touch", step_touch},
    {"usage", step_usage},
    {"wait", step_wait},
};

static Slice take_step(Slice *script)
{
    size_t size = 0;
    for (int depth = 0; size < script->size && (depth || script->data[size] != ';'); size++) {
        depth += (script->data[size] == '(') - (script->data[size] == ')');
    }
    Slice step = slice_take(*script, size);
    *script = slice_skip(*script, size + 1);
    return step;
}

static void run_step(Fake *fake, Slice step)
{
    Slice name = slice_split(&step, '=');
    if (slice_ends_with(step, ")") && slice_accept(&step, "(")) {
        step.size--;
    }
    size_t i = 0;
    while (i < COUNT_OF(STEPS) && !slice_is(name, STEPS[i].name)) {
        i++;
    }
    require(i < COUNT_OF(STEPS), arena_string(&fake->arena, name));
    STEPS[i].run(fake, arena_string(&fake->arena, step));
}

static void run_script(Fake *fake, Slice script)
{
    while (script.size) {
        run_step(fake, take_step(&script));
    }
}

int main(int argc, char **argv)
{
    os_start(&argc, &argv);
    Fake fake = {
        .arena.exhausted = abort,
        .tally = OS_NO_FILE,
        .arguments = (const char *const *)argv,
        .streams = {os_standard(OS_STDIN), os_standard(OS_STDOUT), os_standard(OS_STDERR)},
    };
    Slice script = slice_of(arena_string(&fake.arena, slice_of(os_getenv("FAKE_SCRIPT"))));
    // So that a fake which this one starts does not follow the same script for ever.
    os_setenv("FAKE_SCRIPT", NULL);
    run_script(&fake, script);
    // A sanitizer's search for leaks would run in a second process that shows all our memory.
    os_exit_as((OsExit){0});
}
