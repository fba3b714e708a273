// A history as `why` and `check` see it: each job's fingerprint, and its record before.
#ifndef PROFILER_ANALYSIS_REBUILDS_RECORDS_H
#define PROFILER_ANALYSIS_REBUILDS_RECORDS_H

#include "profiler/model/declared_jobs.h"
#include "profiler/model/fingerprints/fingerprint.h"
#include "profiler/model/logged_path.h"

// Why a job cannot be examined or explained, and what to do.
#define NO_FINGERPRINTS                                                                            \
    "the log has no fingerprints. Record the build with this version of `" PROGRAM_NAME " run`."

enum {
    FILE_CLOCK_US = 10000, // A file's date comes from a clock that may be this far behind.
};

// Jobs are numbered as in `build.jobs`.
typedef struct {
    Build build; // With its earlier runs.
    FileTable table;
    const Fingerprint *prints;
    // For each job: its latest record in an earlier build that succeeded, or NO_JOB. Unlike in
    // `diff`, a job in another build folder is another job.
    uint32_t *earlier;
    // Likewise for a crate that Cargo built before under another hash, as with other options.
    uint32_t *namesake;
    DeclaredJobs declared;
    Arena arena;
} Records;

// They point into the build, which should have been loaded `with_earlier`.
void records_read(Records *records, const Build *build);
void records_free(Records *records);

static inline const FileVersion *records_version(const Records *records, uint32_t version)
{
    return &records->table.versions.items[version];
}

// The number of its absolute path, in FileTable.paths.
static inline uint32_t records_path(const Records *records, uint32_t version)
{
    return records_version(records, version)->path_number;
}

// The job's first output as it left it, or NULL if it left none that we know of.
const FileVersion *records_output(const Records *records, uint32_t job);

// Whether an output with that date is still the one that the job `left`. If not, the record is
// void: someone built without us. Within the job's own run, strip may have altered it, or
// `cargo check` have set its date back.
bool records_still_describe(const Records *records, uint32_t job, const FileVersion *left,
                            int64_t written_us);

// Without the files that a generator's command names, which it may not read.
JobInputs job_sure_inputs(const Records *records, uint32_t job);

// Whether a file with that date may have been written by the job.
static inline bool job_spans(const Job *job, int64_t written_us)
{
    return written_us >= job->start_us - FILE_CLOCK_US && written_us <= job_end_us(job);
}

// Whether builds mean not to make an output again when this input of it changes.
bool is_ignored_by_design(Slice path);

// Whether a compile's input is one that changed while the compile ran.
static inline bool version_was_unsteady(const FileVersion *version)
{
    return version->content == CONTENT_UNKNOWN && version->size != OS_UNKNOWN &&
           version->size <= CONTENT_MAX_BYTES;
}

#endif
