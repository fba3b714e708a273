// A comparison for programs.
#include "profiler/output/json/members.h"

#include "base/format.h"

static const char *const SIDE_KEYS[SIDE_COUNT] = {"old", "new"};

static const char *const CHANGE_KEYS[CHANGE_COUNT] = {
    [CHANGE_TOO_LARGE] = "too_large", [CHANGE_SLOWER] = "slower",     [CHANGE_LARGER] = "larger",
    [CHANGE_APPEARED] = "appeared",   [CHANGE_VANISHED] = "vanished", [CHANGE_FASTER] = "faster",
    [CHANGE_SMALLER] = "smaller",
};

static const char *const SOURCE_NAMES[] = {
    [BY_NOTHING] = "", [BY_PACE] = "pace", [BY_UNCHANGED_JOBS] = "unchanged"};

static void write_figures(Json *json, const Comparison *comparison, int64_t cpu_us,
                          int64_t peak_kib)
{
    json_figure(json, comparison->user_only ? "user_us" : "cpu_us", cpu_us);
    json_figure(json, "peak_kib", peak_kib);
}

static void write_verdict(Json *json, const char *key, Verdict verdict)
{
    json_open(json, key, '{');
    json_flag(json, "total_changed", verdict.total_changed);
    json_flag(json, "total_over_limit", verdict.total_over_limit);
    json_count(json, "jobs_over_limit", verdict.jobs_over_limit);
    json_close(json, '}');
}

static void write_list(Json *json, const Comparison *comparison, Change change)
{
    const ListedJobs *jobs = &comparison->changes[change];
    json_open(json, CHANGE_KEYS[change], '[');
    for (size_t i = 0; i < jobs->count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", jobs->items[i].name);
        for (Side side = OLD; side < SIDE_COUNT; side++) {
            JobCost cost = jobs->items[i].costs[side];
            if (change_has_side(change, side)) {
                json_open(json, SIDE_KEYS[side], '{');
                write_figures(json, comparison, cost.cpu_us, cost.memory_kib);
                json_close(json, '}');
            }
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

void diff_write_json(Output *out, Arena *arena, const Comparison *comparison)
{
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_flag(&json, "over_limit", comparison_fails(comparison));
    json_text(&json, "no_verdict", comparison->no_verdict);
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        const SideTotals *totals = &comparison->sides[side];
        json_open(&json, SIDE_KEYS[side], '{');
        json_count(&json, "jobs", totals->all.job_count);
        json_count(&json, "runs", totals->run_count);
        write_figures(&json, comparison, totals->all.cpu_us, totals->all.memory_kib);
        json_figure(&json, "input_bytes", totals->all.input_bytes);
        json_open(&json, "judged", '{');
        json_count(&json, "jobs", totals->judged.job_count);
        write_figures(&json, comparison, totals->judged.cpu_us, totals->judged.memory_kib);
        json_figure(&json, "input_bytes", totals->judged.input_bytes);
        json_close(&json, '}');
        json_close(&json, '}');
    }
    json_count(&json, "matched", comparison->matched_count);
    buffer_format(json_member(&json, "total_noise"), "%.3f", comparison->machine.total_noise);
    buffer_format(json_member(&json, "job_noise"), "%.3f", comparison->machine.job_noise);
    buffer_format(json_member(&json, "shift"), "%.3f", comparison->machine.shift - 1);
    json_text(&json, "shift_by", SOURCE_NAMES[comparison->machine.source]);
    buffer_format(json_member(&json, "estimated_growth"), "%.3f", comparison->estimated_growth);
    buffer_format(json_member(&json, "unseen_growth"), "%.3f", comparison->unseen_growth);
    json_count(&json, "changed", comparison->changed_count);
    json_count(&json, "unchanged", comparison->unchanged_count);
    causes_write_json(&json, arena, comparison->causes, comparison->options.top, false);
    write_verdict(&json, "cpu", comparison->cpu);
    write_verdict(&json, "memory", comparison->memory);
    write_verdict(&json, "input", comparison->input);
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        write_list(&json, comparison, change);
    }
    json_texts(&json, "notes", comparison->notes);
    json_close(&json, '}');
}
