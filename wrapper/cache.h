// Keeping a compiler cache above us from serving another compiler's object.
//
// In `ccache procstat-cc -c a.c`, or with a link to us or a script as the compiler, the cache
// hashes a file that stays the same whichever compiler we choose.
#ifndef WRAPPER_CACHE_H
#define WRAPPER_CACHE_H

#include "wrapper/tool_call.h"

// Returns if no cache can be misled, and then has set `launcher_above` if it came upon one.
// Otherwise it ends the process, in one of three ways:
//
// - The cache preprocesses, to look the result up. The compiler's identity is added to the text.
// - ccache would store the object without having preprocessed. No object is made, so ccache stores
//   nothing, and executes its command again in its own place.
// - Neither is possible, so the compile is refused.
void cache_guard(ToolCall *call);

#endif
