// Looking for the options that only a job's fingerprint needs, so that no other job pays for them.
#include "toolchain/command_line/families.h"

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
        for (Slice rest = slice_of(**next == '-' ? options : ""); rest.size;) {
            Slice option = slice_split(&rest, ' ');
            if (option.data[1] != (*next)[1] || strncmp(*next, option.data, option.size) != 0) {
                continue;
            }
            if ((*next)[option.size]) {
                words_append(arena, &values, *next + option.size);
            } else if (next[1] && !slice_ends_with(option, "=")) {
                words_append(arena, &values, *++next);
            }
            break;
        }
    }
    return values;
}

const char *invocation_find_in(Arena *arena, const Invocation *invocation, Words folders,
                               const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = os_path_join(arena, folders.items[i], name);
        if (file_info_in(arena, invocation->folder, path, &(OsFileInfo){0})) {
            return path;
        }
    }
    return NULL;
}
