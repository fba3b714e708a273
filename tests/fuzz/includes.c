// Any file gives includes that a log can hold, and any text can be read as those.
#include "toolchain/files/includes.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Slice text = {(const char *)data, size};
    Buffer out = {0};
    includes_scan(&out, text);
    Slice rest = buffer_slice(&out);
    for (Include include = {0}; includes_next(&rest, &include);) {
        for (size_t i = 0; i < include.name.size; i++) {
            if ((uint8_t)include.name.data[i] < ' ') {
                abort();
            }
        }
    }
    if (rest.size) {
        abort();
    }
    buffer_free(&out);
    for (Include include = {0}; includes_next(&text, &include);) {
    }
    return 0;
}
