// Writing a result to a stream or a file.
#include "profiler/output/output.h"

#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "record/read.h"

enum {
    DRAIN_BYTES = 64 << 10,
};

Output output_standard(OsStream stream)
{
    return (Output){.file = os_standard(stream)};
}

// A file that cannot be read might be a log, so it is spared as well.
static bool may_replace(const char *path)
{
    OsFileInfo info;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR) {
        return true;
    }
    OsFile file;
    LogVerdict verdict = LOG_EMPTY;
    OsError error = os_open(path, OS_OPEN_READ, &file);
    if (!error) {
        error = record_read_file(file, &(LogVisitor){0}, &verdict);
        os_close(file);
    }
    if (error) {
        message("cannot tell whether %s is a build log: %s", path, os_error_text(error));
    } else if (verdict == LOG_NO_MEMORY) {
        memory_exhausted();
    } else if (verdict == LOG_FOUND || verdict == LOG_UTF16 || verdict == LOG_BAD_HEADER ||
               verdict == LOG_READABLE_LINES || verdict == LOG_NINJA) {
        message("will not overwrite %s, which %s a build log; remove it or choose another name",
                path, verdict == LOG_FOUND || verdict == LOG_NINJA ? "is" : "may be");
    } else {
        return true;
    }
    return false;
}

bool output_open(Output *out)
{
    if (!out->path || strcmp(out->path, "-") == 0) {
        out->path = NULL;
        return true;
    }
    if (!may_replace(out->path)) {
        return false;
    }
    OsError error = os_open(out->path, OS_OPEN_REPLACE, &out->file);
    if (error) {
        message("cannot write %s: %s", out->path, os_error_text(error));
    }
    return !error;
}

static void flush(Output *out)
{
    Slice text = memory_checked(&out->text);
    if (out->file != OS_NO_FILE) {
        out->error = out->error ? out->error : os_write(out->file, text);
        buffer_clear(&out->text);
    }
}

void output_drain(Output *out)
{
    if (out->text.size >= DRAIN_BYTES) {
        flush(out);
    }
}

int output_close(Output *out)
{
    flush(out);
    buffer_free(&out->text);
    OsError closing = out->path ? os_close(out->file) : 0;
    OsError error = out->error ? out->error : closing;
    if (!error || os_error_is_broken_pipe(error)) {
        return STATUS_OK;
    }
    return message_error("cannot write %s: %s", out->path ? out->path : "the output",
                         os_error_text(error));
}
