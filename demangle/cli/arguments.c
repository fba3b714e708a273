// Reads and splits argument files.
#include "demangle/cli/options.h"

#include "base/ascii.h"
#include "base/buffer.h"
#include "platform/os.h"

enum {
    READ_SIZE = 64 << 10,
    MAX_FILE_SIZE = 64 << 20,
};

// Sets `failed` in the buffer if the file is too large.
static OsError read_file(const char *path, Buffer *contents)
{
    OsFile file = OS_NO_FILE;
    OsError error = os_open(path, OS_OPEN_READ, &file);
    if (error) {
        return error;
    }
    for (size_t size = 1; size && !error; contents->size += size) {
        if (contents->size > MAX_FILE_SIZE || !buffer_reserve(contents, READ_SIZE)) {
            contents->failed = true;
            break;
        }
        error = os_read(file, contents->data + contents->size, READ_SIZE, &size);
    }
    os_close(file);
    return error;
}

// White space separates words, except between quotes.
static void append_words(Arena *arena, Words *words, Slice text)
{
    char *end = arena_allocate(arena, text.size + 1);
    for (text = slice_trim(text); text.size; text = slice_trim(text)) {
        words_append(arena, words, end);
        char quote = '\0';
        for (; text.size && (quote || !ascii_is_space(text.data[0])); text = slice_skip(text, 1)) {
            char byte = text.data[0];
            if (quote ? byte == quote : byte == '"' || byte == '\'') {
                quote = (char)(quote ? '\0' : byte);
            } else {
                *end++ = byte;
            }
        }
        *end++ = '\0';
    }
}

bool arguments_append(Arena *arena, Words *words, const char *argument)
{
    Buffer contents = {0};
    if (argument[0] != '@' || read_file(argument + 1, &contents)) {
        words_append(arena, words, argument);
    } else if (!contents.failed) {
        append_words(arena, words, buffer_slice(&contents));
    }
    bool fits = !contents.failed;
    buffer_free(&contents);
    return fits;
}
