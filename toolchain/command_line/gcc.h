// What is gathered from the command line of a gcc-style driver, before its outputs are named.
#ifndef TOOLCHAIN_COMMAND_LINE_GCC_H
#define TOOLCHAIN_COMMAND_LINE_GCC_H

#include "toolchain/command_line/families.h"

// In rising order of precedence: the earliest stop that is asked for wins.
typedef enum {
    STOP_AFTER_LINKING,
    STOP_AFTER_OBJECT,
    STOP_AFTER_ASSEMBLY,
    STOP_AFTER_SYNTAX_TREE,
    STOP_AFTER_ANALYSIS,
    STOP_AFTER_REWRITING,
    STOP_AFTER_CHECKING,
    STOP_AFTER_MODULE,
    STOP_AFTER_PREPROCESSING,
    STOP_AFTER_DEPENDENCIES,
} GccStop;

typedef struct {
    Arena *arena;
    Invocation invocation;
    GccStop stop;
    const char *suffix; // Of the file that the driver then writes for each source, or NULL.
    Slice language;     // From -x, for the inputs that follow.
    Words sources;      // Without headers.
    Words for_linker;
    Words for_preprocessor;
    const char *dump_prefix; // From -dumpdir.
    bool source_is_header;
    bool has_objects;
    bool emits_llvm;
    bool lists_settings;      // Macros or search paths.
    bool writes_dependencies; // -MD or -MMD.
    bool makes_archive;
    bool makes_header_unit;
    bool writes_module; // -fmodule-output, with no path.
    bool splits_debug_info;
    bool for_windows;
} GccReading;

// Fills in the outputs and the dependency file, where the command leaves them to the driver.
void gcc_name_outputs(GccReading *reading);

#endif
