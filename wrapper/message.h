// The wrapper's own words to the user.
#ifndef WRAPPER_MESSAGE_H
#define WRAPPER_MESSAGE_H

#include "base/slice.h"

// Writes "procstat-cc: ", the strings and a newline to standard error, in one write.
#define MESSAGE(...) message_print((const char *const[]){__VA_ARGS__, NULL})

void message_print(const char *const *parts);

#endif
