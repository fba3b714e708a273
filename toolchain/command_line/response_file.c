// Reading response files, within limits.
#include "toolchain/command_line/response_file.h"

#include "base/ascii.h"
#include "base/utf16.h"
#include "platform/quoting.h"
#include "record/content_hash.h"

enum {
    // For one command. The count also ends a file that names itself.
    MAX_FILES = 64,
    MAX_BYTES = 8 << 20,
};

typedef struct {
    Arena *arena;
    const char *folder;
    ResponseSplitter split;
    Words words;
    int files_left;
    int64_t bytes_left;
    bool whole;
} Expansion;

// Removes the quoting of the word at `*next`, in place, and moves past it.
static const char *take_gnu_word(char **next, const char *end)
{
    char *word = *next;
    char *out = word;
    char *in = word;
    for (char quote = '\0'; in < end && (quote || !ascii_is_space(*in)); in++) {
        if (*in == '\\' && in + 1 < end) {
            *out++ = *++in;
        } else if (quote ? *in == quote : *in == '"' || *in == '\'') {
            quote = (char)(quote ? '\0' : *in);
        } else {
            *out++ = *in;
        }
    }
    *next = in < end ? in + 1 : in;
    *out = '\0';
    return word;
}

void response_split_gnu(Arena *arena, char *contents, size_t size, Words *words)
{
    const char *end = contents + size;
    for (char *next = contents; next < end;) {
        if (ascii_is_space(*next)) {
            next++;
        } else {
            words_append(arena, words, take_gnu_word(&next, end));
        }
    }
}

void response_split_lines(Arena *arena, char *contents, size_t size, Words *words)
{
    for (Slice rest = {contents, size}; rest.size;) {
        Slice line = slice_split(&rest, '\n');
        line.size -= slice_ends_with(line, "\r");
        contents[line.data - contents + (ptrdiff_t)line.size] = '\0';
        words_append(arena, words, line.data);
    }
}

// MSBuild writes UTF-16. These tools know it by its byte order mark, and by nothing else.
static Slice decode(Arena *arena, Slice bytes)
{
    bool little_endian = slice_accept(&bytes, "\xFF\xFE");
    if (!little_endian && !slice_accept(&bytes, "\xFE\xFF")) {
        slice_accept(&bytes, "\xEF\xBB\xBF");
        return bytes;
    }
    size_t count = bytes.size / 2;
    uint16_t *units = arena_array(arena, count + 1, sizeof *units);
    for (size_t i = 0; i < count; i++) {
        const unsigned char *pair = (const unsigned char *)bytes.data + 2 * i;
        units[i] = (uint16_t)(pair[little_endian] << 8 | pair[!little_endian]);
    }
    return utf16_to_text(arena, units, count);
}

// NOLINTNEXTLINE(readability-non-const-parameter): other splitters write to the contents.
void response_split_windows(Arena *arena, char *contents, size_t size, Words *words)
{
    Buffer word = BUFFER_ON(arena);
    for (Slice rest = decode(arena, (Slice){contents, size}); rest.size;) {
        Slice line = slice_trim(slice_split(&rest, '\n'));
        bool has_link = false;
        while (quoting_take_argument(&line, &word) != QUOTING_NO_WORD) {
            Slice value = buffer_slice(&word);
            has_link |= slice_is(value, "/link") || slice_is(value, "-link");
            words_append(arena, words, arena_string(arena, value));
        }
        if (has_link) {
            words_append(arena, words, RESPONSE_LINE_END);
        }
    }
}

static size_t count_words_roughly(const char *contents, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += !ascii_is_space(contents[i]) && (i == 0 || ascii_is_space(contents[i - 1]));
    }
    return count;
}

// The kernel counts our peak memory into the tool's. So we keep no more than the tool itself must:
// the file once, and a pointer for each word.
static bool append_file(Expansion *expansion, const char *path, OsFileInfo info)
{
    char *contents = expansion->files_left
                         ? content_load(expansion->arena, path, &info, expansion->bytes_left)
                         : NULL;
    if (!contents) {
        return false;
    }
    expansion->files_left--;
    expansion->bytes_left -= info.size;
    // With room for the arguments that follow the file.
    size_t count = count_words_roughly(contents, (size_t)info.size);
    words_reserve(expansion->arena, &expansion->words, count + count / 8);
    expansion->split(expansion->arena, contents, (size_t)info.size, &expansion->words);
    return true;
}

// Takes back the words from the first `@file` after `start`, if there is one.
static Words take_back_nested(Expansion *expansion, size_t start)
{
    Words *words = &expansion->words;
    while (start < words->count && words->items[start][0] != '@') {
        start++;
    }
    Words rest = {0};
    if (start < words->count) {
        words_append_all(expansion->arena, &rest, words->items + start);
        words->count = start;
        words->items[start] = NULL;
    }
    return rest;
}

static void expand(Expansion *expansion, const char *const *arguments)
{
    for (; arguments && *arguments; arguments++) {
        OsFileInfo info;
        size_t start = expansion->words.count;
        const char *path = **arguments == '@'
                               ? os_path_join(expansion->arena, expansion->folder, *arguments + 1)
                               : NULL;
        // As for the tools, `@rpath/libz.dylib` is an ordinary word, since no such file exists.
        if (!path || !(*arguments)[1] || os_path_info(path, &info)) {
            words_append(expansion->arena, &expansion->words, *arguments);
        } else if (append_file(expansion, path, info)) {
            expand(expansion, take_back_nested(expansion, start).items);
        } else {
            expansion->whole = false;
        }
    }
}

const char *const *response_expand(Arena *arena, const char *const *arguments, const char *folder,
                                   ResponseSplitter split, bool *whole)
{
    static const char *const NO_WORDS[] = {NULL};
    Expansion expansion = {arena, folder ? folder : "", split, {0}, MAX_FILES, MAX_BYTES, true};
    expand(&expansion, arguments);
    *whole = expansion.whole;
    return expansion.words.count ? expansion.words.items : NO_WORDS;
}
