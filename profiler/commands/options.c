// Matching arguments to options, and checking their values.
#include "profiler/commands/options.h"

#include "base/array.h"
#include "budget/size.h"
#include "platform/os.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

// Sets `attached` to a value that the same argument holds, or to NULL.
static const Option *find_option(const Syntax *syntax, const char *argument, const char **attached)
{
    for (size_t i = 0; i < syntax->option_count; i++) {
        const Option *option = &syntax->options[i];
        Slice rest = slice_of(argument);
        if (slice_accept(&rest, option->name) && (!rest.size || rest.data[0] == '=')) {
            *attached = rest.size ? rest.data + 1 : NULL;
            return option;
        }
        if (argument[1] == option->letter) {
            *attached = argument[2] ? argument + 2 : NULL;
            return option;
        }
    }
    return NULL;
}

// Returns how many arguments it took, or 0 after a message.
static size_t take_option(const Syntax *syntax, char *const *arguments)
{
    const char *attached;
    const Option *option = find_option(syntax, arguments[0], &attached);
    if (!option) {
        message("unknown option %s; see `" PROGRAM_NAME " %s --help`", arguments[0],
                syntax->command);
    } else if (option->flag && attached) {
        message("%s takes no value", option->name);
    } else if (option->flag) {
        *option->flag = true;
        return 1;
    } else if (attached || arguments[1]) {
        const char *value = attached ? attached : arguments[1];
        if (option->values) {
            ARRAY_PUSH(option->values, value);
        } else {
            *option->value = value;
        }
        return attached ? 1 : 2;
    } else {
        message("%s needs a value", arguments[0]);
    }
    return 0;
}

bool options_parse(const Syntax *syntax, char **arguments, size_t *operand_count, int *status)
{
    *operand_count = 0;
    bool only_operands = false;
    for (size_t i = 0, taken; arguments[i]; i += taken) {
        Slice argument = slice_of(arguments[i]);
        taken = 1;
        if (only_operands || argument.size < 2 || argument.data[0] != '-') {
            arguments[(*operand_count)++] = arguments[i];
            only_operands |= syntax->takes_command;
        } else if (slice_is(argument, "--")) {
            only_operands = true;
        } else if (slice_is(argument, "--help") || slice_is(argument, "-h")) {
            os_write(os_standard(OS_STDOUT), slice_of(syntax->help));
            *status = STATUS_OK;
            return false;
        } else if (!(taken = take_option(syntax, arguments + i))) {
            *status = STATUS_ERROR;
            return false;
        }
    }
    return true;
}

bool option_choice(const char *option, const char *value, const char *const *names, size_t count,
                   size_t *choice)
{
    for (size_t i = 0; value && i < count; i++) {
        if (slice_is_folded(slice_of(value), names[i])) {
            *choice = i;
            return true;
        }
    }
    if (value) {
        Buffer list = {0};
        for (size_t i = 0; i < count; i++) {
            buffer_format(&list, "%s%s", !i ? "" : i + 1 < count ? ", " : " or ", names[i]);
        }
        message("%s takes %s, not \"%s\"", option, buffer_string(&list), value);
        buffer_free(&list);
    }
    return !value;
}

bool option_limit(const char *option, const char *value, size_t *limit)
{
    if (!value) {
        return true;
    }
    int64_t number = INT32_MAX;
    if (!slice_is_folded(slice_of(value), "all") &&
        (!slice_to_integer(slice_of(value), &number) || number < 1)) {
        message("%s takes a number from 1 up, or all, not \"%s\"", option, value);
        return false;
    }
    *limit = (size_t)(number < INT32_MAX ? number : INT32_MAX);
    return true;
}

bool option_size(const char *option, const char *value, int64_t *size_kib)
{
    if (value && !size_parse(value, size_kib)) {
        message("%s takes a size with its unit, such as 4G or 512M, not \"%s\"", option, value);
        return false;
    }
    return true;
}
