// A table of a build's outputs, by path and by content.
#include "profiler/analysis/rebuilds/writers.h"

#include "profiler/support/memory.h"

enum {
    // Only so many of the latest generators are asked, so that a build of nothing else stays fast.
    MOST_GENERATORS = 1000,
};

typedef enum {
    BY_CONTENT_AND_TIME,
    BY_PATH,
    BY_CONTENT,
    WAY_COUNT
} Way;

typedef struct {
    uint64_t way;
    uint64_t first;
    int64_t second;
} WriterKey;

// False if the version cannot be found that way. Empty files are all alike.
static bool make_key(const Records *records, uint32_t number, Way way, WriterKey *key)
{
    const FileVersion *version = records_version(records, number);
    *key = (WriterKey){way, way == BY_PATH ? records_path(records, number) : version->content,
                       way == BY_CONTENT_AND_TIME ? version->written_us : 0};
    return way != BY_CONTENT || (version->content != CONTENT_UNKNOWN && version->size > 0);
}

void writers_add(Writers *writers, uint32_t job)
{
    const Fingerprint *print = &writers->records->prints[job];
    for (uint32_t i = 0; i < print->output_count; i++) {
        for (Way way = 0; print->outputs[i].after != NO_VERSION && way < WAY_COUNT; way++) {
            WriterKey key;
            if (make_key(writers->records, print->outputs[i].after, way, &key)) {
                *TABLE_AT(&writers->jobs, BYTES_OF(key), job) = job;
            }
        }
    }
    if (writers->records->build.jobs[job].context->kind == ROW_OTHER) {
        ARRAY_PUSH(&writers->generators, job);
    }
}

void writers_free(Writers *writers)
{
    TABLE_FREE(&writers->jobs);
    ARRAY_FREE(&writers->generators);
}

uint32_t writers_find(const Writers *writers, uint32_t version)
{
    const Records *records = writers->records;
    for (Way way = 0; way < WAY_COUNT; way++) {
        WriterKey key;
        uint32_t number = make_key(records, version, way, &key)
                              ? names_find(&writers->jobs.names, BYTES_OF(key))
                              : NAME_NOT_FOUND;
        uint32_t job = number == NAME_NOT_FOUND ? NO_JOB : writers->jobs.items[number];
        if (job != NO_JOB && records_version(records, version)->written_us + FILE_CLOCK_US >=
                                 records->build.jobs[job].start_us) {
            return job;
        }
    }
    return NO_JOB;
}

uint32_t writers_generator_at(const Writers *writers, int64_t time_us)
{
    uint32_t found = NO_JOB;
    size_t count = writers->generators.count;
    for (size_t i = count; i-- > 0 && count - i <= MOST_GENERATORS;) {
        uint32_t job = writers->generators.items[i];
        if (job_spans(&writers->records->build.jobs[job], time_us)) {
            if (found != NO_JOB) {
                return NO_JOB;
            }
            found = job;
        }
    }
    return found;
}
