// `procstat-build jobs`: the largest -j at which the largest jobs all fit in memory.
#include "platform/processes.h"
#include "profiler/commands/commands.h"
#include "profiler/output/formats.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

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

enum {
    JOBS_NAMED = 16,
};

static bool parse_question(Query *query, SlotQuestion *question)
{
    const char *cores = NULL;
    const Option options[] = {
        {"--memory", 'm', .value = &question->memory},
        {"--cores", .value = &cores},
        {"--run", .value = &query->load.run},
    };
    query->load.run = RUN_ALL; // The latest run alone may have rebuilt only a few small files.
    if (!query_parse(query, HELP, 0, options, COUNT_OF(options))) {
        return false;
    }
    question->processors = (size_t)os_processor_count();
    question->limits = (SlotLimits){.memory_kib = question->memory ? 0 : os_available_memory_kib(),
                                    .cores = question->processors,
                                    .named = query->top ? query->top : JOBS_NAMED};
    if (question->limits.memory_kib == OS_UNKNOWN) {
        message("cannot tell how much memory is available; give --memory");
        return false;
    }
    return option_limit("--cores", cores, &question->limits.cores) &&
           option_size("--memory", question->memory, &question->limits.memory_kib);
}

static int answer(Query *query, size_t *count)
{
    Arena *arena = &query->arena;
    SlotQuestion question = {0};
    if (!parse_question(query, &question) || !build_load(&query->build, &query->load)) {
        return query->status;
    }
    SafeSlots slots = safe_slots_find(arena, &query->build, question.limits);
    if (slots.lack) {
        return message_error("%s", slots.lack);
    }
    Output out = output_standard(OS_STDERR);
    safe_slots_write_text(&out, arena, &question, &slots);
    output_close(&out);
    *count = slots.count;
    return slots.count ? STATUS_OK : STATUS_OVER_LIMIT;
}

// Prints a number even after an error, because `make -j` with none runs everything at once.
int command_jobs(Query *query)
{
    memory_set_last_resort("1\n", (OsExit){.code = STATUS_ERROR});
    size_t count = 0;
    int status = answer(query, &count);
    bool gave_help = query->status == STATUS_OK;
    if (!gave_help) {
        buffer_format(&query->out.text, "%zu\n", count ? count : 1);
    }
    return output_close(&query->out) == STATUS_OK ? status : STATUS_ERROR;
}
