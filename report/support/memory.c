// Allocation that cannot fail.
#include "report/support/memory.h"

#include "platform/os.h"
#include "report/message.h"

#include <stdlib.h>

void memory_exhausted(void)
{
    os_write(os_standard(OS_STDERR), SLICE(PROGRAM_NAME ": out of memory\n"));
    exit(STATUS_ERROR);
}

Arena memory_arena(void)
{
    return (Arena){.exhausted = memory_exhausted};
}

void *memory_array(size_t count, size_t element_size)
{
    void *array = calloc(count ? count : 1, element_size);
    if (!array) {
        memory_exhausted();
    }
    return array;
}
