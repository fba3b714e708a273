// Looking for options by their starts. Those that only a job's fingerprint needs are looked for on
// request, so that no other job pays for them.
#include "toolchain/command_line/families.h"

size_t list_prefix_size(const char *list, Slice text)
{
    size_t longest = 0;
    for (const char *word = list; text.size && (word = strchr(word, *text.data)) != NULL; word++) {
        size_t size = word == list || word[-1] == ' ' ? strcspn(word, " ") : 0;
        if (size > longest && slice_equals(slice_take(text, size), (Slice){word, size})) {
            longest = size;
        }
    }
    return longest;
}

bool invocation_has(const Invocation *invocation, const char *options)
{
    for (const char *const *next = invocation->arguments; next && *next; next++) {
        if (list_has(options, slice_of(*next))) {
            return true;
        }
    }
    return false;
}

Words invocation_values(Arena *arena, const Invocation *invocation, const char *options)
{
    Words values = {0};
    for (const char *const *next = invocation->arguments; next && *next; next++) {
        size_t size = list_prefix_size(options, slice_of(*next));
        if (size && (*next)[size]) {
            words_append(arena, &values, *next + size);
        } else if (size && next[1] && (*next)[size - 1] != '=') {
            words_append(arena, &values, *++next);
        }
    }
    return values;
}
