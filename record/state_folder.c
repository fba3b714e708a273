// Choosing and making the user's state folder.
#include "record/state_folder.h"

#include "base/format.h"

#include <inttypes.h>

static const char *absolute_path_in(const char *variable)
{
    const char *path = os_getenv(variable);
    return os_path_is_absolute(slice_of(path)) ? path : NULL;
}

// NULL at the top.
static const char *parent_of(Arena *arena, const char *path)
{
    Slice parent = os_path_folder(slice_of(path));
    return parent.size && parent.size < strlen(path) ? arena_string(arena, parent) : NULL;
}

// Under `sudo -E`, what root made in a user's home would lock that user out of it.
static bool is_in_another_users_home(Arena *arena, const char *path)
{
    if (os_user_id() != 0) {
        return false;
    }
    OsFileInfo info;
    while (path && os_path_info(path, &info)) {
        path = parent_of(arena, path);
    }
    return path && info.owner != 0;
}

static const char *system_state_folder(Arena *arena)
{
    if (OS_TRAITS.windows_conventions) {
        return absolute_path_in("LOCALAPPDATA");
    }
    const char *state = absolute_path_in("XDG_STATE_HOME");
    const char *home = absolute_path_in("HOME");
    state = state || !home ? state : os_path_join(arena, home, ".local/state");
    return is_in_another_users_home(arena, state) ? NULL : state;
}

const char *state_folder_root(Arena *arena)
{
    const char *given = absolute_path_in(STATE_VARIABLE);
    if (given) {
        return arena_string(arena, slice_of(given));
    }
    const char *state = system_state_folder(arena);
    return state ? os_path_join(arena, state, "procstat")
                 : os_path_join(arena, os_temporary_folder(arena),
                                arena_format(arena, "procstat-%" PRIu64, os_user_id()));
}

const char *state_folder(Arena *arena, const char *name)
{
    return os_path_join(arena, state_folder_root(arena), name);
}

static OsError make_with_parents(Arena *arena, const char *path)
{
    OsError error = os_make_folder(path);
    const char *parent = parent_of(arena, path);
    if (parent && os_error_is_missing(error) && !(error = make_with_parents(arena, parent))) {
        error = os_make_folder(path);
    }
    return error;
}

bool state_folder_is_usable(Arena *arena, const char *folder)
{
    return os_folder_is_private(folder) && os_folder_is_private(parent_of(arena, folder));
}

const char *state_folder_make(Arena *arena, const char *folder)
{
    OsError error = make_with_parents(arena, folder);
    if (error) {
        return os_error_text(error);
    }
    return state_folder_is_usable(arena, folder) ? NULL : "it is not private to this user";
}
