// Paths as logs hold them, whichever system wrote the log and whichever reads it.
//
// A tidy path has forward slashes, no "." parts, ".." only at its start, and no slash at its end
// unless it is a root. The current folder is empty.
#ifndef RECORD_TIDY_PATH_H
#define RECORD_TIDY_PATH_H

#include "base/buffer.h"

// Whether it starts with a drive or a server.
bool path_is_from_windows(Slice path);

bool path_is_absolute(Slice path);

// A URL may stand where a file's name should, and hold a password. Returns the size of the path up
// to the end of a scheme, such as `https:`, or 0 if it has none.
size_t path_scheme_end(Slice path);

// Whether it is relative, tidy as it stands, and stays within its folder. It may say no wrongly.
bool path_is_plain(Slice path);

// Goes from the tidy path in the buffer to `path`, as `cd` would. The buffer says if memory
// ran out.
void path_follow_unchecked(Buffer *tidy, Slice path, bool backslashes_separate);

// Where `path` leads from `folder` on this system. The arena must have an `exhausted` handler.
Slice path_tidy(Arena *arena, Slice folder, Slice path);

// Each of the rest takes tidy paths.

// The folder that holds the path. A root holds itself.
Slice path_parent(Slice path);

// The deepest folder that is, or holds, both. It is a part of `a`.
Slice path_common(Slice a, Slice b);

// Spells the path in the buffer as seen from `folder`, if that is shorter.
Slice path_seen_from(Buffer *tidy, Slice folder);

#endif
