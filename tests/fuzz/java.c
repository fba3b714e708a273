// Fuzzes the Java demangler.
#include "tests/fuzz/fuzz_name.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_name(PROCSTAT_SCHEME_JAVA, data, size);
}
