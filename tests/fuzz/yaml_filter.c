// Fuzzes the filter for YAML.
#include "tests/fuzz/fuzz_filter.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_filter(PROCSTAT_SYNTAX_YAML, data, size);
}
