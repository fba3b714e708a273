// Living with ccache, sccache, distcc and their like.
#ifndef WRAPPER_LAUNCHER_H
#define WRAPPER_LAUNCHER_H

#include "wrapper/compiler.h"

// Fills in all of `compiler` but its command, and keeps a launcher from taking us for the compiler:
// it would hash the wrong file, and serve old objects after the real compiler changed.
void launcher_look_behind(const Chain *chain, Compiler *compiler);

// The name of the launcher that started us, as under CCACHE_PREFIX; or NULL.
const char *launcher_above(Arena *arena);

// When ccache has taken us for the compiler anyway, as in `ccache /path/to/link`, it has us
// preprocess the source and hashes the result. This adds the real compiler's identity to it.
void launcher_sign_preprocessed(const Compiler *compiler, const char *output);

#endif
