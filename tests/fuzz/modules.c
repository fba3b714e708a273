// Any bytes as a source of Fortran and of C++.
#include "toolchain/command_line/modules.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A name becomes part of a path.
static void require_plain(Words names)
{
    for (size_t i = 0; i < names.count; i++) {
        if (!*names.items[i] || strpbrk(names.items[i], "/\\ \t\n")) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {.exhausted = abort};
    ModuleNames names = {0};
    modules_scan_fortran(&arena, (Slice){(const char *)data, size}, &names);
    modules_scan_cxx(&arena, (Slice){(const char *)data, size}, &names);
    require_plain(names.provided);
    require_plain(names.required);
    arena_free(&arena);
    return 0;
}
