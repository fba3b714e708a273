// Carrying a child's output to a receiver, through pipes or pseudo-terminals.
#include "platform/posix/system.h"

#include "base/array.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    READ_SIZE = 16 << 10,
    // The relay that stays behind closes the descriptors below this.
    USUAL_DESCRIPTORS = 1024,
    // The most that a pipe can be made to hold without privileges. Whatever comes beyond this after
    // the child's exit is from a descendant that may never stop.
    DRAIN_LIMIT = 1 << 20,
};

static bool deliver(const Capture *capture, const Channel *channel, Slice bytes)
{
    return capture->command->receive(capture->command->context, channel->stream, bytes);
}

// Then the child's very first write must fail, as it would without us.
static bool reader_has_gone(int ours)
{
    struct pollfd stream = {.fd = ours, .events = POLLOUT};
    return poll(&stream, 1, 0) > 0 && (stream.revents & (POLLERR | POLLHUP));
}

static void open_channel(const Capture *capture, Channel *channel)
{
    int ours = (int)channel->stream;
    int ends[2];
    if (reader_has_gone(ours) ||
        !(isatty(ours) ? terminal_open_like(ours, ends) : descriptor_pipe(ends))) {
        deliver(capture, channel, (Slice){0});
        return;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    channel->reader = ends[0];
    channel->writer = ends[1];
}

void capture_open(Capture *capture, const OsCommand *command)
{
    *capture = (Capture){command, {{OS_STDOUT, -1, -1}, {OS_STDERR, -1, -1}}};
    if (command->capture & OS_CAPTURE_OUTPUT) {
        open_channel(capture, &capture->channels[0]);
    }
    if (command->capture & (OS_CAPTURE_ERRORS | OS_CAPTURE_MERGED)) {
        open_channel(capture, &capture->channels[1]);
    }
}

void capture_close_writers(Capture *capture)
{
    for (size_t i = 0; i < COUNT_OF(capture->channels); i++) {
        if (capture->channels[i].writer >= 0) {
            close(capture->channels[i].writer);
        }
    }
}

static void end_channel(const Capture *capture, Channel *channel)
{
    deliver(capture, channel, (Slice){0});
    close(channel->reader);
    channel->reader = -1;
}

// Reads once, and returns how many bytes were delivered.
static size_t pump(const Capture *capture, Channel *channel)
{
    char bytes[READ_SIZE];
    ssize_t size = read(channel->reader, bytes, sizeof bytes);
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) {
        return 0;
    }
    // A pseudo-terminal ends with EIO.
    if (size > 0 && deliver(capture, channel, (Slice){bytes, (size_t)size})) {
        return (size_t)size;
    }
    end_channel(capture, channel);
    return 0;
}

void capture_wait(Capture *capture, const sigset_t *mask, int64_t timeout_us)
{
    // For each channel: the child's output, and the going of whoever reads ours.
    struct pollfd watched[2 * COUNT_OF(capture->channels)];
    for (size_t i = 0; i < COUNT_OF(capture->channels); i++) {
        const Channel *channel = &capture->channels[i];
        watched[2 * i] = (struct pollfd){.fd = channel->reader, .events = POLLIN};
        watched[2 * i + 1] = (struct pollfd){.fd = channel->reader < 0 ? -1 : (int)channel->stream};
    }
    struct timespec timeout = clock_timespec(timeout_us);
    if (ppoll(watched, COUNT_OF(watched), timeout_us < 0 ? NULL : &timeout, mask) <= 0) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(capture->channels); i++) {
        if (watched[2 * i].revents) {
            pump(capture, &capture->channels[i]);
        } else if (watched[2 * i + 1].revents) {
            end_channel(capture, &capture->channels[i]);
        }
    }
}

// A descendant, such as sccache's server, still holds the channel. Waiting would hang the build and
// closing it would kill the server, so a small process stays behind to pass on what it writes.
static void leave_relay_behind(const Channel *channel)
{
    if (fork() != 0) {
        return;
    }
    // It must not die with the build's Ctrl-C, nor keep the build's folder or other pipes open.
    setsid();
    os_change_folder("/");
    for (int descriptor = 0; descriptor < USUAL_DESCRIPTORS; descriptor++) {
        if (descriptor != channel->reader && descriptor != (int)channel->stream) {
            close(descriptor);
        }
    }
    char bytes[READ_SIZE];
    size_t size;
    while (!os_read(channel->reader, bytes, sizeof bytes, &size) && size &&
           !os_write(os_standard(channel->stream), (Slice){bytes, size})) {
    }
    _exit(0);
}

void capture_finish(Capture *capture)
{
    for (size_t i = 0; i < COUNT_OF(capture->channels); i++) {
        Channel *channel = &capture->channels[i];
        size_t drained = 0;
        for (size_t size = 1; channel->reader >= 0 && size && drained <= DRAIN_LIMIT;) {
            size = pump(capture, channel);
            drained += size;
        }
        if (channel->reader >= 0) {
            deliver(capture, channel, (Slice){0});
            leave_relay_behind(channel);
            close(channel->reader);
        }
    }
}
