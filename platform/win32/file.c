// Open files: reading, writing and locking.
#include "platform/win32/win32.h"

enum {
    // A virus scanner or an indexer holds a file for a moment. A spreadsheet holds it for good, and
    // then every job pays this.
    SHARING_PATIENCE_US = 200000,
    // Locks are mandatory: whoever went on without one must still wait for its holder.
    LOCK_PATIENCE_US = 2000000,
    RETRY_PAUSE_US = 10000,
    LARGEST_TRANSFER = 1 << 30,
    // Being mandatory, the numbered locks are on bytes far beyond the contents.
    FIRST_NUMBERED_LOCK = 1 << 30,
};

// Without the right to write elsewhere, every write goes to the end.
static const DWORD APPEND_ACCESS = FILE_GENERIC_WRITE & ~(DWORD)FILE_WRITE_DATA;

// Pauses and returns true if `error` is `passing` and patience has not run out.
static bool worth_retrying(OsError error, OsError passing, int64_t *patience_us)
{
    if (error != passing || *patience_us <= 0) {
        return false;
    }
    os_sleep_us(RETRY_PAUSE_US);
    *patience_us -= RETRY_PAUSE_US;
    return true;
}

void os_survive_failed_writes(void)
{
    // No failed write ends a process here.
}

OsFile os_standard(OsStream stream)
{
    static const DWORD NUMBERS[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    HANDLE handle = GetStdHandle(NUMBERS[stream]);
    return handle ? (OsFile)handle : OS_NO_FILE;
}

static OsError open_with(const wchar_t *path, DWORD access, DWORD creation, OsFile *file)
{
    int64_t patience_us = SHARING_PATIENCE_US;
    OsError error;
    do {
        *file = (OsFile)CreateFileW(path, access, SHARE_EVERYTHING, NULL, creation,
                                    FILE_ATTRIBUTE_NORMAL, NULL);
        error = error_unless(*file != OS_NO_FILE);
    } while (worth_retrying(error, ERROR_SHARING_VIOLATION, &patience_us));
    return error;
}

static OsError open_in_mode(const wchar_t *path, OsOpenMode mode, OsFile *file)
{
    switch (mode) {
    case OS_OPEN_REPLACE:
        return open_with(path, GENERIC_WRITE, CREATE_ALWAYS, file);
    case OS_OPEN_NEW:
        return open_with(path, GENERIC_WRITE, CREATE_NEW, file);
    case OS_OPEN_APPEND: {
        // LockFileEx needs GENERIC_READ.
        OsError error = open_with(path, GENERIC_READ | APPEND_ACCESS, OPEN_ALWAYS, file);
        return error == ERROR_ACCESS_DENIED ? open_with(path, APPEND_ACCESS, OPEN_ALWAYS, file)
                                            : error;
    }
    case OS_OPEN_SHARED:
        return open_with(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, file);
    default:
        return open_with(path, GENERIC_READ, OPEN_EXISTING, file);
    }
}

OsError os_open(const char *path, OsOpenMode mode, OsFile *file)
{
    Arena scratch = scratch_arena();
    OsError error = open_in_mode(wide_path(&scratch, path), mode, file);
    arena_free(&scratch);
    OsFileInfo info;
    bool is_folder =
        error == ERROR_ACCESS_DENIED && !os_path_info(path, &info) && info.kind == OS_FILE_FOLDER;
    return is_folder ? FAILURE_IS_FOLDER : error;
}

OsError os_close(OsFile file)
{
    // Windows releases the locks of a closed file only when it gets round to it.
    if (GetFileType(handle_of(file)) == FILE_TYPE_DISK) {
        os_unlock(file);
    }
    return error_unless(CloseHandle(handle_of(file)));
}

static OVERLAPPED place_at(int64_t offset)
{
    OVERLAPPED place = {0};
    place.Offset = (DWORD)offset;
    place.OffsetHigh = (DWORD)(offset >> 32);
    return place;
}

static DWORD transfer_size(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

static OsError read_once(HANDLE file, OVERLAPPED *place, void *bytes, size_t capacity, size_t *size)
{
    int64_t patience_us = LOCK_PATIENCE_US;
    DWORD got = 0;
    OsError error;
    do {
        error = error_unless(ReadFile(file, bytes, transfer_size(capacity), &got, place));
    } while (worth_retrying(error, ERROR_LOCK_VIOLATION, &patience_us));
    *size = got;
    // The rest of a long message in a pipe comes with the next read.
    return error == ERROR_HANDLE_EOF || error == ERROR_MORE_DATA ? 0 : error;
}

// An empty write to a pipe arrives as an empty read, and is not its end. The end of a Unix pipe
// under Wine looks the same, but that is no named pipe.
static bool is_live_pipe(HANDLE file)
{
    return GetFileType(file) == FILE_TYPE_PIPE && GetNamedPipeInfo(file, NULL, NULL, NULL, NULL);
}

OsError os_read(OsFile file, void *bytes, size_t capacity, size_t *size)
{
    OsError error;
    do {
        error = read_once(handle_of(file), NULL, bytes, capacity, size);
    } while (!error && !*size && capacity && is_live_pipe(handle_of(file)));
    return error == ERROR_BROKEN_PIPE ? 0 : error;
}

OsError os_read_at(OsFile file, int64_t offset, void *bytes, size_t capacity, size_t *size)
{
    // Unlike pread, this read moves the file's position.
    LARGE_INTEGER position = {.QuadPart = 0};
    *size = 0;
    if (!SetFilePointerEx(handle_of(file), position, &position, FILE_CURRENT)) {
        return error_unless(FALSE);
    }
    OVERLAPPED place = place_at(offset);
    OsError error = read_once(handle_of(file), &place, bytes, capacity, size);
    SetFilePointerEx(handle_of(file), position, NULL, FILE_BEGIN);
    return error;
}

OsError file_write(HANDLE file, Slice bytes)
{
    for (int64_t patience_us = LOCK_PATIENCE_US; bytes.size;) {
        DWORD written = 0;
        OsError error =
            error_unless(WriteFile(file, bytes.data, transfer_size(bytes.size), &written, NULL));
        if (error && !worth_retrying(error, ERROR_LOCK_VIOLATION, &patience_us)) {
            return error;
        }
        // A full pipe that does not wait takes nothing, and calls that success.
        if (!error && !written) {
            os_sleep_us(RETRY_PAUSE_US);
        }
        bytes = slice_skip(bytes, written);
    }
    return 0;
}

OsError os_write(OsFile file, Slice bytes)
{
    return os_is_terminal(file) ? terminal_write(handle_of(file), bytes)
                                : file_write(handle_of(file), bytes);
}

OsError os_shared_write(OsFile file, int64_t offset, Slice bytes)
{
    OVERLAPPED place = place_at(offset);
    DWORD written;
    return error_unless(
        WriteFile(handle_of(file), bytes.data, (DWORD)bytes.size, &written, &place));
}

OsError os_truncate(OsFile file, int64_t size)
{
    // A handle that appends may not shorten its file.
    HANDLE writer = ReOpenFile(handle_of(file), GENERIC_WRITE, SHARE_EVERYTHING, 0);
    if (writer == INVALID_HANDLE_VALUE) {
        return error_unless(FALSE);
    }
    LARGE_INTEGER end = {.QuadPart = size};
    OsError error =
        error_unless(SetFilePointerEx(writer, end, NULL, FILE_BEGIN) && SetEndOfFile(writer));
    CloseHandle(writer);
    return error;
}

static OsLockResult try_lock(OsFile file, bool exclusive, int64_t offset, uint64_t size)
{
    OVERLAPPED place = place_at(offset);
    DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
    if (LockFileEx(handle_of(file), flags, 0, (DWORD)size, (DWORD)(size >> 32), &place)) {
        return OS_LOCK_TAKEN;
    }
    return GetLastError() == ERROR_LOCK_VIOLATION ? OS_LOCK_BUSY : OS_LOCK_UNSUPPORTED;
}

// The range is the one that clang locks: from 0, as far as can be said.
OsLockResult os_try_lock(OsFile file, bool exclusive)
{
    return try_lock(file, exclusive, 0, UINT64_MAX);
}

void os_unlock(OsFile file)
{
    OVERLAPPED start = {0};
    UnlockFileEx(handle_of(file), 0, MAXDWORD, MAXDWORD, &start);
}

OsLockResult os_shared_try_lock(OsFile file, uint32_t number)
{
    return try_lock(file, true, (int64_t)FIRST_NUMBERED_LOCK + number, 1);
}

void os_shared_unlock(OsFile file, uint32_t number)
{
    OVERLAPPED place = place_at((int64_t)FIRST_NUMBERED_LOCK + number);
    UnlockFileEx(handle_of(file), 0, 1, 0, &place);
}
