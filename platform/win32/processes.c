// Other processes' origins, figures and commands, and the machine's processors.
#include "platform/process_lists.h"
#include "platform/quoting.h"
#include "platform/win32/win32.h"

#include <psapi.h>

enum {
    ENVIRONMENT_LIMIT = 1 << 20,
    SMALLEST_PAGE = 4096,
};

// ---- Origins, without listing every process of the machine, which takes milliseconds ----

// PROCESS_BASIC_INFORMATION
typedef struct {
    void *exit_status;
    const void *environment_block; // The PEB, in that process.
    void *affinity_priority_and_id[3];
    ULONG_PTR parent;
} Basics;

// Zeros if the system will not say.
static Basics basics_of(HANDLE process)
{
    typedef LONG(WINAPI * Query)(HANDLE, int kind, void *, ULONG, ULONG *);
    Query query = (Query)system_function(L"ntdll.dll", "NtQueryInformationProcess");
    Basics basics;
    return query && query(process, 0, &basics, sizeof basics, NULL) == 0 ? basics : (Basics){0};
}

int64_t os_parent_id(void)
{
    return (DWORD)basics_of(GetCurrentProcess()).parent;
}

static const char *program_of(Arena *arena, HANDLE process)
{
    wchar_t path[4 * MAX_PATH];
    DWORD capacity = 4 * MAX_PATH;
    return QueryFullProcessImageNameW(process, 0, path, &capacity) ? narrow_text(arena, path)
                                                                   : NULL;
}

const char *os_process_program(Arena *arena, int64_t id)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)id);
    if (!process) {
        return NULL;
    }
    const char *program = program_of(arena, process);
    CloseHandle(process);
    return program;
}

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)id);
    if (!process) {
        return false;
    }
    Arena scratch = scratch_arena();
    const char *program = program_of(&scratch, process);
    FILETIME start;
    FILETIME unused;
    bool known = program && GetProcessTimes(process, &start, &unused, &unused, &unused);
    if (known) {
        *origin = process_origin(id, (DWORD)basics_of(process).parent, clock_date_us(start),
                                 os_path_name(slice_of(program)));
    }
    arena_free(&scratch);
    CloseHandle(process);
    return known;
}

// ---- Figures ----

// The start of SYSTEM_PROCESS_INFORMATION.
typedef struct {
    ULONG next_offset;
    ULONG thread_count;
    FILETIME reserved[3];
    FILETIME created;
    FILETIME user;
    FILETIME system;
    void *name[2];
    LONG priority;
    ULONG_PTR id;
} ListedProcess;

// Wine answers GetProcessTimes with the caller's own times. Its list of all processes is right.
static void read_times_under_wine(uint64_t id, OsFigures *figures)
{
    enum {
        SYSTEM_PROCESS_INFORMATION_CLASS = 5,
        LIST_CAPACITY = 1 << 20
    };
    typedef LONG(WINAPI * Query)(int kind, void *, ULONG, ULONG *);
    Query query = (Query)system_function(L"ntdll.dll", "NtQuerySystemInformation");
    Buffer list = {0};
    bool listed = query && buffer_reserve(&list, LIST_CAPACITY) &&
                  query(SYSTEM_PROCESS_INFORMATION_CLASS, list.data, LIST_CAPACITY, NULL) == 0;
    for (const char *next = listed ? list.data : NULL; next;) {
        const ListedProcess *process = (const ListedProcess *)(const void *)next;
        if (process->id == id) {
            figures->user_us = clock_duration_us(process->user);
            figures->system_us = clock_duration_us(process->system);
        }
        next = process->next_offset ? next + process->next_offset : NULL;
    }
    buffer_free(&list);
}

static void read_times(HANDLE process, uint64_t id, OsFigures *figures)
{
    FILETIME unused;
    FILETIME system;
    FILETIME user;
    if (system_function(L"ntdll.dll", "wine_get_version")) {
        read_times_under_wine(id, figures);
    } else if (GetProcessTimes(process, &unused, &unused, &system, &user)) {
        figures->user_us = clock_duration_us(user);
        figures->system_us = clock_duration_us(system);
    }
}

bool os_process_figures(uint64_t id, OsFigures *figures)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) {
        return false;
    }
    *figures = (OsFigures){.has_ended = WaitForSingleObject(process, 0) != WAIT_TIMEOUT};
    read_times(process, id, figures);
    DWORD code;
    PROCESS_MEMORY_COUNTERS memory;
    if (figures->has_ended && GetExitCodeProcess(process, &code)) {
        figures->ending_is_known = true;
        figures->ending.code = code;
    } else if (K32GetProcessMemoryInfo(process, &memory, sizeof memory)) {
        figures->resident_kib = (int64_t)(memory.WorkingSetSize / 1024);
    }
    CloseHandle(process);
    return true;
}

int64_t os_process_peak_kib(uint64_t id)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)id);
    if (!process) {
        return OS_UNKNOWN;
    }
    PROCESS_MEMORY_COUNTERS memory;
    bool known = K32GetProcessMemoryInfo(process, &memory, sizeof memory);
    CloseHandle(process);
    return known ? (int64_t)(memory.PeakWorkingSetSize / 1024) : OS_UNKNOWN;
}

// ---- Commands ----

// UNICODE_STRING, whose text is in the other process.
typedef struct {
    USHORT size;
    USHORT capacity;
    const char *text;
} RemoteText;

// The start of RTL_USER_PROCESS_PARAMETERS. Microsoft documents `file` and `line`, and shows the
// others as reserved; no call gives another process's folder or environment.
typedef struct {
    ULONG reserved[4];
    void *console_and_streams[5];
    RemoteText folder;
    void *folder_handle;
    RemoteText library_path;
    RemoteText file;
    RemoteText line;
    const char *environment;
} Parameters;

static bool read_remote(HANDLE process, const void *address, void *bytes, size_t size)
{
    return ReadProcessMemory(process, address, bytes, size, NULL);
}

static bool read_parameters(HANDLE process, Parameters *parameters)
{
    // Their address is the fifth word of the PEB.
    const void *block[5];
    return read_remote(process, basics_of(process).environment_block, (void *)block,
                       sizeof block) &&
           read_remote(process, block[4], parameters, sizeof *parameters);
}

static const char *read_text(Arena *arena, HANDLE process, RemoteText remote)
{
    wchar_t *text = arena_array(arena, remote.size / sizeof *text + 2, sizeof *text);
    bool read = remote.size && read_remote(process, remote.text, text, remote.size);
    return read ? narrow_path(arena, text) : NULL;
}

// The block's size is not known, so it is read page by page up to the empty string that ends it.
static Words read_environment(Arena *arena, HANDLE process, const char *address)
{
    Words variables = {0};
    Buffer block = {0};
    size_t start = 0;
    size_t next = 0;
    for (bool ended = false; !ended && block.size < ENVIRONMENT_LIMIT;) {
        size_t size = SMALLEST_PAGE - (uintptr_t)(address + block.size) % SMALLEST_PAGE;
        if (!buffer_reserve(&block, size) ||
            !read_remote(process, address + block.size, block.data + block.size, size)) {
            break;
        }
        block.size += size;
        const wchar_t *text = (const wchar_t *)(const void *)block.data;
        for (; !ended && next < block.size / sizeof *text; next++) {
            ended = !text[next] && next == start;
            if (!text[next] && !ended) {
                words_append(arena, &variables, narrow_text(arena, text + start));
                start = next + 1;
            }
        }
    }
    buffer_free(&block);
    return variables;
}

static Words split_line(Arena *arena, Slice line)
{
    Words words = {0};
    Buffer word = {0};
    quoting_take_program(&line, &word);
    do {
        words_append(arena, &words, arena_string(arena, buffer_slice(&word)));
    } while (quoting_take_argument(&line, &word) != QUOTING_NO_WORD);
    buffer_free(&word);
    return words;
}

// Windows ends the current folder with a backslash, which only a drive's root needs.
static const char *without_last_separator(Arena *arena, const char *folder)
{
    Slice text = slice_of(folder);
    return text.size > 3 && slice_ends_with(text, "\\")
               ? arena_string(arena, slice_take(text, text.size - 1))
               : folder;
}

// CMake calls a program by its 8.3 name if its path has spaces. The second word may be a compiler.
static void spell_out_programs(Arena *arena, OsProcessCommand *command)
{
    command->file = command->file ? os_long_name(arena, command->file) : NULL;
    for (size_t i = 0; i < 2 && i < command->arguments.count; i++) {
        command->arguments.items[i] = os_long_name(arena, command->arguments.items[i]);
    }
}

bool os_process_command(Arena *arena, uint64_t id, OsProcessCommand *command)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, (DWORD)id);
    if (!process) {
        return false;
    }
    Parameters parameters;
    const char *line =
        read_parameters(process, &parameters) ? read_text(arena, process, parameters.line) : NULL;
    if (line) {
        *command = (OsProcessCommand){
            .file = read_text(arena, process, parameters.file),
            .folder = without_last_separator(arena, read_text(arena, process, parameters.folder)),
            .arguments = split_line(arena, slice_of(line)),
            .environment = read_environment(arena, process, parameters.environment),
        };
        spell_out_programs(arena, command);
    }
    CloseHandle(process);
    return line != NULL;
}

// ---- The machine ----

int64_t os_processor_count(void)
{
    // The mask covers one group of up to 64 processors, so it tells only of a restriction.
    DWORD_PTR allowed;
    DWORD_PTR all;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) || allowed == all) {
        return figure_max(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
    }
    int64_t count = 0;
    for (; allowed; allowed &= allowed - 1) {
        count++;
    }
    return figure_max(count, 1);
}

// Windows has no such limits, short of a job object's.
const char *os_tight_limit(void)
{
    return NULL;
}

int64_t os_machine_cpu_us(void)
{
    FILETIME idle;
    FILETIME system; // Includes the idle time.
    FILETIME user;
    // Wine's headers do not declare it.
    typedef BOOL(WINAPI * Query)(FILETIME *, FILETIME *, FILETIME *);
    Query query = (Query)system_function(L"kernel32.dll", "GetSystemTimes");
    return query && query(&idle, &system, &user)
               ? clock_duration_us(system) + clock_duration_us(user) - clock_duration_us(idle)
               : OS_UNKNOWN;
}
