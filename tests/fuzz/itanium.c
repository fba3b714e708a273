// Fuzzes the Itanium C++ demangler.
#include "tests/fuzz/fuzz_name.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_name(PROCSTAT_SCHEME_ITANIUM, data, size);
}
