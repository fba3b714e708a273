// Choosing the real compiler.
#ifndef WRAPPER_COMPILER_H
#define WRAPPER_COMPILER_H

#include "toolchain/tool.h"
#include "wrapper/chain.h"

typedef struct {
    Program program;
    Words command;
    size_t tool_index; // Which word names the compiler itself: 0, unless launchers come first.
    const char *name;  // Its file name.
    ToolFamily family;
    const char *launcher; // The name of one that we run, or NULL.
    bool named_by_path;   // The caller gave its path, so it knows which program runs.
} Compiler;

// `arguments` are the wrapper's own, with its name. Extends the chain. Returns 0, or else the exit
// status after printing why there is no compiler.
int compiler_choose(const Chain *chain, Words arguments, Compiler *compiler);

// The program at `path`, with `command` as its arguments and its name. Nothing is searched for.
Compiler compiler_take_as_given(const Chain *chain, const char *path, Words command);

// The word that names the compiler's file: that at `tool_index`, or the `zig` of `zig cc`.
const char *compiler_file(const Compiler *compiler);

#endif
