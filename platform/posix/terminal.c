// Terminals, and the pseudo-terminals that stand in for them.
#include "platform/posix/posix.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

bool os_is_terminal(OsFile file)
{
    return isatty((int)file) == 1;
}

OsTerminalSize os_terminal_size(OsFile file)
{
    struct winsize size = {0};
    ioctl((int)file, TIOCGWINSZ, &size);
    return (OsTerminalSize){size.ws_col, size.ws_row};
}

bool os_terminal_enable_colour(OsFile file)
{
    return os_is_terminal(file) && !slice_is(slice_of(getenv("TERM")), "dumb");
}

static int open_device_of(int controller)
{
    if (grantpt(controller) != 0 || unlockpt(controller) != 0) {
        return -1;
    }
    const char *path = ptsname(controller);
    return path ? descriptor_above_standard(open(path, O_RDWR | O_NOCTTY | O_CLOEXEC)) : -1;
}

// It never becomes the child's controlling terminal, so Ctrl-C and job control work as before.
bool terminal_open_like(int model, int ends[2])
{
    ends[0] = descriptor_above_standard(posix_openpt(O_RDWR | O_NOCTTY));
    if (ends[0] < 0) {
        return false;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    ends[1] = open_device_of(ends[0]);
    if (ends[1] < 0) {
        close(ends[0]);
        return false;
    }
    struct termios settings;
    if (tcgetattr(ends[1], &settings) == 0) {
        // The real terminal will turn LF into CR LF; this one must not do it as well.
        settings.c_oflag &= ~(tcflag_t)OPOST;
        tcsetattr(ends[1], TCSANOW, &settings);
    }
    struct winsize size;
    if (ioctl(model, TIOCGWINSZ, &size) == 0) {
        ioctl(ends[1], TIOCSWINSZ, &size);
    }
    return true;
}
