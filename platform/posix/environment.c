// The surroundings of this process: its variables, folders, user and host.
#include "platform/os.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

// POSIX puts it in no header.
extern char **environ; // NOLINT(readability-redundant-declaration)

const OsTraits OS_TRAITS = {
    .separators = "/",
    .list_separator = ':',
    .null_device = "/dev/null",
    .program_suffix = "",
#ifdef __APPLE__
    .library_suffix = ".dylib",
#else
    .library_suffix = ".so",
#endif
    .windows_conventions = false,
    .pseudo_terminals = true,
};

// NOLINTNEXTLINE(readability-non-const-parameter): the Win32 back end writes to both.
void os_start(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
}

const char *os_getenv(const char *name)
{
    return getenv(name);
}

const char *const *os_environment(Arena *arena)
{
    (void)arena;
    return (const char *const *)environ;
}

OsError os_setenv(const char *name, const char *value)
{
    return (value ? setenv(name, value, 1) : unsetenv(name)) == 0 ? 0 : errno;
}

void os_setenv_in(Arena *arena, const char *name, const char *value)
{
    unsetenv(name);
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **variables = arena_array(arena, count + 2, sizeof *variables);
    memcpy(variables, environ, count * sizeof *variables);
    variables[count] = arena_join(arena, name, "=", value);
    environ = variables;
}

const char *os_current_folder(Arena *arena)
{
    char path[PATH_MAX];
    return getcwd(path, sizeof path) ? arena_string(arena, slice_of(path)) : NULL;
}

OsError os_change_folder(const char *path)
{
    return chdir(path) == 0 ? 0 : errno;
}

const char *os_host_name(Arena *arena)
{
    struct utsname names;
    return uname(&names) >= 0 ? arena_string(arena, slice_of(names.nodename)) : NULL;
}

const char *os_temporary_folder(Arena *arena)
{
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] == '/' ? arena_string(arena, slice_of(folder)) : "/tmp";
}

uint64_t os_user_id(void)
{
    return geteuid();
}

uint64_t os_process_id(void)
{
    return (uint64_t)getpid();
}

int64_t os_parent_id(void)
{
    return getppid();
}
