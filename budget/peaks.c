// The table of remembered peaks.
#include "budget/peaks.h"

#include "base/hash.h"

enum {
    BUCKETS = 1 << 15,
    RECORDS_PER_BUCKET = 8,
};

// The tag mixes the key with the figures, so a damaged or half-written record matches no job.
typedef struct {
    uint64_t tag;
    uint32_t peak_kib;
    uint32_t mean_kib;
    int64_t wall_us;
} Record;

typedef struct {
    int64_t offset;
    Record record;
    bool found;
} Place;

static uint64_t tag_of(uint64_t key, Record record)
{
    record.tag = key;
    return hash_add(HASH_START, (Slice){(const char *)&record, sizeof record});
}

// The job's record, or else the one that it is to replace.
static Place find(OsFile file, uint64_t key)
{
    Record bucket[RECORDS_PER_BUCKET] = {0};
    int64_t start = (int64_t)((key >> 16) % BUCKETS * sizeof bucket);
    size_t size;
    os_read_at(file, start, bucket, sizeof bucket, &size);
    size_t chosen = key % RECORDS_PER_BUCKET;
    bool found = false;
    for (size_t i = 0; !found && i < RECORDS_PER_BUCKET; i++) {
        found = bucket[i].peak_kib && bucket[i].tag == tag_of(key, bucket[i]);
        chosen = found || !bucket[i].peak_kib ? i : chosen;
    }
    return (Place){start + (int64_t)(chosen * sizeof(Record)), bucket[chosen], found};
}

bool peaks_recall(OsFile file, uint64_t key, LedgerEntry *job)
{
    Place place = find(file, key);
    if (place.found) {
        job->basis = BASIS_REMEMBERED;
        job->peak_kib = place.record.peak_kib;
        job->mean_kib = place.record.mean_kib;
        job->wall_us = place.record.wall_us;
    }
    return place.found;
}

void peaks_remember(OsFile file, uint64_t key, LedgerEntry job)
{
    Place place = find(file, key);
    if (place.found && job.peak_kib < place.record.peak_kib) {
        job.peak_kib = (job.peak_kib + place.record.peak_kib) / 2;
        job.mean_kib = (job.mean_kib + place.record.mean_kib) / 2;
        job.wall_us = (job.wall_us + place.record.wall_us) / 2;
    }
    Record record = {.peak_kib = (uint32_t)figure_min(job.peak_kib, UINT32_MAX),
                     .mean_kib = (uint32_t)figure_min(job.mean_kib, UINT32_MAX),
                     .wall_us = job.wall_us};
    record.tag = tag_of(key, record);
    os_shared_write(file, place.offset, (Slice){(const char *)&record, sizeof record});
}
