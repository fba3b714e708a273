// Only programs in the table are named, so the list is short and reveals nothing.
#include "profiler/watch/overhead.h"

#include "base/format.h"
#include "profiler/support/memory.h"

#include <inttypes.h>

static Slice group_of(const Command *command)
{
    return command->known.role == ROLE_SHELL     ? SLICE("shells")
           : command->is_script                  ? SLICE("scripts")
           : command->known.role == ROLE_UNKNOWN ? SLICE("others")
                                                 : slice_of(command->name);
}

void overhead_add(OverheadTally *tally, const Command *command, int64_t cpu_us)
{
    if (cpu_us > 0) {
        uint32_t number = names_add(&tally->programs, group_of(command));
        if (number == tally->cpu_us.count) {
            ARRAY_PUSH(&tally->cpu_us, 0);
        }
        tally->cpu_us.items[number] += cpu_us;
    }
}

void overhead_finish(OverheadTally *tally, Buffer *column)
{
    for (uint32_t i = 0; i < tally->programs.count; i++) {
        buffer_format(column, "%s%" PRId64 ":%s", i ? " " : "", tally->cpu_us.items[i],
                      names_text(&tally->programs, i).data);
    }
    names_free(&tally->programs);
    ARRAY_FREE(&tally->cpu_us);
}
