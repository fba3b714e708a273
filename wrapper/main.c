// procstat-cc: runs the real compiler, measures it, records it and demangles its diagnostics.
#include "toolchain/ancestors.h"
#include "toolchain/variables.h"
#include "wrapper/cache.h"
#include "wrapper/execute.h"
#include "wrapper/launcher.h"
#include "wrapper/message.h"
#include "wrapper/recording.h"

static const char HELP[] =
    "usage: procstat-cc [COMPILER] ARGUMENT...\n"
    "\n"
    "Runs a compiler, measures its time and memory, and demangles its diagnostics.\n"
    "The compiler is the first of these that applies:\n"
    "  the next program on PATH with the name of the link that procstat-cc is called through\n"
    "  the first argument, if it names a program\n"
    "  PROCSTAT_CC, else cc; for procstat-c++, PROCSTAT_CXX, else c++\n"
    "\n"
    "  PROCSTAT_LOG=FILE             append the full log to FILE\n"
    "  PROCSTAT_RUN=ID               fill the log's run column\n"
    "  CC_PRINT_PROC_STAT=1          print one readable line, as clang does\n"
    "  CC_PRINT_PROC_STAT_FILE=FILE  with that, append clang's five columns to FILE instead\n"
    "  -fproc-stat-report[=FILE]     the same two, as an argument\n"
    "  PROCSTAT_STEPS=1              also measure the tools that gcc or clang runs\n"
    "  PROCSTAT_HEADERS=1            log every header, whatever dependency file is asked for\n"
    "  PROCSTAT_DEMANGLE=MODE        1 (the default), 0, short, both or tidy\n"
    "  PROCSTAT_MEMORY=SIZE          keep all jobs together within SIZE, such as 8G, or auto\n"
    "  PROCSTAT_LEDGER=FOLDER        where jobs under a budget keep track of one another\n"
    "\n"
    "  --procstat-help, --procstat-version\n"
    "\n"
    "Every other argument is the compiler's. To profile a whole build: procstat-build run -- "
    "make\n";

static _Noreturn void exit_with(uint32_t status)
{
    os_exit_as((OsExit){.code = status});
}

static _Noreturn void print_and_exit(const char *text)
{
    exit_with(os_write(os_standard(OS_STDOUT), slice_of(text)) ? 1 : 0);
}

static void handle_own_options(Arena *arena, Words arguments)
{
    Slice first = slice_of(arguments.items[1]);
    if (slice_is(first, STEP_OPTION) && arguments.count > 2) {
        steps_run_one(arena, arguments.items + 2);
    } else if (slice_is(first, "--procstat-help")) {
        print_and_exit(HELP);
    } else if (slice_is(first, "--procstat-version")) {
        print_and_exit("procstat-cc " PROCSTAT_VERSION "\n");
    }
}

static void read_command_line(ToolCall *call)
{
    const char *const *tool = call->compiler.command.items + call->compiler.tool_index;
    call->folder = os_current_folder(call->arena);
    call->invocation =
        invocation_read(call->arena, call->compiler.family,
                        (CommandLine){tool, call->folder, os_environment(call->arena)});
    Invocation *invocation = &call->invocation;
    call->folder = invocation->folder;
    if (invocation->output && recording_is_standard_output(invocation->output)) {
        invocation->data_on_stdout = true;
    }
}

static void choose_compiler(ToolCall *call, const Chain *chain, Words arguments)
{
    call->settings = settings_take(call->arena, NULL, &arguments);
    int status = compiler_choose(chain, arguments, &call->compiler);
    if (status) {
        exit_with((uint32_t)status);
    }
}

// --procstat-exec [NAME=VALUE...] -- PATH ARGV0 [ARGUMENT...], by which `procstat-build run` puts
// us in front of a compiler that the build has chosen itself.
static void take_given_compiler(ToolCall *call, const Chain *chain, Words arguments)
{
    Words given = {0};
    words_reserve(call->arena, &given, 1);
    const char *const *next = arguments.items + 2;
    while (*next && strchr(*next, '=')) {
        words_append(call->arena, &given, *next++);
    }
    if (!*next || strcmp(*next, "--") != 0 || !next[1] || !next[2]) {
        MESSAGE("usage: procstat-cc --procstat-exec [NAME=VALUE...] -- PATH ARGV0 [ARGUMENT...]");
        exit_with(2);
    }
    Words command = {0};
    words_append_all(call->arena, &command, next + 2);
    call->ancestors = variable_in(given.items, ANCESTORS_VARIABLE);
    Program program;
    if (!search_in(call->arena, "", next[1], &program) || !chain_is_wrapper(chain, &program)) {
        call->settings = settings_take(call->arena, given.items, &command);
        call->compiler = compiler_take_as_given(chain, next[1], command);
        return;
    }
    // The build did call us, so it gets all that it would without `run`.
    for (size_t i = 0; i < given.count; i++) {
        Slice value = slice_of(given.items[i]);
        const char *name = arena_string(call->arena, slice_split(&value, '='));
        os_setenv(name, value.size ? value.data : NULL);
    }
    choose_compiler(call, chain, command);
}

int main(int argc, char **argv)
{
    os_start(&argc, &argv);
    // With musl, malloc would be a fifth of what the wrapper costs.
    int64_t space[2048];
    Arena arena = ARENA_IN(space, execute_out_of_memory);
    Words arguments = {0};
    words_append(&arena, &arguments, argc ? argv[0] : "procstat-cc");
    words_append_all(&arena, &arguments, argc ? (const char *const *)argv + 1 : NULL);
    handle_own_options(&arena, arguments);

    ToolCall call = {.arena = &arena};
    Chain chain = chain_inherit(&arena);
    bool is_given = slice_is(slice_of(arguments.items[1]), "--procstat-exec");
    if (is_given) {
        take_given_compiler(&call, &chain, arguments);
    } else {
        choose_compiler(&call, &chain, arguments);
    }
    launcher_forget_if_disabled(&call.compiler);
    execute_begin(&call);
    read_command_line(&call);
    if (settings_record_anything(&call.settings)) {
        call.launcher_above = launcher_above(&arena);
    }
    cache_guard(&call);
    // A launcher preprocesses to look in its cache, which is not a job of the build.
    if (call.launcher_above && call.invocation.preprocesses) {
        execute_unmeasured(&call);
    }
    // The wrapper above us measures and demangles all that we do, though not for `run`'s log.
    if (chain.tried.size && !is_given) {
        execute_unmeasured(&call);
    }
    execute_call(&call);
}
