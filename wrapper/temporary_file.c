// Files through which a compiler reports to us.
#include "wrapper/temporary_file.h"

#include "base/buffer.h"
#include "platform/os.h"

const char *temporary_path(Arena *arena, const char *folder, const char *prefix)
{
    Buffer name = BUFFER_ON(arena);
    buffer_append_string(&name, prefix);
    buffer_append_unsigned(&name, os_process_id());
    buffer_append_byte(&name, '-');
    buffer_append_integer(&name, os_utc_us() % 1000000);
    return os_path_join(arena, folder, buffer_string(&name));
}

const char *temporary_file_create(Arena *arena, const char *prefix)
{
    const char *path = temporary_path(arena, os_temporary_folder(arena), prefix);
    OsFile file;
    return os_open(path, OS_OPEN_NEW, &file) || os_close(file) ? NULL : path;
}
