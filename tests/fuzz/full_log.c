// Any bytes under the header of a full log.
#include "tests/fuzz/fuzz_log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_log("tool,output,wall_us,user_us,peak_kib,system_us,tree_peak_kib,start,status,"
                    "kind,source,directory,launcher,host,run\n",
                    data, size);
}
