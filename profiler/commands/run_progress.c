// Telling of a build's progress without getting in the way of its own output.
#include "profiler/commands/run_progress.h"

#include "base/format.h"
#include "profiler/output/formats.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

#include <stdlib.h>

enum {
    SHORTEST_GAP_US = 1000000,
    // Lines thin out, from every second to every minute.
    LONGEST_GAP_US = 60000000,
    AGE_PER_GAP = 2,
};

// xterm's stack of titles, and ConEmu's progress bar: 1 and a percentage, 3 for busy, 0 for none.
#define SAVE_TITLE "\033[22;2t"
#define RESTORE_TITLE "\033[23;2t"
#define TITLE(text) "\033]2;" text "\033\\"
#define PROGRESS_BAR(state) "\033]9;4;" state "\033\\"

static void put(const char *text)
{
    os_write(os_standard(OS_STDERR), slice_of(text));
}

static void show_in_title(ProgressDisplay *display, Arena *arena)
{
    const Progress *progress = display->progress;
    double whole_us = (double)progress->elapsed_us + (double)progress->remaining_us + 1;
    const char *state =
        progress->remaining_us == OS_UNKNOWN
            ? "3;0"
            : arena_format(arena, "1;%d", (int)(100 * (double)progress->elapsed_us / whole_us));
    put(arena_format(arena, "%s" TITLE("%s") PROGRESS_BAR("%s"),
                     display->has_title ? "" : SAVE_TITLE, progress_line(arena, progress), state));
    display->has_title = true;
}

// Returns the time until the next.
static int64_t show(ProgressDisplay *display)
{
    Progress *progress = display->progress;
    if (!progress) {
        progress = display->progress = memory_array(1, sizeof *progress);
        progress_open(progress, display->log, display->run);
    } else if (progress->is_going) {
        progress_update(progress);
    }
    if (!progress->is_going) {
        return LONGEST_GAP_US;
    }
    Arena arena = memory_arena();
    int64_t gap_us = 0;
    if (os_terminal_enable_colour(os_standard(OS_STDERR))) {
        show_in_title(display, &arena);
    } else {
        message("%s", progress_line(&arena, progress));
        gap_us = figure_min(progress->elapsed_us / AGE_PER_GAP, LONGEST_GAP_US);
    }
    arena_free(&arena);
    return figure_max(gap_us, SHORTEST_GAP_US);
}

int64_t progress_display_tick(void *context, OsChild *child)
{
    (void)child;
    ProgressDisplay *display = context;
    int64_t now_us = os_monotonic_us();
    if (now_us >= display->due_us) {
        display->due_us = now_us + (display->due_us ? show(display) : SHORTEST_GAP_US);
    }
    return display->due_us - now_us;
}

void progress_display_finish(ProgressDisplay *display)
{
    if (display->has_title) {
        // A terminal that keeps no stack of titles goes back to its default.
        put(PROGRESS_BAR("0;0") TITLE("") RESTORE_TITLE);
    }
    if (display->progress) {
        progress_close(display->progress);
        free(display->progress);
    }
}
