// Whether the word after `python -m` is a module's name, and so fit for the log.
#ifndef PROFILER_WATCH_PYTHON_MODULE_H
#define PROFILER_WATCH_PYTHON_MODULE_H

#include "platform/watch.h"

// Whether its file is in one of the usual places. `interpreter` is a path, or NULL.
bool python_module_exists(const OsProgram *program, const char *interpreter, const char *module);

#endif
