// The locked append.
#include "record/append.h"

#include "record/write.h"

enum {
    LOCK_PATIENCE_US = 500000,
    FIRST_PAUSE_US = 100,
    LONGEST_PAUSE_US = 10000,
    HEADER_CAPACITY = 512,
};

bool record_lock(OsFile file, bool exclusive)
{
    int64_t deadline_us = os_monotonic_us() + LOCK_PATIENCE_US;
    int64_t pause_us = FIRST_PAUSE_US;
    OsLockResult result;
    while ((result = os_try_lock(file, exclusive)) == OS_LOCK_BUSY &&
           os_monotonic_us() < deadline_us) {
        os_sleep_us(pause_us);
        pause_us = pause_us < LONGEST_PAUSE_US ? pause_us * 2 : pause_us;
    }
    return result == OS_LOCK_TAKEN;
}

// A file that we may not read is taken to be in order.
static bool holds_at(OsFile file, int64_t offset, Slice expected)
{
    char bytes[HEADER_CAPACITY];
    expected = slice_take(expected, sizeof bytes);
    size_t size;
    return expected.size == 0 || os_read_at(file, offset, bytes, expected.size, &size) ||
           slice_equals((Slice){bytes, size}, expected);
}

// One write, so that lines stay whole even without the lock.
static OsError write_after(OsFile file, int64_t size, Slice header, Slice lines, int64_t *end)
{
    char space[2048];
    Buffer text = BUFFER_IN(space);
    // A writer that was killed, or an editor, may have left the last line open.
    if (size && !holds_at(file, size - 1, SLICE("\n"))) {
        buffer_append_byte(&text, '\n');
    }
    // A log that a spreadsheet has saved may have other columns, which our rows would not match.
    if (!size || !holds_at(file, 0, header)) {
        buffer_append(&text, header);
    }
    buffer_append(&text, lines);
    OsError error = os_write(file, text.failed ? lines : buffer_slice(&text));
    *end = size + (int64_t)text.size;
    buffer_free(&text);
    return error;
}

static OsError append(const char *path, Slice header, Slice lines, int64_t *end)
{
    OsFile file;
    OsError error = os_open(path, OS_OPEN_APPEND, &file);
    if (error) {
        return error;
    }
    OsFileInfo info;
    bool is_regular = !os_file_info(file, &info) && info.kind == OS_FILE_REGULAR;
    bool locked = is_regular && record_lock(file, true);
    if (!(error = os_file_info(file, &info))) {
        error = write_after(file, is_regular ? info.size : 0, header, lines, end);
        // Without the lock, what follows the old end may be another writer's row.
        if (error && locked) {
            os_truncate(file, info.size);
        }
    }
    OsError closing = os_close(file);
    return error ? error : closing;
}

OsError record_append(const char *path, Slice lines)
{
    return append(path, (Slice){0}, lines, &(int64_t){0});
}

OsError record_append_rows(const char *path, Slice rows, int64_t *end)
{
    char space[HEADER_CAPACITY];
    Buffer header = BUFFER_IN(space);
    record_write_header(&header);
    OsError error = append(path, buffer_slice(&header), rows, end);
    buffer_free(&header);
    return error;
}
