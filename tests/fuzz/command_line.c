// Command lines and response files: the first byte picks the family, the rest is a response file.
#include "base/ascii.h"
#include "toolchain/command_line/command_column.h"
#include "toolchain/command_line/response_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// No sign that could belong to a value, or that a log would have to quote.
static void require_plain(Slice command)
{
    for (size_t i = 0; i < command.size; i++) {
        if (!ascii_is_alphanumeric(command.data[i]) && !strchr(" _-+=:/$", command.data[i])) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    Arena arena = {.exhausted = abort};
    ToolFamily family = (ToolFamily)(data[0] % (TOOL_PROCSTAT + 1));
    char *contents = arena_string(&arena, (Slice){(const char *)data + 1, size - 1});
    Words split = {0};
    (family == TOOL_RUSTC ? response_split_lines : response_split_gnu)(&arena, contents, size - 1,
                                                                       &split);

    // Each word gets memory of its own, so that ASan sees a read past its end. None may name a
    // real file to be read.
    Words words = {0};
    for (size_t i = 0; i < split.count; i++) {
        const char *word = split.items[i] + strspn(split.items[i], "@");
        char *copy = malloc(strlen(word) + 1);
        words_append(&arena, &words, copy ? memcpy(copy, word, strlen(word) + 1) : NULL);
    }
    if (words.count) {
        tool_family(words.items[0]);
        CommandLine command = {words.items, words.items[words.count - 1], words.items};
        Invocation invocation = invocation_read(&arena, family, command);
        require_plain(command_column_of_tool(&arena, &invocation, words.items, words));
        require_plain(command_column_of_generator(&arena, command));
    }
    for (size_t i = 0; i < words.count; i++) {
        free((void *)words.items[i]);
    }
    arena_free(&arena);
    return 0;
}
