// Open files: reading, writing and locking.
#include "platform/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>

enum {
    // Once we are told to stop, a reader that stalls for this long is taken to have gone.
    STALLED_WRITE_MS = 1000,
    // What a pipe that polls as writable takes without blocking, on every system.
    SMALL_WRITE = 512,
};

int descriptor_above_standard(int descriptor)
{
    if (descriptor < 0 || descriptor > STDERR_FILENO) {
        return descriptor;
    }
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

// macOS has neither pipe2 nor SOCK_CLOEXEC. With one thread, nothing can exec meanwhile.
static bool keep_from_children(int ends[2])
{
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        ends[i] = descriptor_above_standard(ends[i]);
    }
    if (ends[0] < 0 || ends[1] < 0) {
        close(ends[0] < 0 ? ends[1] : ends[0]);
        return false;
    }
    return true;
}

bool descriptor_pipe(int ends[2])
{
    return pipe(ends) == 0 && keep_from_children(ends);
}

bool descriptor_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && keep_from_children(ends);
}

OsFile os_standard(OsStream stream)
{
    return (OsFile)stream;
}

static int open_to_append(const char *path)
{
    int flags = O_APPEND | O_CREAT | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    // Opening a FIFO to read as well would make us its reader, and lose what we write.
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        int descriptor = open(path, flags | O_RDWR, 0666);
        if (descriptor >= 0 || errno != EACCES) {
            return descriptor;
        }
    }
    return open(path, flags | O_WRONLY, 0666);
}

static int open_in_mode(const char *path, OsOpenMode mode)
{
    int flags = O_NOCTTY | O_CLOEXEC;
    switch (mode) {
    case OS_OPEN_REPLACE:
        return open(path, flags | O_WRONLY | O_CREAT | O_TRUNC, 0666);
    case OS_OPEN_NEW:
        return open(path, flags | O_WRONLY | O_CREAT | O_EXCL, 0600);
    case OS_OPEN_APPEND:
        return open_to_append(path);
    case OS_OPEN_SHARED:
        return open(path, flags | O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0600);
    default:
        return open(path, flags | O_RDONLY);
    }
}

OsError os_open(const char *path, OsOpenMode mode, OsFile *file)
{
    *file = descriptor_above_standard(open_in_mode(path, mode));
    return *file < 0 ? errno : 0;
}

OsError os_close(OsFile file)
{
    return close((int)file) == 0 || errno == EINTR ? 0 : errno;
}

static bool wait_until_ready(OsFile file, short event, int timeout_ms)
{
    struct pollfd wanted = {.fd = (int)file, .events = event};
    return poll(&wanted, 1, timeout_ms) != 0;
}

OsError os_read(OsFile file, void *bytes, size_t capacity, size_t *size)
{
    for (*size = 0;;) {
        ssize_t got = read((int)file, bytes, capacity);
        if (got >= 0) {
            *size = (size_t)got;
            return 0;
        }
        if (errno == EAGAIN) {
            wait_until_ready(file, POLLIN, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
}

OsError os_read_at(OsFile file, int64_t offset, void *bytes, size_t capacity, size_t *size)
{
    ssize_t got = pread((int)file, bytes, capacity, (off_t)offset);
    *size = got < 0 ? 0 : (size_t)got;
    return got < 0 ? errno : 0;
}

OsError os_write(OsFile file, Slice bytes)
{
    OsFileInfo info;
    while (bytes.size) {
        Slice piece = bytes;
        if (os_stop_was_requested() && !os_file_info(file, &info) && info.kind == OS_FILE_OTHER) {
            if (!wait_until_ready(file, POLLOUT, STALLED_WRITE_MS)) {
                return EPIPE;
            }
            piece = slice_take(bytes, SMALL_WRITE);
        }
        ssize_t written = write((int)file, piece.data, piece.size);
        if (written >= 0) {
            bytes = slice_skip(bytes, (size_t)written);
        } else if (errno == EAGAIN) {
            wait_until_ready(file, POLLOUT, STALLED_WRITE_MS);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

OsError os_shared_write(OsFile file, int64_t offset, Slice bytes)
{
    ssize_t written = pwrite((int)file, bytes.data, bytes.size, (off_t)offset);
    return written < 0 ? errno : (size_t)written < bytes.size ? ENOSPC : 0;
}

OsError os_truncate(OsFile file, int64_t size)
{
    return ftruncate((int)file, (off_t)size) == 0 ? 0 : errno;
}

OsFileInfo file_info_from_stat(const struct stat *status)
{
    return (OsFileInfo){
        .kind = S_ISREG(status->st_mode)   ? OS_FILE_REGULAR
                : S_ISDIR(status->st_mode) ? OS_FILE_FOLDER
                                           : OS_FILE_OTHER,
        .identity = {(uint64_t)status->st_dev, (uint64_t)status->st_ino},
        .size = status->st_size,
        .owner = status->st_uid,
        .modified_us = timespec_us(status->st_mtim),
        .changed_us = timespec_us(status->st_ctim),
    };
}

OsError os_file_info(OsFile file, OsFileInfo *info)
{
    struct stat status = {0};
    OsError error = fstat((int)file, &status) == 0 ? 0 : errno;
    *info = file_info_from_stat(&status);
    return error;
}

bool os_same_file(OsFile a, OsFile b)
{
    OsFileInfo first;
    OsFileInfo second;
    return !os_file_info(a, &first) && !os_file_info(b, &second) &&
           os_identity_equals(first.identity, second.identity);
}

// A record lock, because clang takes one on its report and flock() would not exclude it on Linux.
// A length of 0 reaches past the end.
static OsLockResult set_lock(OsFile file, short type, off_t start, off_t length)
{
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    if (fcntl((int)file, F_SETLK, &range) == 0) {
        return OS_LOCK_TAKEN;
    }
    return errno == EAGAIN || errno == EACCES || errno == EINTR ? OS_LOCK_BUSY
                                                                : OS_LOCK_UNSUPPORTED;
}

OsLockResult os_try_lock(OsFile file, bool exclusive)
{
    return set_lock(file, exclusive ? F_WRLCK : F_RDLCK, 0, 0);
}

void os_unlock(OsFile file)
{
    set_lock(file, F_UNLCK, 0, 0);
}

OsLockResult os_shared_try_lock(OsFile file, uint32_t number)
{
    return set_lock(file, F_WRLCK, number, 1);
}

void os_shared_unlock(OsFile file, uint32_t number)
{
    set_lock(file, F_UNLCK, number, 1);
}
