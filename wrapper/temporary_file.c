// Files through which a compiler reports to us.
#include "wrapper/temporary_file.h"

#include "base/buffer.h"
#include "platform/os.h"

const char *temporary_file_create(Arena *arena, const char *prefix)
{
    Buffer name = {0};
    buffer_append_string(&name, prefix);
    buffer_append_unsigned(&name, os_process_id());
    buffer_append_byte(&name, '-');
    buffer_append_integer(&name, os_utc_us());
    const char *path =
        os_path_join(arena, os_temporary_folder(arena), arena_string(arena, buffer_slice(&name)));
    buffer_free(&name);
    OsFile file;
    return os_open(path, OS_OPEN_NEW, &file) || os_close(file) ? NULL : path;
}
