// The body of each scheme's fuzz target.
#ifndef TESTS_FUZZ_FUZZ_NAME_H
#define TESTS_FUZZ_FUZZ_NAME_H

#include "base/array.h"
#include "base/slice.h"
#include "demangle/procstat_demangle.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool fuzz_result_is_sound(ProcstatResult result, size_t input_size)
{
    if (result.status != PROCSTAT_OK) {
        return !result.text && result.consumed == 0;
    }
    for (size_t i = 0; i < result.size; i++) {
        if ((uint8_t)result.text[i] < ' ' || result.text[i] == '\x7F') {
            return false;
        }
    }
    return result.consumed > 0 && result.consumed <= input_size &&
           strlen(result.text) == result.size;
}

// Reads the input as a name of `scheme` in each form, and aborts if a result breaks the contract.
static inline int fuzz_name(ProcstatScheme scheme, const uint8_t *data, size_t size)
{
    static const unsigned FORMS[] = {0, PROCSTAT_SHORT, PROCSTAT_HASHES | PROCSTAT_TYPES};
    ProcstatDemangler *demangler = procstat_demangler_new();
    for (size_t i = 0; demangler && i < COUNT_OF(FORMS); i++) {
        ProcstatOptions options = {scheme, FORMS[i]};
        ProcstatResult result = procstat_demangle(demangler, (const char *)data, size, options);
        if (!fuzz_result_is_sound(result, size)) {
            abort();
        }
    }
    procstat_demangler_free(demangler);
    return 0;
}

#endif
