// `run --headers`: asking the compiler which headers a compile read, once that has been measured.
#ifndef WRAPPER_HEADER_LISTING_H
#define WRAPPER_HEADER_LISTING_H

#include "wrapper/tool_call.h"

// Adds every header of every source, the system's too. A name may come twice. False if the setting
// is off or they could not all be learnt. Prints nothing and leaves no file.
bool header_listing_run(const ToolCall *call, Words *headers);

#endif
