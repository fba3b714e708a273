// Where a result goes. A writer appends to `text`, and calls output_drain in its long loops.
#ifndef PROFILER_OUTPUT_OUTPUT_H
#define PROFILER_OUTPUT_OUTPUT_H

#include "base/buffer.h"
#include "platform/os.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_MARKDOWN,
    FORMAT_TRACE,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_HTML,
    FORMAT_COUNT,
} Format;

typedef struct {
    Buffer text;
    OsFile file;      // With OS_NO_FILE, everything stays in `text`.
    const char *path; // NULL for a standard stream.
    Format format;
    OsError error; // The first. Nothing is written after it.
} Output;

Output output_standard(OsStream stream);

// Turns to the file at `path`, unless that is NULL or "-". Refuses to replace a log. Says why if it
// fails.
bool output_open(Output *out);

// Writes the text, once enough has gathered.
void output_drain(Output *out);

// Writes the rest and frees the buffer. Returns an exit status, after a message if need be.
int output_close(Output *out);

#endif
