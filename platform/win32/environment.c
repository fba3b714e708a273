// The surroundings of this process: its variables, folders, parent and machine.
#include "platform/win32/win32.h"

#include "base/words.h"

const OsTraits OS_TRAITS = {
    .separators = "\\/",
    .list_separator = ';',
    .null_device = "NUL",
    .program_suffix = ".exe",
    .library_suffix = ".dll",
    .windows_conventions = true,
    // A pseudoconsole wraps lines and adds escape codes of its own.
    .pseudo_terminals = false,
};

const char *os_getenv(const char *name)
{
    // Callers keep what they are given, so values last as long as the process.
    static Arena values = {.exhausted = error_out_of_memory};
    Arena scratch = scratch_arena();
    const wchar_t *wide_name = wide_text(&scratch, name);
    const char *value = NULL;
    // This counts the terminator, so only a variable that is unset gives 0.
    DWORD capacity = GetEnvironmentVariableW(wide_name, NULL, 0);
    if (capacity) {
        wchar_t *wide_value = arena_array(&scratch, capacity, sizeof *wide_value);
        GetEnvironmentVariableW(wide_name, wide_value, capacity);
        value = narrow_text(&values, wide_value);
    }
    arena_free(&scratch);
    return value;
}

const char *const *os_environment(Arena *arena)
{
    Words variables = {0};
    words_reserve(arena, &variables, 1);
    wchar_t *block = GetEnvironmentStringsW();
    for (const wchar_t *next = block; next && *next; next += wcslen(next) + 1) {
        words_append(arena, &variables, narrow_text(arena, next));
    }
    if (block) {
        FreeEnvironmentStringsW(block);
    }
    return variables.items;
}

OsError os_setenv(const char *name, const char *value)
{
    Arena scratch = scratch_arena();
    const wchar_t *wide_value = value ? wide_text(&scratch, value) : NULL;
    OsError error =
        scratch_finish(&scratch, SetEnvironmentVariableW(wide_text(&scratch, name), wide_value));
    return error == ERROR_ENVVAR_NOT_FOUND ? 0 : error;
}

void os_setenv_in(Arena *arena, const char *name, const char *value)
{
    (void)arena; // The system keeps the variables.
    os_setenv(name, value);
}

// `ask` is one of the calls that fill a buffer with a path and return its length.
static const char *path_from(Arena *arena, DWORD(WINAPI *ask)(DWORD, wchar_t *))
{
    Arena scratch = scratch_arena();
    wchar_t *path = arena_allocate(&scratch, WIDE_CAPACITY * sizeof *path);
    DWORD count = ask(WIDE_CAPACITY, path);
    const char *result = count && count < WIDE_CAPACITY ? narrow_path(arena, path) : NULL;
    arena_free(&scratch);
    return result;
}

static DWORD WINAPI get_own_program(DWORD capacity, wchar_t *path)
{
    return GetModuleFileNameW(NULL, path, capacity);
}

const char *os_own_program(Arena *arena)
{
    return path_from(arena, get_own_program);
}

// Wine's headers give it other types than Microsoft's do.
static DWORD WINAPI get_current_folder(DWORD capacity, wchar_t *path)
{
    return GetCurrentDirectoryW(capacity, path);
}

const char *os_current_folder(Arena *arena)
{
    return path_from(arena, get_current_folder);
}

const char *os_temporary_folder(Arena *arena)
{
    // It ends with a backslash.
    const char *folder = path_from(arena, GetTempPathW);
    return folder ? arena_string(arena, os_path_folder(slice_of(folder))) : ".";
}

OsError os_change_folder(const char *path)
{
    Arena scratch = scratch_arena();
    return scratch_finish(&scratch, SetCurrentDirectoryW(wide_full_path(&scratch, path)));
}

const char *os_host_name(Arena *arena)
{
    wchar_t name[MAX_PATH];
    DWORD capacity = MAX_PATH;
    return GetComputerNameExW(ComputerNameDnsHostname, name, &capacity) ? narrow_text(arena, name)
                                                                        : NULL;
}

uint64_t os_process_id(void)
{
    return GetCurrentProcessId();
}

int64_t os_available_memory_kib(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (!GlobalMemoryStatusEx(&memory)) {
        return OS_UNKNOWN;
    }
    // Windows refuses memory past the commit limit, however much is free.
    bool commit_is_tighter = memory.ullAvailPageFile < memory.ullAvailPhys;
    return (int64_t)((commit_is_tighter ? memory.ullAvailPageFile : memory.ullAvailPhys) / 1024);
}
