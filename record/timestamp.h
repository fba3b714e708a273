// Moments as the log spells them: 2026-03-01T09:30:00.123456Z.
#ifndef RECORD_TIMESTAMP_H
#define RECORD_TIMESTAMP_H

#include "base/buffer.h"

// `utc_us` counts from 1970 and is not negative.
void timestamp_append(Buffer *out, int64_t utc_us);

// Also reads what other programs make of one: a space for the T, slashes in the date, any number of
// decimals, and an offset or no zone at all, which means UTC. The year is from 1970 to 9999.
bool timestamp_parse(Slice text, int64_t *utc_us);

#endif
