// What `procstat-build run` and the wrapper agree on about the folders of links that `run` makes.
//
//     procstat/wrapper/ccache             a copy of the wrapper (report/run/links.c says why so
//     named) procstat/wrapper/procstat-cc        a link to it procstat/links/KEY/bin/gcc more links
//     to it, which go first on PATH procstat/links/KEY/launchers/ccache
//     procstat/links/KEY/search-path      the folders that hold the real programs
#ifndef TOOLCHAIN_LINK_FOLDER_H
#define TOOLCHAIN_LINK_FOLDER_H

#include "toolchain/search.h"

#define LINK_FOLDER_SEARCH_PATH "search-path"

// The variable that tells a wrapper that another is above it.
#define TRIED_VARIABLE "PROCSTAT_TRIED"

// Whether `folder` is, by its spelling, one that holds such links.
bool link_folder_matches(Slice folder);

// Whether `path` is, by its spelling, the copy of the wrapper.
bool link_folder_holds_wrapper(const char *path);

// The folders that held the real programs when the links in `folder` were made.
Words link_folder_search_path(Arena *arena, const char *folder);

#endif
