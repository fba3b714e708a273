// Small pieces of output are copied together; large ones go straight to the sink.
#include "demangle/filter/filter.h"

enum {
    MAX_GATHERED = 64 << 10, // What a pipe holds on Linux.
};

static void send(FilterOutput *output, Slice text)
{
    if (text.size && !output->refused) {
        output->refused = !output->sink(output->context, text.data, text.size);
    }
}

bool output_flush(FilterOutput *output)
{
    send(output, buffer_slice(&output->gathered));
    buffer_clear(&output->gathered);
    return !output->refused;
}

void output_write(FilterOutput *output, Slice text)
{
    if (text.size == 0) {
        return;
    }
    if (output->gathered.size + text.size > MAX_GATHERED) {
        output_flush(output);
    }
    if (text.size < MAX_GATHERED / 2 && buffer_reserve(&output->gathered, text.size)) {
        buffer_append(&output->gathered, text);
    } else {
        output_flush(output);
        send(output, text);
    }
}

void output_write_escaped(FilterOutput *output, Slice text, const char *special, char escape)
{
    size_t written = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (word_byte_is_in(text.data[at], special)) {
            output_write(output, slice_between(text.data + written, text.data + at));
            output_write(output, (Slice){&escape, 1});
            written = at;
        }
    }
    output_write(output, slice_skip(text, written));
}
