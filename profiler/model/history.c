// Naming histories, and keeping them within their bounds.
//
// Each history NAME.csv has an empty file NAME.csv.lock, on which every run that writes to it holds
// a shared lock. It is trimmed or removed only under the exclusive lock, so no row is lost to that.
#include "profiler/model/history.h"

#include "base/ascii.h"
#include "base/format.h"
#include "base/hash.h"
#include "profiler/model/load.h"
#include "profiler/model/trimming.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"
#include "record/state_folder.h"

#include <inttypes.h>

enum {
    NAME_LIMIT = 40,
    // Another run that is trimming the history needs well under a second.
    LOCK_PATIENCE_US = 10000000,
    LOCK_PAUSE_US = 10000,
};

static const char *history_folder(Arena *arena)
{
    return state_folder(arena, "history");
}

// The directory's own name is for people who look in the folder, and the hash tells it from others.
const char *history_path(Arena *arena)
{
    const char *real = os_real_path(arena, ".");
    Slice directory = slice_of(real ? real : os_current_folder(arena));
    char *name = arena_string(arena, slice_take(os_path_name(directory), NAME_LIMIT));
    for (char *next = name; *next; next++) {
        if (!ascii_is_alphanumeric(*next)) {
            *next = '_';
        }
    }
    return os_path_join(
        arena, history_folder(arena),
        arena_format(arena, "%s-%016" PRIx64 ".csv", name, hash_add(HASH_START, directory)));
}

const char *history_default_log(Arena *arena)
{
    const char *path = history_path(arena);
    OsFileInfo history;
    OsFileInfo local;
    bool has_history =
        state_folder_is_usable(arena, history_folder(arena)) && !os_path_info(path, &history);
    if (!os_path_info(DEFAULT_LOG, &local) &&
        (!has_history || local.modified_us > history.modified_us)) {
        return DEFAULT_LOG;
    }
    return has_history ? path : NULL;
}

// ---- The bound on their number ----

typedef struct {
    Arena *arena;
    const char *folder;
    Words paths;
    ARRAY(SortItem) by_age;
} Listing;

static const char *lock_path(Arena *arena, const char *history)
{
    return arena_join(arena, history, ".lock", "");
}

static void list_history(void *context, const char *name, bool is_folder)
{
    Listing *listing = context;
    const char *path = os_path_join(listing->arena, listing->folder, name);
    OsFileInfo info;
    if (!is_folder && slice_ends_with(slice_of(name), ".csv") && !os_path_info(path, &info)) {
        ARRAY_PUSH(&listing->by_age, (SortItem){-info.modified_us, listing->paths.count});
        words_append(listing->arena, &listing->paths, path);
    }
}

// A lock guards nothing once its file has been removed, since the next run makes another.
static bool is_current(OsFile lock, const char *path)
{
    OsFileInfo held;
    OsFileInfo named;
    return !os_file_info(lock, &held) && !os_path_info(path, &named) &&
           os_identity_equals(held.identity, named.identity);
}

// Opens the history's lock file and locks it. OS_NO_FILE if that is held, or was just removed.
static OsError try_lock(Arena *arena, const char *history, bool exclusive, OsFile *lock)
{
    const char *path = lock_path(arena, history);
    OsError error = os_open(path, OS_OPEN_APPEND, lock);
    if (error) {
        *lock = OS_NO_FILE;
    } else if (os_try_lock(*lock, exclusive) == OS_LOCK_BUSY || !is_current(*lock, path)) {
        os_close(*lock);
        *lock = OS_NO_FILE;
    }
    return error;
}

static void remove_unless_in_use(Arena *arena, const char *history)
{
    OsFile lock;
    if (!try_lock(arena, history, true, &lock) && lock != OS_NO_FILE) {
        os_remove(history);
        os_remove(lock_path(arena, history));
        os_close(lock);
    }
}

static void make_room_for_one_more(Arena *arena, const char *folder)
{
    Listing listing = {.arena = arena, .folder = folder};
    os_list_folder(folder, list_history, &listing);
    order_sort(listing.by_age.items, listing.by_age.count);
    for (size_t i = HISTORY_DIRECTORY_LIMIT - 1; i < listing.by_age.count; i++) {
        remove_unless_in_use(arena, listing.paths.items[listing.by_age.items[i].index]);
    }
    ARRAY_FREE(&listing.by_age);
}

static OsError keep_within_bounds_and_lock(Arena *arena, const char *folder, const char *path)
{
    OsFile lock;
    OsFileInfo info;
    if (os_path_info(path, &info)) {
        make_room_for_one_more(arena, folder);
    } else if (info.size > HISTORY_LIMIT_BYTES && !try_lock(arena, path, true, &lock) &&
               lock != OS_NO_FILE) {
        trimming_apply(arena, path, HISTORY_LIMIT_BYTES);
        os_close(lock);
    }
    int64_t deadline_us = os_monotonic_us() + LOCK_PATIENCE_US;
    OsError error;
    while (!(error = try_lock(arena, path, false, &lock)) && lock == OS_NO_FILE &&
           os_monotonic_us() < deadline_us) {
        os_sleep_us(LOCK_PAUSE_US);
    }
    return error; // The lock stays open.
}

const char *history_open(Arena *arena, const char **why)
{
    const char *folder = history_folder(arena);
    const char *path = history_path(arena);
    const char *problem = state_folder_make(arena, folder);
    OsError error = problem ? 0 : keep_within_bounds_and_lock(arena, folder, path);
    if (problem || error) {
        *why = arena_format(arena, "cannot keep a history in %s: %s", folder,
                            problem ? problem : os_error_text(error));
        return NULL;
    }
    return path;
}
