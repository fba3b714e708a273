// What `procstat-build run` and the wrapper agree on about the folders of links that `run` makes.
//
//     DATA/procstat/links/KEY/bin/gcc             the links, which go first on PATH
//     DATA/procstat/links/KEY/launchers/ccache
//     DATA/procstat/links/KEY/search-path         the folders that hold the real programs
#ifndef TOOLCHAIN_LINK_FOLDER_H
#define TOOLCHAIN_LINK_FOLDER_H

#include "toolchain/search.h"

#define LINK_FOLDER_SEARCH_PATH "search-path"

// The variable in which `run` keeps the user's own wrapper for rustc, having taken its place.
#define RUSTC_WRAPPER_VARIABLE "PROCSTAT_RUSTC_WRAPPER"

// The variable that tells a wrapper that another is above it.
#define TRIED_VARIABLE "PROCSTAT_TRIED"

// Whether `folder` is, by its spelling, one that holds such links.
bool link_folder_matches(Slice folder);

// The folders that held the real programs when the links in `folder` were made.
Words link_folder_search_path(Arena *arena, const char *folder);

#endif
