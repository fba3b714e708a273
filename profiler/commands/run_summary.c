// The top of the text report, for one run.
#include "profiler/commands/run_summary.h"

#include "profiler/model/history.h"
#include "profiler/model/load.h"
#include "profiler/output/text/sections.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/shell.h"

enum {
    SUMMARY_TOP = 3,
};

static const char *command_for(Arena *arena, const char *log)
{
    if (strcmp(log, history_path(arena)) == 0) {
        return "Full report: " PROGRAM_NAME " report";
    }
    return arena_join(arena, "Full report: " PROGRAM_NAME " report ", shell_quote(arena, log), "");
}

// The runs before are loaded only if this one built on them.
static void write_waste(Document *document, Arena *arena, const Build *build, const char *log)
{
    Build all = {0};
    LoadRequest request = {
        &log, 1, build_latest(build)->id, .quiet = true, .with_earlier = true, .is_summary = true};
    if (why_can_explain(build) && build_load(&all, &request)) {
        Records records;
        records_read(&records, &all);
        Why why = why_explain(arena, &records, build_latest(&all));
        section_waste(document, &why);
        records_free(&records);
    }
    build_free(&all);
}

static void write_summary(const Report *report, const char *log)
{
    Output out = output_standard(OS_STDERR);
    Document document = document_start(&out, report->arena);
    buffer_append_byte(&out.text, '\n');
    write_waste(&document, report->arena, report->build, log);
    section_opening(&document, report);
    if (report->build->job_count) {
        section_main_jobs(&document, report);
        // Doubts about predictions matter here only where there is advice to doubt.
        document_notes(&document, report->forecast->advice.count ? report_notes(report)
                                                                 : report->analysis->notes);
        document_paragraph(&document, TONE_FAINT, "%s", command_for(report->arena, log));
    } else if (!report->headline.nothing_to_do) {
        document_notes(&document, report->analysis->notes);
    }
    output_close(&out);
}

void summary_print(const char *log, const char *run)
{
    Build build;
    if (build_load(&build, &(LoadRequest){&log, 1, run, .quiet = true, .is_summary = true})) {
        Arena arena = memory_arena();
        // With clang's traces too, so that its advice is the report's.
        Report report = report_make(&arena, &build,
                                    (ReportOptions){.analysis.top = SUMMARY_TOP,
                                                    .is_summary = true,
                                                    .reads_traces = true,
                                                    .threshold_us = OS_UNKNOWN});
        write_summary(&report, log);
        report_free(&report);
        arena_free(&arena);
    }
    build_free(&build);
}
