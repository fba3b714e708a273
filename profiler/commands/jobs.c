// `procstat-build jobs`: the largest -j at which the largest jobs all fit in memory.
#include "base/array.h"
#include "platform/processes.h"
#include "profiler/commands/commands.h"
#include "profiler/commands/options.h"
#include "profiler/model/load.h"
#include "profiler/output/text/safe_slots.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static const char HELP[] =
    "Usage: " PROGRAM_NAME " jobs [OPTION...] [LOG or FOLDER...]\n"
    "Print the largest -j at which a build's largest jobs all fit in memory at once.\n"
    "\n"
    "  -m, --memory SIZE  such as 4G or 512M (default: what is available now)\n"
    "      --cores N      the most to print, or all (default: the processors available)\n"
    "  -n, --top N        how many of those jobs to name, or all (default 16)\n"
    "      --run ID       one run, latest, previous, or all (default)\n"
    "\n"
    "Example: make -j$(" PROGRAM_NAME " jobs --memory 4G)\n";

typedef struct {
    LoadRequest load;
    SlotQuestion question;
} Request;

static bool choose_memory(const char *value, int64_t *memory_kib)
{
    if (value) {
        return option_size("--memory", value, memory_kib);
    }
    *memory_kib = os_available_memory_kib();
    if (*memory_kib == OS_UNKNOWN) {
        message("cannot tell how much memory is available; give --memory");
    }
    return *memory_kib != OS_UNKNOWN;
}

static bool parse_request(char **arguments, Request *request, int *status)
{
    const char *cores = NULL;
    const char *top = "16";
    // The latest run alone may have rebuilt only a few small files.
    *request = (Request){.load = {.paths = (const char *const *)arguments, .run = RUN_ALL}};
    SlotQuestion *question = &request->question;
    const Option options[] = {
        {"--memory", 'm', .value = &question->memory},
        {"--cores", .value = &cores},
        {"--top", 'n', .value = &top},
        {"--run", .value = &request->load.run},
    };
    Syntax syntax = {"jobs", HELP, options, COUNT_OF(options)};
    *status = STATUS_ERROR;
    if (!options_parse(&syntax, arguments, &request->load.path_count, status)) {
        return false;
    }
    question->processors = (size_t)os_processor_count();
    question->limits.cores = question->processors;
    return option_limit("--top", top, &question->limits.named) &&
           (!cores || option_limit("--cores", cores, &question->limits.cores)) &&
           choose_memory(question->memory, &question->limits.memory_kib);
}

static int answer(Arena *arena, const Request *request, const Build *build, size_t *count)
{
    SafeSlots slots = safe_slots_find(arena, build, request->question.limits);
    if (!slots.job_count) {
        return message_error(slots.doubts.unfinished_runs
                                 ? "the run never finished, and logged no job's memory"
                                 : "no job in the log has a figure for its memory");
    }
    if (slots.doubts.cache_hits * 2 >= slots.job_count) {
        return message_error(
            "%s of the %s came from a cache or a server, so the log cannot show what "
            "they need; record a build without it, as with CCACHE_DISABLE=1",
            units_number(arena, slots.doubts.cache_hits),
            units_count(arena, slots.job_count, "job"));
    }
    Output out = output_standard(OS_STDERR);
    safe_slots_write_text(&out, arena, build, &request->question, &slots);
    output_close(&out);
    *count = slots.count;
    return slots.count ? STATUS_OK : STATUS_OVER_LIMIT;
}

// Prints a number even after an error, because `make -j` with none runs everything at once.
int command_jobs(char **arguments)
{
    memory_set_last_resort("1\n", (OsExit){.code = STATUS_ERROR});
    Request request;
    int status;
    size_t count = 0;
    if (parse_request(arguments, &request, &status)) {
        Build build;
        if (build_load(&build, &request.load)) {
            Arena arena = memory_arena();
            status = answer(&arena, &request, &build, &count);
            arena_free(&arena);
        }
        build_free(&build);
    } else if (status == STATUS_OK) {
        return status;
    }
    Output out = output_standard(OS_STDOUT);
    buffer_format(&out.text, "%zu\n", count ? count : 1);
    return output_close(&out) == STATUS_OK ? status : STATUS_ERROR;
}
