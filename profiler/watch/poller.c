// Bringing the tree up to date from a listing of processes.
#include "profiler/watch/poller.h"

#include "platform/processes.h"
#include "profiler/support/memory.h"
#include "profiler/watch/job_budget.h"
#include "profiler/watch/placement.h"

#include <stdlib.h>

enum {
    // A first look may catch a process between fork and exec, with its parent's command.
    LOOKS_AT_COMMAND = 3,
};

// ---- New processes ----

typedef ARRAY(OsOrigin) Origins;

static int rising(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static OsProcessIds list_ids(OsListing *listing)
{
    OsProcessIds listed = {0};
    if (listing) {
        os_listing_read(listing, &listed);
    }
    if (listed.count) {
        qsort(listed.items, listed.count, sizeof *listed.items, rising);
    }
    return listed;
}

// What is there before the build is none of it, so those hundreds need not be asked where they are
// from.
Poller poller_make(int64_t now_us)
{
    OsListing *listing = os_listing_open();
    return (Poller){.listing = listing, .earlier_ids = list_ids(listing), .earlier_us = now_us};
}

// The origins of the processes that neither the last listing nor the tree has.
static Origins list_newcomers(Poller *poller, const Tree *tree)
{
    OsProcessIds listed = list_ids(poller->listing);
    const OsProcessIds *earlier = &poller->earlier_ids;
    Origins origins = {0};
    size_t settled = 0;
    for (size_t i = 0, k = 0; i < listed.count; i++) {
        uint64_t id = listed.items[i];
        while (k < earlier->count && earlier->items[k] < id) {
            k++;
        }
        if ((k == earlier->count || earlier->items[k] != id) && !tree_find(tree, id)) {
            OsOrigin origin;
            // Windows may list a process before it can describe it, so that is tried again.
            if (!os_process_origin((int64_t)id, &origin)) {
                continue;
            }
            ARRAY_PUSH(&origins, origin);
        }
        listed.items[settled++] = id;
    }
    listed.count = settled;
    ARRAY_FREE(&poller->earlier_ids);
    poller->earlier_ids = listed;
    return origins;
}

// A process that has only just started may show its arguments before its environment.
static uint64_t key_of(const OsProgram *program)
{
    return command_key(NULL, program->arguments.items) + (program->environment.count > 0);
}

void poller_take_over(Process *process, const OsProgram *program)
{
    process->command_key = key_of(program);
    process->looks = 0;
    process->activity = OS_UNKNOWN;
}

// The first argument tells cc from gcc, as the file's name may not. But a program may write
// anything there, as a title for `ps`, so it must be a known name or lead to that file.
static const char *path_of(Arena *arena, const OsProgram *command)
{
    const char *first = command->arguments.items[0];
    Slice name = tool_name(first);
    KnownProgram known = program_named(name);
    if ((known.role != ROLE_UNKNOWN && !known.prefix_size) ||
        (command->file && slice_equals(name, tool_name(command->file)))) {
        return first;
    }
    const char *path = command->file ? command_search(arena, command, first) : NULL;
    OsFileInfo found;
    OsFileInfo running;
    bool leads_to_file = path && !os_path_info(path, &found) &&
                         !os_path_info(command->file, &running) &&
                         os_identity_equals(found.identity, running.identity);
    return leads_to_file ? first : command->file;
}

static bool is_command_wanted(const Process *process)
{
    const WatchedJob *job = process->job;
    return !process->is_traced && process->looks < LOOKS_AT_COMMAND &&
           !(job && (job->is_wrappers || job->kind == JOB_OPAQUE || job->is_held));
}

static void look_at_command(Tree *tree, Process *process, int64_t start_us)
{
    Arena arena = memory_arena();
    OsProcessCommand command = {0};
    bool is_read = os_process_command(&arena, process->id, &command);
    OsProgram program = {.file = command.file,
                         .folder = command.folder,
                         .arguments = command.arguments,
                         .environment = command.environment};
    program.path = is_read ? path_of(&arena, &program) : NULL;
    if (program.path) {
        uint64_t key = key_of(&program);
        if (key != process->command_key) {
            process->command_key = key;
            placement_execute(tree, process, &program, start_us);
            if (process->job && process->job->kind != JOB_OPAQUE &&
                process->execution->command.role > COMMAND_SHELL) {
                job_budget_enter(tree, process->job, false, true);
            }
        }
        process->looks++;
    }
    arena_free(&arena);
}

static void adopt(Poller *poller, Tree *tree, const OsOrigin *origin, Process *parent,
                  int64_t now_us)
{
    // It was not in the last listing, which bounds a start that the system gives only roughly.
    int64_t start_us = figure_max(origin->start_us, poller->earlier_us);
    start_us = start_us < now_us ? start_us : now_us;
    Process *process = tree_add(tree, (uint64_t)origin->id, parent, start_us);
    process->is_listed = true;
    // A fork shows the command of its parent. Windows has no fork.
    process->command_key = parent && !OS_TRAITS.windows_conventions ? parent->command_key : 0;
    if (is_command_wanted(process)) {
        look_at_command(tree, process, start_us);
    }
}

// Ids wrap round, so a child may be listed before its parent.
static void adopt_newcomers(Poller *poller, Tree *tree, Origins list, int64_t now_us)
{
    OsOrigin *origins = list.items;
    size_t count = list.count;
    for (size_t before = SIZE_MAX; count < before;) {
        before = count;
        count = 0;
        for (size_t i = 0; i < before; i++) {
            Process *parent = tree_find(tree, (uint64_t)origins[i].parent);
            if (parent && !parent->is_traced) {
                adopt(poller, tree, &origins[i], parent, now_us);
            } else {
                origins[count++] = origins[i];
            }
        }
    }
    // These are the build's, though their parents came and went unseen.
    for (size_t i = 0; os_listing_is_of_descendants() && i < count; i++) {
        Process *parent = tree_find(tree, (uint64_t)origins[i].parent);
        adopt(poller, tree, &origins[i],
              parent || !tree->processes.count ? parent : tree->processes.items[0], now_us);
    }
}

// ---- Figures ----

// What the process's children spent beyond what they were seen to is counted as its own.
static void update_spent(Process *process)
{
    const OsFigures *figures = &process->figures;
    process->spent.user_us = figures->user_us;
    process->spent.system_us = figures->system_us;
    if (!process->is_traced) {
        Spent seen = process->seen_children;
        process->spent.user_us += figure_max(figures->children_user_us - seen.user_us, 0);
        process->spent.system_us += figure_max(figures->children_system_us - seen.system_us, 0);
    }
}

static void measure(Poller *poller, Tree *tree, Process *process)
{
    OsFigures figures;
    if (!os_process_figures(process->id, &figures)) {
        process->figures.has_ended = true;
        process->figures.resident_kib = 0;
        return;
    }
    bool is_first = !process->figures.program;
    if (figures.program != process->figures.program && !is_first) {
        process->looks = 0;
    }
    // Wine has no times for a process that has ended.
    figures.user_us = figure_max(figures.user_us, process->figures.user_us);
    figures.system_us = figure_max(figures.system_us, process->figures.system_us);
    process->figures = figures;
    if (is_command_wanted(process) && !figures.has_ended) {
        look_at_command(tree, process, is_first ? process->start_us : poller->earlier_us);
    }
    bool needs_peak = !process->is_traced && process->job && !process->job->is_wrappers;
    int64_t peak_kib = needs_peak ? os_process_peak_kib(process->id) : OS_UNKNOWN;
    process->spent.peak_kib =
        figure_max(process->spent.peak_kib, figure_max(peak_kib, figures.resident_kib));
}

static Process *deepest_that_has_ended(const Tree *tree)
{
    Process *deepest = NULL;
    for (size_t i = 0; i < tree->processes.count; i++) {
        Process *process = tree->processes.items[i];
        if (process->is_listed && process->figures.has_ended &&
            (!deepest || process->depth > deepest->depth)) {
            deepest = process;
        }
    }
    return deepest;
}

// Children first, since a parent's figures depend on theirs.
static void end_those_gone(Tree *tree, int64_t end_us)
{
    for (Process *process; (process = deepest_that_has_ended(tree)) != NULL;) {
        const OsFigures *figures = &process->figures;
        update_spent(process);
        tree_end(tree, process, figures->ending_is_known ? &figures->ending : NULL,
                 figure_max(end_us, process->start_us));
    }
}

// A process that has not run has neither grown nor started another. Returns whether one that is not
// traced has run, since tracing tells of the others' children.
static bool note_who_has_run(const Tree *tree)
{
    bool untraced_has_run = false;
    for (size_t i = 0; i < tree->processes.count; i++) {
        Process *process = tree->processes.items[i];
        int64_t activity = os_process_activity(process->id);
        process->has_run = activity == OS_UNKNOWN || activity != process->activity;
        process->activity = activity;
        untraced_has_run |= process->has_run && !process->is_traced;
    }
    return untraced_has_run;
}

static void divide_shared_pages(Poller *poller, const Tree *tree)
{
    size_t count = tree->processes.count;
    ResidentProcess *processes = memory_array(count, sizeof *processes);
    for (size_t i = 0; i < count; i++) {
        const Process *process = tree->processes.items[i];
        uint64_t parent = process->parent && !process->parent->has_ended ? process->parent->id : 0;
        processes[i] = (ResidentProcess){process->id, parent, process->figures, 0};
    }
    shared_pages_divide(&poller->shared_pages, processes, count);
    for (size_t i = 0; i < count; i++) {
        tree->processes.items[i]->resident_kib = processes[i].own_kib;
    }
    free(processes);
}

static bool is_descendant(const Process *process, const Process *ancestor)
{
    while (process && process->parent != ancestor) {
        process = process->parent;
    }
    return process != NULL;
}

void poller_finish_process(Poller *poller, Tree *tree, Process *process, int64_t now_us)
{
    // A sample from the first half of its life would pass off a part as the whole.
    int64_t start_us = figure_max(process->execution->start_us, process->job->start_us);
    if (process->seen_us - start_us < now_us - process->seen_us) {
        process->figures = (OsFigures){0};
        process->spent = (Spent){0};
    }
    for (size_t i = 0; process->references > 1 && i < tree->processes.count; i++) {
        if (is_descendant(tree->processes.items[i], process)) {
            measure(poller, tree, tree->processes.items[i]);
        }
    }
    end_those_gone(tree, now_us);
    measure(poller, tree, process);
    update_spent(process);
}

void poller_poll(Poller *poller, Tree *tree, int64_t now_us)
{
    Origins newcomers = note_who_has_run(tree) ? list_newcomers(poller, tree) : (Origins){0};
    // Parents first, since the job of a new process depends on what its parent has become.
    size_t known = tree->processes.count;
    for (size_t i = 0; i < known; i++) {
        if (tree->processes.items[i]->has_run) {
            measure(poller, tree, tree->processes.items[i]);
        }
    }
    adopt_newcomers(poller, tree, newcomers, now_us);
    ARRAY_FREE(&newcomers);
    // Without notifications, the best guess at an end is half way between two looks. But a new
    // process has most likely taken the place of one that has gone, so the two must not overlap.
    int64_t end_us = os_listing_is_of_descendants() ? now_us : (poller->earlier_us + now_us) / 2;
    for (size_t i = known; i < tree->processes.count; i++) {
        Process *process = tree->processes.items[i];
        measure(poller, tree, process);
        end_us = process->start_us < end_us ? process->start_us : end_us;
    }
    end_those_gone(tree, end_us);
    for (size_t i = 0; i < tree->processes.count; i++) {
        Process *process = tree->processes.items[i];
        process->seen_us = process->figures.has_ended ? process->seen_us : now_us;
        update_spent(process);
    }
    divide_shared_pages(poller, tree);
    poller->earlier_us = now_us;
}

void poller_free(Poller *poller)
{
    if (poller->listing) {
        os_listing_close(poller->listing);
    }
    ARRAY_FREE(&poller->earlier_ids);
    shared_pages_free(&poller->shared_pages);
}
