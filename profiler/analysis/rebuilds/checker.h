// What the searches for stale outputs and for races share.
#ifndef PROFILER_ANALYSIS_REBUILDS_CHECKER_H
#define PROFILER_ANALYSIS_REBUILDS_CHECKER_H

#include "profiler/analysis/rebuilds/check.h"
#include "profiler/analysis/rebuilds/rule_files.h"

typedef struct {
    bool was_seen;
    bool was_hashed;
    bool exists;
    OsFileInfo info;
    uint64_t content;
} TreeFile;

// One job's writing of one file.
typedef struct {
    uint32_t job;
    uint32_t version; // As it left it.
    uint32_t before;  // As JobOutput's.
    uint32_t earlier; // The write of the same path before this one, or NO_WRITE.
} Write;

#define NO_WRITE UINT32_MAX

typedef struct {
    Arena *arena;
    Records *records;
    bool *was_redone; // For each job: a later record of it succeeded.
    // For each job: whether it succeeded and has no later record, and what it left is still there.
    bool *current;
    ARRAY(Write) writes;
    uint32_t *last_write; // For each of the records' paths, as `tree` is.
    TreeFile *tree;
    RuleFiles rules;
    TABLE(Finding) findings;
    Names job_keys;
    size_t out_of_date; // Jobs whose input has changed, where no build has had its chance since.
    Buffer scratch;
} Checker;

// The file of that version, as it is now.
const TreeFile *checker_look(Checker *checker, uint32_t version);

// Whether the file is now known to have other content than the version had.
bool checker_has_changed(Checker *checker, uint32_t version);

// Adds the job to the finding of that kind for the version's file. If the result has no `proof`,
// it is new, and the caller words it. It is valid until the next call.
Finding *checker_report(Checker *checker, FindingKind kind, uint32_t version, uint32_t job);

void checker_report_unordered(Checker *checker, uint32_t version, uint32_t reader,
                              const char *writer, const char *proof);

static inline uint32_t checker_last_write(const Checker *checker, uint32_t version)
{
    return checker->last_write[records_path(checker->records, version)];
}

void stale_find(Checker *checker);
void races_find(Checker *checker);
void missing_edges_find(Checker *checker);

#endif
