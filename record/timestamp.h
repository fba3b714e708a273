// Moments as the log spells them: 2026-03-01T09:30:00.123456Z.
#ifndef RECORD_TIMESTAMP_H
#define RECORD_TIMESTAMP_H

#include "base/buffer.h"

// `utc_us` counts from 1970 and is not negative.
void timestamp_append(Buffer *out, int64_t utc_us);

#endif
