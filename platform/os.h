// Everything that the programs ask of the operating system. Text is UTF-8 throughout.
//
// This layer reports facts and holds no policy. It is for single-threaded programs. A function
// that takes an arena returns memory from it, and needs the arena's `exhausted` handler to be set.
#ifndef PLATFORM_OS_H
#define PLATFORM_OS_H

#include "base/arena.h"

// A figure that the system cannot give.
#define OS_UNKNOWN INT64_C(-1)

// Unknown only if both are.
static inline int64_t figure_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

// The lesser of the figures that are known.
static inline int64_t figure_min(int64_t a, int64_t b)
{
    return a < 0 || (b >= 0 && b < a) ? b : a;
}

typedef struct {
    const char *separators;     // Between the parts of a path; the first is the one that we write.
    char list_separator;        // Between the folders of PATH.
    const char *null_device;    // "/dev/null" or "NUL".
    const char *program_suffix; // "" or ".exe".
    const char *library_suffix; // ".so", ".dylib" or ".dll".
    // Programs are known by the suffixes in PATHEXT, file names ignore case, and response files
    // are quoted as command lines are.
    bool windows_conventions;
    bool pseudo_terminals; // A captured stream can still be a terminal to the child.
} OsTraits;

extern const OsTraits OS_TRAITS;

// Call first in main. Makes the arguments UTF-8 and the standard streams binary.
void os_start(int *argc, char ***argv);

// ---- Errors ----

// The system's own code; 0 is success.
typedef int OsError;

// One line with no full stop, valid until the next call.
const char *os_error_text(OsError error);
bool os_error_is_missing(OsError error);
bool os_error_is_broken_pipe(OsError error);
bool os_error_is_shortage(OsError error); // Of descriptors, processes or memory.

// From now on a closed pipe or a file size limit fails the write instead of ending the process.
// Children are not affected.
void os_survive_failed_writes(void);

// ---- Open files ----

typedef intptr_t OsFile;
#define OS_NO_FILE ((OsFile)-1)

typedef enum {
    OS_STDIN,
    OS_STDOUT,
    OS_STDERR,
} OsStream;

typedef enum {
    OS_OPEN_READ,
    OS_OPEN_REPLACE, // Write; create it or empty it.
    OS_OPEN_NEW,     // Write; create it, as private as its folder at least, or fail if it exists.
    OS_OPEN_APPEND,  // Write at the end, and read if allowed; create it. Never waits for a reader.
    OS_OPEN_SHARED,  // Read, and write in place; create it as OS_OPEN_NEW does.
} OsOpenMode;

typedef enum {
    OS_FILE_REGULAR,
    OS_FILE_FOLDER,
    OS_FILE_OTHER,
} OsFileKind;

// Equal for two names or handles of one file.
typedef struct {
    uint64_t device;
    uint64_t number;
} OsIdentity;

typedef struct {
    OsFileKind kind;
    OsIdentity identity;
    int64_t size;
    int64_t modified_us; // Since 1970, UTC.
    // When it was last written, renamed or given another date. Unlike that date, it cannot be set.
    int64_t changed_us;
    uint64_t owner; // As os_user_id gives it. Not filled on Windows.
} OsFileInfo;

static inline bool os_identity_equals(OsIdentity a, OsIdentity b)
{
    return a.device == b.device && a.number == b.number;
}

OsFile os_standard(OsStream stream);

// Children do not inherit the file, and it never takes the place of a closed standard stream.
OsError os_open(const char *path, OsOpenMode mode, OsFile *file);

// Also releases the file's lock.
OsError os_close(OsFile file);

// Waits for some bytes and returns those that are ready; none means the end.
OsError os_read(OsFile file, void *bytes, size_t capacity, size_t *size);
OsError os_read_at(OsFile file, int64_t offset, void *bytes, size_t capacity, size_t *size);

// Writes it all, in one piece where the system allows. A console is given the text as Unicode.
OsError os_write(OsFile file, Slice bytes);

// For a file that is OS_OPEN_SHARED. A gap that this leaves before `offset` reads as zeros.
OsError os_shared_write(OsFile file, int64_t offset, Slice bytes);

OsError os_truncate(OsFile file, int64_t size);

// Fails for a standard stream that is closed.
OsError os_file_info(OsFile file, OsFileInfo *info);

// Whether two open files are one file, pipe or terminal, as after `2>&1`.
bool os_same_file(OsFile a, OsFile b);

typedef enum {
    OS_LOCK_TAKEN,
    OS_LOCK_BUSY,
    OS_LOCK_UNSUPPORTED,
} OsLockResult;

// Takes the whole-file lock that clang takes on its report, without waiting. A reader takes it
// shared, and must on Windows, where locks are mandatory.
OsLockResult os_try_lock(OsFile file, bool exclusive);
void os_unlock(OsFile file);

// Takes one of a shared file's numbered locks, without waiting. They keep nobody from the contents.
// A lock ends with its process, and no child inherits it. Do not ask for one that you hold, nor
// open the file twice: POSIX would grant the first, and drop every lock when either file is closed.
OsLockResult os_shared_try_lock(OsFile file, uint32_t number);
void os_shared_unlock(OsFile file, uint32_t number);

// ---- Files by name ----

// Follows links.
OsError os_path_info(const char *path, OsFileInfo *info);

// Whether this user may run the regular file at `path`.
bool os_may_execute(const char *path);

// The names in a folder, without "." and "..", in no order. Links to folders are not folders.
typedef void (*OsFolderVisitor)(void *context, const char *name, bool is_folder);
OsError os_list_folder(const char *path, OsFolderVisitor visit, void *context);

// For this user alone. It is no error if the folder exists.
OsError os_make_folder(const char *path);

// Whether `path` is a folder, not a link to one, that this user owns and no other may write to.
bool os_folder_is_private(const char *path);

// A file, a link or an empty folder.
OsError os_remove(const char *path);

// Replaces `to` in one step.
OsError os_rename(const char *from, const char *to);

// What a symbolic link holds, or NULL if `path` is none.
const char *os_link_target(Arena *arena, const char *path);

// Absolute, with every link followed; NULL if it does not exist.
const char *os_real_path(Arena *arena, const char *path);

// The path with its last part spelled out, if that is one of Windows's 8.3 short names.
const char *os_long_name(Arena *arena, const char *path);

// ---- The spelling of paths ----

// What follows the last separator, and what precedes it (empty if there is none).
Slice os_path_name(Slice path);
Slice os_path_folder(Slice path);
bool os_path_is_absolute(Slice path);

// By spelling alone. A folder is within itself, and `/src/foo2` is not within `/src/foo`.
bool os_path_is_within(Slice path, Slice folder);

// `name` if it is absolute or `folder` is empty or NULL; else the two with a separator between.
const char *os_path_join(Arena *arena, const char *folder, const char *name);

// ---- This process and its machine ----

// NULL if unset. Valid until the variable changes.
const char *os_getenv(const char *name);

// Every variable, as NAME=VALUE words that end with NULL. Valid until one changes.
const char *const *os_environment(Arena *arena);

// A NULL value unsets. Children inherit the change.
OsError os_setenv(const char *name, const char *value);

// Sets a variable with memory from the arena, which must last until this process ends and have an
// `exhausted` handler. It spares a short process its first call to malloc.
void os_setenv_in(Arena *arena, const char *name, const char *value);

// Each returns NULL if the system cannot say.
const char *os_current_folder(Arena *arena);
const char *os_own_program(Arena *arena);                 // A path to the running program's file.
const char *os_process_program(Arena *arena, int64_t id); // The same for another process.
const char *os_host_name(Arena *arena);
const char *os_temporary_folder(Arena *arena);

// Tells this user from others in a folder that they share.
uint64_t os_user_id(void);
uint64_t os_process_id(void);
int64_t os_parent_id(void); // 0 if unknown.
OsError os_change_folder(const char *path);

// The identity of the running program's file, more cheaply than through its path; or zeros.
OsIdentity os_own_identity(Arena *arena);

// What new processes can use without swapping, within a container's limit; or OS_UNKNOWN.
int64_t os_available_memory_kib(void);

// ---- Clocks ----

int64_t os_monotonic_us(void);
int64_t os_utc_us(void); // Since 1970.
void os_sleep_us(int64_t duration_us);

// ---- Terminals ----

bool os_is_terminal(OsFile file);

typedef struct {
    int columns;
    int rows;
} OsTerminalSize;

// Zeros if unknown.
OsTerminalSize os_terminal_size(OsFile file);

// Whether `file` is a terminal that obeys colour codes, after asking it to.
bool os_terminal_enable_colour(OsFile file);

// ---- What a process used, and how it ended ----

typedef struct {
    int64_t start_us; // Since 1970, UTC.
    int64_t wall_us;
    // Each of the rest may be OS_UNKNOWN.
    int64_t user_us; // Of the whole tree, as is system_us.
    int64_t system_us;
    int64_t peak_kib;      // The largest single process, not a sum.
    int64_t tree_peak_kib; // All of them at once.
} OsUsage;

typedef struct {
    uint32_t code;
    int signal; // What ended the process, or 0 if it exited with `code`.
} OsExit;

enum {
    OS_SIGNAL_KILL = 9, // On every system that has signals.
};

// Ends this process as another ended, by the same signal if need be. Does not flush stdio.
_Noreturn void os_exit_as(OsExit ending);

// Such as "SIGKILL", or NULL for a signal with no common name.
const char *os_signal_name(int signal);

#endif
