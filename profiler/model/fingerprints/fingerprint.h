// What each job was made from and what it made: its tool, its command and its files.
#ifndef PROFILER_MODEL_FINGERPRINTS_FINGERPRINT_H
#define PROFILER_MODEL_FINGERPRINTS_FINGERPRINT_H

#include "profiler/model/build.h"
#include "profiler/model/fingerprints/file_table.h"
#include "record/fingerprint_columns.h"

typedef struct {
    uint32_t file;   // In FileTable.names.
    uint32_t before; // A version; NO_VERSION if it did not exist, or with UNSEEN_BEFORE.
    uint32_t after;  // A version; NO_VERSION if the job left no such file.
} JobOutput;

typedef struct {
    // False for a row of 0.2.0, of five columns or of Ninja's log. It may still have `headers`.
    bool recorded;
    // Every input is listed, with its `origin`. Only then does an equal `hash` show that the job
    // did not change.
    bool complete;
    unsigned unseen;  // UNSEEN_ bits: what the record lacks.
    uint32_t program; // The version of the tool's file, or NO_VERSION.
    // Its options and variables: see command_item_next. The same in any checkout.
    Slice command;
    // What the command names: sources, objects, libraries, scripts, modules, response files.
    VersionSet named;
    // From its dependency file or from `run --headers`, without its sources. None is in `named`.
    VersionSet headers;
    bool has_headers;         // They were recorded, though UNSEEN_SYSTEM_HEADERS may apply.
    uint32_t precompiled;     // The job that made a precompiled header in `named`, or NO_JOB.
    const JobOutput *outputs; // The row's `output` comes first, if it is among them.
    uint32_t output_count;
    // The sizes of `named` and `headers` together, less any module, and any precompiled header with
    // those within it. It is all that a compile parsed unless `unseen` has one of UNSEEN_INPUTS. Or
    // OS_UNKNOWN.
    int64_t input_bytes;
    // Of the tool's content, the command, and each input's `origin`. The same in any checkout.
    uint64_t hash;
} Fingerprint;

// Whether any job has one, or a list of headers. If not, reading them would only take memory.
bool fingerprints_exist(const Build *build);

// One for each of Build.jobs, of whichever runs it holds. The array lives in the arena, and points
// into the build. Takes time in proportion to the log's size.
const Fingerprint *fingerprints_read(Arena *arena, FileTable *table, const Build *build);

// Whether `input_bytes` is all that a compile parsed.
static inline bool fingerprint_knows_input(const Fingerprint *print)
{
    return print->input_bytes != OS_UNKNOWN && !(print->unseen & UNSEEN_INPUTS);
}

// Goes through the versions that a job read, its tool last:
//
//   for (JobInputs inputs = job_inputs(print); job_inputs_next(&inputs);) ... inputs.version
typedef struct {
    uint32_t version;
    VersionSet set;
    VersionSet next_set;
    uint32_t program;
} JobInputs;

static inline JobInputs job_inputs(const Fingerprint *print)
{
    return (JobInputs){0, print->named, print->headers, print->program};
}

static inline JobInputs job_inputs_but_tool(const Fingerprint *print)
{
    return (JobInputs){0, print->named, print->headers, NO_VERSION};
}

static inline bool job_inputs_next(JobInputs *inputs)
{
    while (!version_set_step(&inputs->set)) {
        if (!inputs->next_set.text.size) {
            inputs->version = inputs->program;
            inputs->program = NO_VERSION;
            return inputs->version != NO_VERSION;
        }
        inputs->set = inputs->next_set;
        inputs->next_set = (VersionSet){0};
    }
    inputs->version = inputs->set.first;
    return true;
}

// ---- Comparing two fingerprints that were read into one table ----

// An input whose size, time, content or origin is not the same, or whose content is unknown.
typedef struct {
    uint32_t before; // A version, or NO_VERSION if only the later job read the file.
    uint32_t after;  // Likewise.
} InputChange;

typedef ARRAY(InputChange) InputChanges;

// Replaces the contents of `changes`. It visits each input of both jobs once.
void fingerprint_compare_inputs(FileTable *table, const Fingerprint *before,
                                const Fingerprint *after, InputChanges *changes);

typedef enum {
    OPTION_ADDED,
    OPTION_REMOVED,
    OPTION_CHANGED, // Its value.
} OptionChangeKind;

typedef struct {
    Slice name; // As CommandItem's.
    OptionChangeKind kind;
} OptionChange;

typedef ARRAY(OptionChange) OptionChanges;

// Replaces the contents of `changes`, with each name once. Commands that differ only in their order
// give none.
void fingerprint_compare_commands(const Fingerprint *before, const Fingerprint *after,
                                  OptionChanges *changes);

// Whether both tools are known, and their files' contents differ.
bool fingerprint_tool_changed(const FileTable *table, const Fingerprint *before,
                              const Fingerprint *after);

#endif
