// The columns `inputs` and `outputs`, which job_files.h describes.
#ifndef TOOLCHAIN_FILES_TIMED_FILES_H
#define TOOLCHAIN_FILES_TIMED_FILES_H

#include "record/row.h"
#include "record/seen_files.h"

// The row must have its `kind`, `usage` and `ancestors`.
void timed_files_spell(const SeenFiles *files, Row *row);

#endif
