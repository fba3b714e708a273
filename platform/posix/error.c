// Errors are errno values.
#include "platform/os.h"

#include <errno.h>

const char *os_error_text(OsError error)
{
    return strerror(error);
}

bool os_error_is_missing(OsError error)
{
    return error == ENOENT || error == ENOTDIR;
}

bool os_error_is_broken_pipe(OsError error)
{
    return error == EPIPE;
}

bool os_error_is_shortage(OsError error)
{
    return error == EMFILE || error == ENFILE || error == EAGAIN || error == ENOMEM;
}
