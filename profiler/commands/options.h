// A command's arguments: options in any place, and `--` before operands that look like them.
#ifndef PROFILER_COMMANDS_OPTIONS_H
#define PROFILER_COMMANDS_OPTIONS_H

#include "base/array.h"
#include "base/buffer.h"

typedef ARRAY(const char *) OptionValues;

typedef struct {
    const char *name; // "--format"
    char letter;      // Its short form, or 0.
    // One of these is set. A value is given as `--format json`, `--format=json` or `-fjson`.
    const char **value;
    bool *flag;
    OptionValues *values; // For an option that may be repeated.
} Option;

typedef struct {
    const char *command; // For messages.
    const char *help;
    const Option *options;
    size_t option_count;
    bool takes_command; // The options end at the first operand, since the rest are that one's own.
} Syntax;

// Moves the operands to the start of `arguments`, which ends with NULL, and counts them. Returns
// false if the command should end with `*status` instead: after --help, or after a message.
bool options_parse(const Syntax *syntax, char **arguments, size_t *operand_count, int *status);

// Each of these says what was expected if the value is not that. If the value is NULL, the option
// was not given, and the result stays as it is.

// One of the names, in any letter case.
bool option_choice(const char *option, const char *value, const char *const *names, size_t count,
                   size_t *choice);

// A positive number, or "all".
bool option_limit(const char *option, const char *value, size_t *limit);

// Such as 4G or 512M.
bool option_size(const char *option, const char *value, int64_t *size_kib);

#endif
