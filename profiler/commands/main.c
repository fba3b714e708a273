// procstat-build: choosing the command.
#include "profiler/commands/commands.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "record/state_folder.h"

typedef struct {
    const char *name;
    const char *purpose;
    int (*run)(Query *query);
} Command;

static const Command COMMANDS[] = {
    {"run", "run a build, and log the time and memory of every job", command_run},
    {"top", "watch the build that is going on", command_top},
    {"report", "show where a build's time and memory went", command_report},
    {"why", "tell why a build did its work, and what was wasted", command_why},
    {"check", "find stale outputs and races", command_check},
    {"runs", "list the builds that were recorded", command_runs},
    {"jobs", "find the largest -j that fits in memory", command_jobs},
    {"diff", "compare two builds, and fail if one got worse", command_diff},
};

static int print_help(OsStream stream)
{
    Output out = output_standard(stream);
    buffer_append_string(&out.text, "Usage: " PROGRAM_NAME " COMMAND [ARGUMENT...]\n"
                                    "       " PROGRAM_NAME " --version\n"
                                    "Profile a build, and answer questions about it.\n\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        buffer_format(&out.text, "  %-8s%s\n", COMMANDS[i].name, COMMANDS[i].purpose);
    }
    buffer_append_string(&out.text,
                         "\n`" PROGRAM_NAME " COMMAND --help` lists a command's options.\n");
    return output_close(&out);
}

static int print_version(void)
{
    Output out = output_standard(OS_STDOUT);
    buffer_append_string(&out.text, PROGRAM_NAME " " PROCSTAT_VERSION "\n");
    return output_close(&out);
}

static int run_command(const Command *command, char **arguments)
{
    Query query = {.command = command->name,
                   .arguments = arguments,
                   .arena = memory_arena(),
                   .load.run = RUN_LATEST,
                   .out = output_standard(OS_STDOUT),
                   .status = STATUS_ERROR};
    int status = command->run(&query);
    build_free(&query.build);
    arena_free(&query.arena);
    return status;
}

int main(int argc, char **argv)
{
    os_start(&argc, &argv);
    os_setenv(STATE_VARIABLE, NULL); // That of a `run` above us is for its wrappers.
    if (argc < 2) {
        print_help(OS_STDERR);
        return STATUS_ERROR;
    }
    Slice name = slice_of(argv[1]);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (slice_is(name, COMMANDS[i].name)) {
            return run_command(&COMMANDS[i], argv + 2);
        }
    }
    if (slice_is(name, "--help") || slice_is(name, "-h") || slice_is(name, "help")) {
        return print_help(OS_STDOUT);
    }
    if (slice_is(name, "--version")) {
        return print_version();
    }
    return message_error("unknown command %s; see `" PROGRAM_NAME " --help`", argv[1]);
}
