// Walks the folders breadth first, so that a deep tree needs no recursion.
#include "profiler/model/log_search.h"

#include "platform/os.h"
#include "profiler/support/order.h"

typedef struct {
    Arena *arena;
    const char *folder; // The one being listed.
    Words folders;
    LogSearch found;
} Walk;

static bool may_be_log(Slice name)
{
    return slice_ends_with_folded(name, ".csv") || slice_ends_with_folded(name, ".tsv") ||
           slice_ends_with_folded(name, ".log") || slice_ends_with_folded(name, ".txt");
}

static void on_entry(void *context, const char *name, bool is_folder)
{
    Walk *walk = context;
    if (is_folder ? strcmp(name, ".git") != 0 : may_be_log(slice_of(name))) {
        words_append(walk->arena, is_folder ? &walk->folders : &walk->found.files,
                     os_path_join(walk->arena, walk->folder, name));
    }
}

LogSearch log_search(Arena *arena, const char *top)
{
    Walk walk = {.arena = arena};
    words_append(arena, &walk.folders, top);
    for (size_t i = 0; i < walk.folders.count; i++) {
        walk.folder = walk.folders.items[i];
        OsError error = os_list_folder(walk.folder, on_entry, &walk);
        if (error) {
            words_append(arena, &walk.found.failures,
                         arena_join(arena, walk.folder, ": ", os_error_text(error)));
        }
    }
    order_sort_words(walk.found.files);
    return walk.found;
}
