// The fingerprints of a log, read as the commands read them, and spelled for comparison.
#ifndef TESTS_E2E_FINGERPRINT_SUPPORT_H
#define TESTS_E2E_FINGERPRINT_SUPPORT_H

#include "profiler/model/fingerprints/fingerprint.h"
#include "profiler/model/load.h"
#include "tests/e2e/run_support.h"

#include <stdlib.h>

typedef struct {
    Test *t;
    Build build;
    FileTable table;
    const Fingerprint *prints;
} Recorded;

static inline Recorded recorded_in(Test *t, const char *log)
{
    Recorded recorded = {.t = t};
    CHECK(t, build_load(&recorded.build,
                        &(LoadRequest){.paths = &log, .path_count = 1, .run = RUN_ALL}));
    recorded.prints = fingerprints_read(test_arena(t), &recorded.table, &recorded.build);
    return recorded;
}

static inline void recorded_free(Recorded *recorded)
{
    file_table_free(&recorded->table);
    build_free(&recorded->build);
}

// Of the last job with this output, or else this tool.
static inline const Fingerprint *print_of(const Recorded *recorded, const char *name)
{
    static const Fingerprint NONE = {.program = NO_VERSION};
    for (size_t i = recorded->build.job_count; i--;) {
        const Job *job = &recorded->build.jobs[i];
        if (strcmp(*job->output ? job->output : job->context->tool, name) == 0) {
            return &recorded->prints[i];
        }
    }

    CHECK_TEXT(recorded->t, "(no such job)", name);
    return &NONE;
}

static inline int compare_texts(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static inline const char *sorted(Test *t, Words words)
{
    if (words.count) {
        qsort((void *)words.items, words.count, sizeof *words.items, compare_texts);
    }
    return words_join(test_arena(t), words, ' ');
}

// The tree's files in the set. `?` follows one of unknown content, and `<JOB` one that a job wrote.
static inline const char *spelled(const Recorded *recorded, VersionSet set)
{
    Words words = {0};
    while (version_set_next(&set)) {
        for (uint32_t i = set.first; i < set.end; i++) {
            const FileVersion *version = &recorded->table.versions.items[i];
            Slice name = file_table_name(&recorded->table, i);
            const Job *writer =
                version->writer == NO_JOB ? NULL : &recorded->build.jobs[version->writer];
            const char *by = !writer           ? ""
                             : *writer->output ? writer->output
                                               : writer->context->tool;
            if (!os_path_is_absolute(name)) {
                words_append(test_arena(recorded->t), &words,
                             test_format(recorded->t, "%s%s%s%s", name.data,
                                         version->content ? "" : "?", writer ? "<" : "", by));
            }
        }
    }
    return sorted(recorded->t, words);
}

static inline const char *named_by(const Recorded *recorded, const char *job)
{
    return spelled(recorded, print_of(recorded, job)->named);
}

static inline const char *headers_of(const Recorded *recorded, const char *job)
{
    return spelled(recorded, print_of(recorded, job)->headers);
}

// Each with what became of it.
static inline const char *outputs_of(const Recorded *recorded, const char *job)
{
    const Fingerprint *print = print_of(recorded, job);
    const FileVersion *versions = recorded->table.versions.items;
    Words words = {0};
    for (const JobOutput *o = print->outputs; o && o < print->outputs + print->output_count; o++) {
        const char *fate = o->after == NO_VERSION                                      ? "gone"
                           : o->before == NO_VERSION                                   ? "new"
                           : o->before == o->after                                     ? "kept"
                           : versions[o->before].content == CONTENT_UNKNOWN            ? "replaced"
                           : versions[o->before].content == versions[o->after].content ? "same"
                                                                                       : "changed";
        words_append(test_arena(recorded->t), &words,
                     test_format(recorded->t, "%s:%s",
                                 names_text(&recorded->table.names, o->file).data, fate));
    }
    return sorted(recorded->t, words);
}

#endif
