// Environments as lists, so that another process's can be read like our own.
#ifndef TOOLCHAIN_VARIABLES_H
#define TOOLCHAIN_VARIABLES_H

// The variable that tells a wrapper that another is above it.
#define TRIED_VARIABLE "PROCSTAT_TRIED"

// The setting by which `run` tells a wrapper that the build will ignore its failure.
#define TRIAL_VARIABLE "PROCSTAT_TRIAL"

// The value of `name` in a list of NAME=VALUE words that ends with NULL, or NULL if it is not
// there. The list may itself be NULL.
const char *variable_in(const char *const *list, const char *name);

#endif
