// Any bytes as Ninja's log.
#include "profiler/model/ninja/log_rows.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_row(void *context, const LogRow *found)
{
    const Row *row = &found->row;
    ++*(size_t *)context;
    if (row->usage.start_us < 0 || row->usage.wall_us < 0 || !row->output.size ||
        memchr(row->output.data, '\0', row->output.size)) {
        abort();
    }
}

static void count_bad_row(void *context, size_t line, Flaw flaw)
{
    ++*(size_t *)context;
    if (line < 2 || !flaw.complaint) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t rows = 0;
    LogVisitor visitor = {check_row, count_bad_row, &rows};
    NinjaLines lines = {0};
    ninja_log_parse((Slice){(const char *)data, size},
                    (NinjaDates){INT64_C(1772357500000000), size % 2 ? 0 : OS_UNKNOWN, NULL},
                    &visitor, &lines);
    ninja_log_visit(&lines, NULL, "", &visitor);
    ARRAY_FREE(&lines);
    if (rows > size / 2) {
        abort();
    }
    return 0;
}
