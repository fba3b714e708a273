// The empty files of a run, which say that it is going on, that it has lost nothing, and that
// nobody has warned of its budget's ledger.
#include "record/lost_rows.h"

#include "base/format.h"
#include "base/hash.h"
#include "record/state_folder.h"

#include <inttypes.h>

// A run that was killed leaves its files behind. No build takes a week.
#define ABANDONED_US INT64_C(604800000000)

static const char GOING[] = ".going";
static const char WHOLE[] = ".whole";
static const char QUIET[] = ".quiet";

static const char *runs_folder(Arena *arena)
{
    return state_folder(arena, "runs");
}

static const char *path_of(Arena *arena, const char *log, const char *run, const char *suffix)
{
    uint64_t hash = hash_add(hash_add(HASH_START, slice_of(log)), slice_of(run));
    return os_path_join(arena, runs_folder(arena),
                        arena_format(arena, "%" PRIx64 "%s", hash, suffix));
}

static bool create(const char *path)
{
    OsFile file;
    return !os_open(path, OS_OPEN_NEW, &file) && !os_close(file);
}

static void remove_if_abandoned(void *arena, const char *name, bool is_folder)
{
    const char *path = os_path_join(arena, runs_folder(arena), name);
    OsFileInfo info;
    if (!is_folder && !os_path_info(path, &info) && info.modified_us < os_utc_us() - ABANDONED_US) {
        os_remove(path);
    }
}

bool lost_rows_expect(Arena *arena, const char *log, const char *run)
{
    if (state_folder_make(arena, runs_folder(arena))) {
        return false;
    }
    os_list_folder(runs_folder(arena), remove_if_abandoned, arena);
    return create(path_of(arena, log, run, WHOLE)) && create(path_of(arena, log, run, QUIET)) &&
           create(path_of(arena, log, run, GOING));
}

bool lost_rows_report(Arena *arena, const char *log, const char *run)
{
    OsFileInfo info;
    if (os_path_info(path_of(arena, log, run, GOING), &info)) {
        return false;
    }
    OsError error = os_remove(path_of(arena, log, run, WHOLE));
    return !error || os_error_is_missing(error);
}

bool run_claim_ledger_warning(Arena *arena, const char *log, const char *run)
{
    OsFileInfo info;
    return !log || !run || os_path_info(path_of(arena, log, run, GOING), &info) ||
           !os_remove(path_of(arena, log, run, QUIET));
}

bool lost_rows_collect(Arena *arena, const char *log, const char *run)
{
    os_remove(path_of(arena, log, run, QUIET));
    // A build that empties the temporary folder may take both files, and that says nothing.
    bool is_going = !os_remove(path_of(arena, log, run, GOING));
    return os_remove(path_of(arena, log, run, WHOLE)) && is_going;
}
