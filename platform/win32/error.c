// Errors are the codes of GetLastError, and a few of our own.
#include "platform/win32/win32.h"

#include "base/array.h"

#include <stdio.h>

enum {
    MESSAGE_CAPACITY = 512,
};

static const struct {
    OsError error;
    const char *text;
} OWN_TEXTS[] = {
    {FAILURE_IS_FOLDER, "Is a directory"},
    {FAILURE_LONG_COMMAND,
     "The command is longer than the 32,766 characters that Windows allows; use a response file"},
    {FAILURE_LONG_BATCH_COMMAND, "The command is longer than the 8,191 characters that a batch "
                                 "file can be given; use a response file"},
    {FAILURE_UNSAFE_FOR_BATCH,
     "It is a batch file, and cmd.exe would run or expand part of an argument (%NAME%, a line "
     "break, or one of &|<>^() that quotes cannot hide); put that argument in a response file"},
    // The system's texts for these have a gap for the file's name.
    {ERROR_BAD_EXE_FORMAT, "Not a Windows program"},
    {ERROR_EXE_MACHINE_TYPE_MISMATCH, "Not a program for this kind of machine"},
};

OsError error_unless(BOOL succeeded)
{
    DWORD code = succeeded ? ERROR_SUCCESS : GetLastError();
    return succeeded || code ? (OsError)code : ERROR_GEN_FAILURE;
}

void error_out_of_memory(void)
{
    file_write(GetStdHandle(STD_ERROR_HANDLE), SLICE("procstat: out of memory\n"));
    ExitProcess(1);
}

const char *os_error_text(OsError error)
{
    for (size_t i = 0; i < COUNT_OF(OWN_TEXTS); i++) {
        if (OWN_TEXTS[i].error == error) {
            return OWN_TEXTS[i].text;
        }
    }
    static char text[MESSAGE_CAPACITY * 3];
    wchar_t message[MESSAGE_CAPACITY];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD count = FormatMessageW(flags, NULL, (DWORD)error, 0, message, MESSAGE_CAPACITY, NULL);
    while (count && wcschr(L". \r\n", message[count - 1])) {
        count--;
    }
    message[count] = L'\0';
    if (!count || !WideCharToMultiByte(CP_UTF8, 0, message, -1, text, sizeof text, NULL, NULL)) {
        snprintf(text, sizeof text, "Windows error %d", error);
    }
    return text;
}

bool os_error_is_missing(OsError error)
{
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
           error == ERROR_INVALID_NAME || error == ERROR_INVALID_DRIVE || error == ERROR_DIRECTORY;
}

bool os_error_is_broken_pipe(OsError error)
{
    return error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA ||
           error == ERROR_PIPE_NOT_CONNECTED;
}

bool os_error_is_shortage(OsError error)
{
    return error == ERROR_NOT_ENOUGH_MEMORY || error == ERROR_OUTOFMEMORY ||
           error == ERROR_TOO_MANY_OPEN_FILES || error == ERROR_NO_SYSTEM_RESOURCES ||
           error == ERROR_COMMITMENT_LIMIT;
}
