// Trying each kind of advice, and keeping the best.
#include "profiler/analysis/graph/adviser.h"

#include "base/format.h"
#include "profiler/support/units.h"

enum {
    // Less than either is within the difference between two runs of one build.
    LEAST_SAVING_PERCENT = 3,
    LEAST_SAVING_US = 100000,
};

// Between equal savings, the earlier kind comes first.
static void (*const KINDS[])(Adviser *) = {
    advise_more_slots,      advise_wider_limit, advise_parallel_make,  advise_parallel_recipe,
    advise_starting_sooner, advise_ninja,       advise_compiling_once, advise_precompiling,
    advise_splitting,       advise_speeding_up,
};

void advice_offer(Adviser *adviser, Scenario scenario, Wording wording)
{
    scenario.slots = scenario.slots ? scenario.slots : adviser->graph->slots;
    int64_t saves_us = adviser->span_us - simulate(adviser->simulator, scenario);
    if (saves_us < LEAST_SAVING_US || saves_us < adviser->span_us / 100 * LEAST_SAVING_PERCENT) {
        return;
    }
    Arena *arena = adviser->arena;
    Advice advice = {arena_format(arena, "%s would save %s %s (%s)%s.%s%s", wording.change,
                                  wording.is_bound ? "up to" : "about", units_time(arena, saves_us),
                                  units_share(arena, saves_us, adviser->span_us), wording.reason,
                                  wording.remedy ? " " : "", wording.remedy ? wording.remedy : ""),
                     wording.paste, saves_us};
    AdviceList *list = &adviser->forecast->advice;
    for (size_t i = 0; i < list->count; i++) {
        if (advice.saves_us > list->items[i].saves_us) {
            Advice displaced = list->items[i];
            list->items[i] = advice;
            advice = displaced;
        }
    }
    if (list->count < MOST_ADVICE) {
        list->items[list->count++] = advice;
    }
}

const char *advice_subject(Adviser *adviser, uint32_t index)
{
    const Job *job = &adviser->build->jobs[index];
    Buffer scratch = BUFFER_ON(&adviser->scratch);
    return arena_string(adviser->arena, compiles_a_source(job)
                                            ? job_path(job, slice_of(job_source(job)), &scratch)
                                            : job_name(job, &scratch));
}

void advice_make(Arena *arena, const Analysis *analysis, Forecast *forecast, Simulator *simulator)
{
    // What a failed build needs first is its error fixed.
    if (analysis->build->runs[0].failed) {
        return;
    }
    const Graph *graph = simulator->graph;
    Adviser adviser = {
        .arena = arena,
        .scratch = memory_arena(),
        .analysis = analysis,
        .forecast = forecast,
        .build = analysis->build,
        .graph = graph,
        .simulator = simulator,
        .span_us = simulate(simulator, (Scenario){.slots = graph->slots}),
    };
    adviser.times = memcpy(advice_per_node(&adviser, sizeof(NodeTimes)), simulator->times,
                           graph->node_count * sizeof(NodeTimes));
    adviser.last = simulator->last;
    adviser.is_serial_make = find_serial_makes(&adviser);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        KINDS[i](&adviser);
    }
    arena_free(&adviser.scratch);
}
