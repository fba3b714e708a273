// One-line messages, without stdio.
#include "wrapper/message.h"

#include "base/buffer.h"
#include "platform/os.h"

void message_print(const char *const *parts)
{
    char space[256]; // So that it can say that memory ran out.
    Buffer line = BUFFER_IN(space);
    buffer_append_string(&line, "procstat-cc: ");
    for (; *parts; parts++) {
        // A name or a setting may hold a newline or an escape code.
        for (const char *next = *parts; *next; next++) {
            bool is_control = (unsigned char)*next < ' ';
            buffer_append_byte(&line, (char)(is_control ? '?' : *next));
        }
    }
    buffer_append_byte(&line, '\n');
    os_write(os_standard(OS_STDERR), buffer_slice(&line));
    buffer_free(&line);
}
