// The folder in which the programs keep what they remember for one user.
#ifndef RECORD_STATE_FOLDER_H
#define RECORD_STATE_FOLDER_H

#include "platform/os.h"

// By this `run` gives its own state folder to the wrappers, whatever the build does to HOME.
#define STATE_VARIABLE "PROCSTAT_STATE"

const char *state_folder_root(Arena *arena);

// The path of the folder `name` in it, which may not exist yet: under XDG_STATE_HOME,
// ~/.local/state or LOCALAPPDATA. A user who has none of them gets one in the temporary folder.
const char *state_folder(Arena *arena, const char *name);

// Makes a folder that state_folder named, for this user alone. Returns NULL, or why it cannot be
// used, as one line with no full stop.
const char *state_folder_make(Arena *arena, const char *folder);

// Whether it exists, and no other user can have put anything in it.
bool state_folder_is_usable(Arena *arena, const char *folder);

#endif
