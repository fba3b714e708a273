// Any bytes as a log: read, written back, analysed, compared with themselves and printed.
#ifndef TESTS_FUZZ_FUZZ_LOG_H
#define TESTS_FUZZ_FUZZ_LOG_H

#include "base/format.h"
#include "base/utf8.h"
#include "profiler/analysis/safe_slots.h"
#include "profiler/model/load.h"
#include "profiler/output/formats.h"
#include "profiler/support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void log_require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static Build log_load(Slice text, const char *run)
{
    Arena arena = memory_arena();
    const char *name = arena_format(&arena, "procstat-fuzz-%" PRIu64 ".csv", os_process_id());
    const char *path = os_path_join(&arena, os_temporary_folder(&arena), name);
    OsFile file;
    log_require(!os_open(path, OS_OPEN_NEW, &file) && !os_write(file, text) && !os_close(file));
    Build build;
    build_load(&build, &(LoadRequest){.paths = &path, .path_count = 1, .run = run, .quiet = true});
    os_remove(path);
    arena_free(&arena);
    return build;
}

// No byte of a log may reach a terminal as a control, or as ill-formed text.
static void log_require_printable(Slice text)
{
    while (text.size) {
        uint32_t code = 0;
        size_t size = utf8_decode(text, &code);
        log_require(size && (code == '\n' || !utf8_is_control(code)));
        text = slice_skip(text, size);
    }
}

static void log_check_formats(const Report *report)
{
    Output out = {.file = OS_NO_FILE};
    format_text(&out, report);
    out.format = FORMAT_MARKDOWN;
    format_text(&out, report);
    log_require_printable(buffer_slice(&out.text));
    format_json(&out, report);
    format_trace(&out, report);

    buffer_clear(&out.text);
    format_csv(&out, report);
    Build again = log_load(buffer_slice(&out.text), RUN_ALL);
    log_require(again.job_count == report->build->job_count);
    for (size_t i = 0; i < again.job_count; i++) {
        const Job *job = &report->build->jobs[i];
        log_require(again.jobs[i].start_us == job->start_us &&
                    again.jobs[i].wall_us == job->wall_us &&
                    slice_ends_with(slice_of(again.jobs[i].output), job->output));
    }
    build_free(&again);
    buffer_free(&out.text);
}

static void log_check_diff(Arena *arena, const Build *all, const Build *latest)
{
    CompareOptions options = {.top = 3, .gate = GATE_BOTH, .names = {"old", "new"}};
    Comparison same = comparison_make(arena, all, all, options);
    log_require(!comparison_fails(&same) && same.matched_count == same.sides[OLD].all.job_count);
    options.scope.rows[NEW] = ROWS_OF_LAST_BUILDS;
    Comparison other = comparison_make(arena, all, latest, options);
    Output out = {.file = OS_NO_FILE};
    diff_write_text(&out, arena, &other);
    log_require_printable(buffer_slice(&out.text));
    diff_write_json(&out, arena, &other);
    buffer_clear(&out.text);
    Trend trend = trend_make(arena, all);
    runs_write_text(&out, arena, all, &trend);
    log_require_printable(buffer_slice(&out.text));
    buffer_free(&out.text);
}

// `opening` puts the reader in the state that is to be tried.
static int fuzz_log(const char *opening, const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_append_string(&text, opening);
    buffer_append(&text, (Slice){(const char *)data, size});
    Build all = log_load(memory_checked(&text), RUN_ALL);
    Build latest = log_load(buffer_slice(&text), RUN_LATEST);
    buffer_free(&text);

    // A command stops if its log has no rows.
    if (all.run_count && latest.run_count) {
        Arena arena = memory_arena();
        Report report = report_make(&arena, &all, (ReportOptions){.analysis.top = 3});
        log_check_formats(&report);
        log_require(safe_slots_find(&arena, &all, (SlotLimits){1 << 20, 8, 3}).sum_kib <= 1 << 20);
        log_check_diff(&arena, &all, &latest);
        report_free(&report);
        arena_free(&arena);
    }
    build_free(&all);
    build_free(&latest);
    return 0;
}

#endif
