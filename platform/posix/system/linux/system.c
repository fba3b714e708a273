// Linux's ways with processes.
#include "platform/posix/system/linux/linux.h"

#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/prctl.h>

Slice linux_read(const char *path, char *space, size_t capacity)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return (Slice){0};
    }
    ssize_t size = read(file, space, capacity);
    close(file);
    return (Slice){space, size < 0 ? 0 : (size_t)size};
}

int64_t linux_number_at(Slice words, size_t index)
{
    for (words = slice_trim(words); index--; words = slice_trim(words)) {
        slice_split(&words, ' ');
    }
    int64_t number;
    return slice_to_integer(slice_trim(slice_split(&words, ' ')), &number) ? number : OS_UNKNOWN;
}

// The path that was given to exec. Unlike /proc/self/exe, it works where /proc is not mounted, and
// saves the kernel from making a folder there for every compile.
static const char *path_as_executed(void)
{
    return (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
}

const char *os_own_program(Arena *arena)
{
    const char *path = os_real_path(arena, "/proc/self/exe");
    return path ? path : os_real_path(arena, path_as_executed());
}

OsIdentity os_own_identity(Arena *arena)
{
    (void)arena;
    OsFileInfo info;
    return os_path_info(path_as_executed(), &info) ? (OsIdentity){0} : info.identity;
}

const char *os_process_program(Arena *arena, int64_t id)
{
    char path[64];
    return os_link_target(arena, linux_process_file(&BUFFER_IN(path), (pid_t)id, "exe"));
}

void system_die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL);
}

bool system_adopt_orphans(void)
{
    return prctl(PR_SET_CHILD_SUBREAPER, 1UL) == 0;
}
