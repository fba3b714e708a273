// Legacy Rust names that a linker has half decoded: `r::Pool$LT$T$GT$::take::h4d3f5f2401327949`.
#ifndef DEMANGLE_FILTER_RUST_PATH_H
#define DEMANGLE_FILTER_RUST_PATH_H

#include "demangle/demangler.h"

// Reads such a path from its first escape to its hash; what precedes the escape is readable
// already. Even on failure, `consumed` says how much of the text was looked at.
ProcstatResult rust_path_read(ProcstatDemangler *demangler, Slice text, ProcstatOptions options);

#endif
