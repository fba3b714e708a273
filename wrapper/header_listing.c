// Runs the compiler again with -M, for each source of the job.
//
// That is done here and not after the build, so that it is spread over the build's own slots, finds
// temporary sources still in place, and needs no command to be saved on disk.
#include "wrapper/header_listing.h"

#include "base/array.h"
#include "toolchain/command_line/listing.h"
#include "toolchain/files/dependency_file.h"
#include "wrapper/temporary_file.h"

// With any of the first, the compiler would add to a file of the build's. The last keeps a ccache
// that is disguised as the compiler from counting the call.
static const struct {
    const char *name;
    const char *value;
} QUIET[] = {
    {"CC_PRINT_PROC_STAT", NULL},  {"CC_PRINT_HEADERS", NULL},    {"CC_PRINT_HEADERS_FORMAT", NULL},
    {"CC_PRINT_OPTIONS", NULL},    {"CC_LOG_DIAGNOSTICS", NULL},  {"CC_PRINT_INTERNAL_STAT", NULL},
    {"DEPENDENCIES_OUTPUT", NULL}, {"SUNPRO_DEPENDENCIES", NULL}, {"CCACHE_DISABLE", "1"},
};

static bool discard(void *context, OsStream stream, Slice bytes)
{
    (void)context;
    (void)stream;
    (void)bytes;
    return true;
}

// A header may be a pipe, whose writer has gone. The context is the CPU time at the last call.
static int64_t stop_if_waiting(void *context, OsChild *child)
{
    enum {
        PATIENCE_US = 2000000,
    };
    int64_t *last_cpu_us = context;
    int64_t cpu_us = *last_cpu_us == OS_UNKNOWN ? 0 : os_child_sample(child, true).cpu_us;
    if (cpu_us == *last_cpu_us) {
        os_child_stop(child);
    }
    *last_cpu_us = cpu_us;
    return PATIENCE_US;
}

static bool list_one(Arena *arena, const char *program, Words arguments, const char *source,
                     Words *headers)
{
    const char *file = temporary_file_create(arena, "procstat-headers-");
    if (!file) {
        return false;
    }
    words_append_all(arena, &arguments, (const char *[]){source, "-MF", file, NULL});
    int64_t last_cpu_us = OS_UNKNOWN;
    OsCommand command = {.arguments = arguments.items,
                         .program = program,
                         .capture = OS_CAPTURE_MERGED,
                         .receive = discard,
                         .tick = stop_if_waiting,
                         .tick_context = &last_cpu_us,
                         .supervised = true};
    OsExit ending;
    OsUsage usage;
    bool listed = !os_stop_was_requested() && !os_run(&command, &ending, &usage) && !ending.code &&
                  !ending.signal && !dependency_file_read(arena, file, source, 0, headers, NULL);
    os_remove(file);
    return listed;
}

// Reading a pipe or a device again could wait for ever, or take what is the build's.
static bool reads_only_files(const Invocation *invocation)
{
    for (size_t i = 0; i < invocation->inputs.count; i++) {
        OsFileInfo info;
        if (!os_path_info(invocation->inputs.items[i], &info) && info.kind != OS_FILE_REGULAR) {
            return false;
        }
    }
    return true;
}

bool header_listing_run(const ToolCall *call, Words *headers)
{
    const Compiler *compiler = &call->compiler;
    // clang takes options from this variable, and they could be any.
    if (!call->settings.headers || call->invocation.family != TOOL_GCC ||
        os_getenv("CCC_OVERRIDE_OPTIONS") || !reads_only_files(&call->invocation)) {
        return false;
    }
    Arena *arena = call->arena;
    const char *name = compiler->command.items[compiler->tool_index];
    Program program = compiler->program;
    HeaderListing listing;
    if (name != compiler_file(compiler) || call->invocation.partly_read ||
        !listing_read(arena, call->invocation.arguments, &listing) ||
        (compiler->tool_index && !search_first(arena, search_path(arena), name, &program))) {
        return false;
    }
    // For good, since the compile is over and nothing else is run.
    for (size_t i = 0; i < COUNT_OF(QUIET); i++) {
        os_setenv(QUIET[i].name, QUIET[i].value);
    }
    bool listed = true;
    for (size_t i = 0; listed && i < listing.sources.count; i++) {
        Words arguments = {0};
        words_append_all(arena, &arguments,
                         (const char *[]){name, "-x", listing.languages.items[i], NULL});
        words_append_all(arena, &arguments, listing.options.items);
        listed = list_one(arena, program.path, arguments, listing.sources.items[i], headers);
    }
    return listed;
}
