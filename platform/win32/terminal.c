// Consoles.
#include "platform/win32/win32.h"

enum {
    LARGEST_PIECE = 16 << 10,
};

bool os_is_terminal(OsFile file)
{
    // NUL is a character device too, but has no mode.
    DWORD mode;
    return GetFileType(handle_of(file)) == FILE_TYPE_CHAR && GetConsoleMode(handle_of(file), &mode);
}

OsTerminalSize os_terminal_size(OsFile file)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(file), &screen)) {
        return (OsTerminalSize){0};
    }
    SMALL_RECT window = screen.srWindow;
    return (OsTerminalSize){window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

bool os_terminal_enable_colour(OsFile file)
{
    DWORD wanted = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    DWORD mode;
    return GetConsoleMode(handle_of(file), &mode) && SetConsoleMode(handle_of(file), mode | wanted);
}

// Our own text is UTF-8. What we relay for cl.exe is in the console's code page, and goes there as
// the bytes that cl.exe would have written. The code page is not ours to change: the whole build
// shares it.
static OsError write_piece(HANDLE console, Slice piece)
{
    wchar_t units[LARGEST_PIECE];
    DWORD count = (DWORD)MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, piece.data,
                                             (int)piece.size, units, LARGEST_PIECE);
    if (!count) {
        return file_write(console, piece);
    }
    for (DWORD done = 0, written = 0; done < count; done += written) {
        if (!WriteConsoleW(console, units + done, count - done, &written, NULL) || !written) {
            return error_unless(FALSE);
        }
    }
    return 0;
}

// Stops before a character that would be cut, which has at most three continuation bytes.
static Slice first_piece(Slice bytes)
{
    size_t size = LARGEST_PIECE;
    while (size < bytes.size && size > LARGEST_PIECE - 3 && (bytes.data[size] & 0xC0) == 0x80) {
        size--;
    }
    return slice_take(bytes, size);
}

OsError terminal_write(HANDLE console, Slice bytes)
{
    OsError error = 0;
    while (bytes.size && !error) {
        Slice piece = first_piece(bytes);
        error = write_piece(console, piece);
        bytes = slice_skip(bytes, piece.size);
    }
    return error;
}
