// Any bytes as a whole file, starting from clang's five columns.
#include "tests/fuzz/fuzz_log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_log("", data, size);
}
