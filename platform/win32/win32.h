// What the files of the Win32 back end share. It is written for Windows 10 and later.
#ifndef PLATFORM_WIN32_WIN32_H
#define PLATFORM_WIN32_WIN32_H

#include "base/array.h"
#include "base/buffer.h"
#include "platform/run.h"

#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    // In UTF-16 units with the terminator: the most for a path, and for a command line.
    WIDE_CAPACITY = 32767,
    // Whatever we open, others may still read, write, rename and delete, as on POSIX.
    SHARE_EVERYTHING = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

static inline HANDLE handle_of(OsFile file)
{
    return (HANDLE)file; // NOLINT(performance-no-int-to-ptr): a handle is no address.
}

// For a function that the usual import libraries lack. NULL if Windows does too.
typedef void (*AnyFunction)(void);
static inline AnyFunction system_function(const wchar_t *library, const char *name)
{
    HMODULE loaded = GetModuleHandleW(library);
    return loaded ? (AnyFunction)GetProcAddress(loaded, name) : NULL;
}

// ---- error.c ----

// Failures that Windows has no code for. Bit 29 is set aside for applications.
enum {
    FAILURE_IS_FOLDER = 1 << 29,
    FAILURE_LONG_COMMAND,
    FAILURE_LONG_BATCH_COMMAND,
    FAILURE_UNSAFE_FOR_BATCH,
};

// 0 after a call that succeeded, else the reason that it left.
OsError error_unless(BOOL succeeded);

// Says so and ends the process.
void error_out_of_memory(void);

// ---- wide.c ----

// An arena for the conversions of one call.
Arena scratch_arena(void);

// Frees the arena, and returns error_unless(succeeded) from before that.
OsError scratch_finish(Arena *scratch, BOOL succeeded);

wchar_t *wide_text(Arena *arena, const char *text);
const char *narrow_text(Arena *arena, const wchar_t *text);

// Absolute and with backslashes. A path that Windows cannot make sense of stays as it is.
const wchar_t *wide_full_path(Arena *arena, const char *path);

// The same, in the form that lifts the limit of 260 characters if it needs that.
const wchar_t *wide_path(Arena *arena, const char *path);

// A path from Windows, without that form.
const char *narrow_path(Arena *arena, const wchar_t *path);

// ---- clock.c ----

// A FILETIME counts in steps of 100 ns: as a duration, or as a date from 1601.
int64_t clock_duration_us(FILETIME time);
int64_t clock_date_us(FILETIME time);
FILETIME clock_file_time(int64_t date_us);

// ---- identity.c ----

// Opens a file or a folder, following links. Returns INVALID_HANDLE_VALUE if it cannot.
HANDLE identity_open(const char *path, DWORD access, OsError *error);

// ---- terminal.c ----

OsError terminal_write(HANDLE console, Slice bytes);

// ---- file.c ----

// Writes the bytes as they are, to a console too.
OsError file_write(HANDLE file, Slice bytes);

// ---- arguments.c ----

// Appends a space and each argument, those from os_start as our own parent spelled them.
void arguments_spell(Buffer *line, const char *const *arguments);

// Whether a word from os_start came in quotes. False for any other word.
bool arguments_was_quoted(const char *word);

// ---- signals.c ----

// While a child runs, Ctrl-C is for it to answer: the console sends that to both of us.
void signals_leave_to_child(void);
void signals_child_ended(void);

// ---- spawn.c ----

// Starts a program, suspended, with `streams` as its standard three. A stream that is not open
// here is not open there. It is in `job` from its first moment, unless that is NULL.
OsError spawn_child(const OsCommand *command, const HANDLE streams[3], HANDLE job,
                    PROCESS_INFORMATION *child);

// ---- capture.c ----

enum {
    CHANNEL_READ_SIZE = 16 << 10,
};

// One stream on its way from the child to the receiver. While it is open, a read is under way.
typedef struct {
    OsStream stream;
    HANDLE reader; // NULL if the stream is not captured, or has ended.
    HANDLE writer; // The child's end, until the child has it.
    OVERLAPPED read;
    char bytes[CHANNEL_READ_SIZE];
} Channel;

// Must not move between capture_open and capture_finish.
typedef struct {
    const OsCommand *command;
    Channel channels[2]; // Output, then errors.
} Capture;

void capture_open(Capture *capture, const OsCommand *command);
void capture_close_writers(Capture *capture);

// Delivers what arrives within `timeout_ms`, and may return sooner. True once `process` has ended.
bool capture_wait(Capture *capture, HANDLE process, DWORD timeout_ms);

// After the child's exit: delivers what is left, and ends every stream.
void capture_finish(Capture *capture);

// ---- job.c ----

// An empty job for the program with this path, and all that it will start. NULL if that is refused.
HANDLE job_create(const char *program);

// JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for its list.
typedef struct {
    DWORD assigned;
    DWORD count;
    ULONG_PTR ids[2048];
} JobMembers;

bool job_list_members(HANDLE job, JobMembers *members);

// Makes that its only limit.
bool job_allow_leaving(HANDLE job);

// Fills the processor and memory figures. False, with `usage` untouched, if the job keeps none.
bool job_read_usage(HANDLE job, OsUsage *usage);

// Closes the job, and lets what is still in it run on.
void job_release(HANDLE job);

// ---- sampler.c ----

typedef struct {
    DWORD id;
    HANDLE handle; // While this is open, the id is given to no other thread.
    int64_t user_us;
    int64_t system_us;
} SampledThread;

// Figures for a job that keeps none. A zeroed Sampler is ready.
typedef struct {
    ARRAY(SampledThread) threads; // Those that were alive at the last sample.
    OsUsage seen;                 // The peaks, and the times of the threads that have ended.
    uint64_t member_hash;         // Of the processes at the last search for threads.
    unsigned samples;
} Sampler;

void sampler_take(Sampler *sampler, HANDLE job);

// What the job's processes hold now. This works for any job.
int64_t sampler_memory_kib(Sampler *sampler, HANDLE job);

// The processor time that the samples have seen so far.
int64_t sampler_cpu_us(const Sampler *sampler);

// Fills the processor and memory figures, with 0 for what was never seen, and frees the sampler.
void sampler_finish(Sampler *sampler, OsUsage *usage);

#endif
