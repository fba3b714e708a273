// Quoting a word for sh or for cmd.exe, and matching wildcards.
#include "profiler/support/shell.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "base/words.h"
#include "platform/os.h"

const char *shell_quote(Arena *arena, const char *word)
{
    bool plain = *word != '\0';
    for (const char *next = word; *next; next++) {
        plain = plain && (ascii_is_alphanumeric(*next) || strchr("+,-./:=@_", *next) ||
                          strchr(OS_TRAITS.separators, *next));
    }
    if (plain) {
        return word;
    }
    const char *mark = OS_TRAITS.windows_conventions ? "\"" : "'";
    const char *escaped = OS_TRAITS.windows_conventions ? "\\\"" : "'\\''";
    Words parts = words_split(arena, slice_of(word), *mark);
    const char *inside = parts.items[0];
    for (size_t i = 1; i < parts.count; i++) {
        inside = arena_join(arena, inside, escaped, parts.items[i]);
    }
    return arena_join(arena, mark, inside, mark);
}

// An ill-formed byte stands for itself. The text must not be empty.
static uint32_t take_character(Slice *text)
{
    uint32_t code = 0;
    size_t size = utf8_decode(*text, &code);
    code = size ? code : (unsigned char)text->data[0];
    *text = slice_skip(*text, size ? size : 1);
    return code;
}

static bool set_holds(Slice set, uint32_t code)
{
    bool wanted = !slice_accept(&set, "!");
    while (set.size) {
        uint32_t first = take_character(&set);
        uint32_t last = set.size > 1 && slice_accept(&set, "-") ? take_character(&set) : first;
        if (first <= code && code <= last) {
            return wanted;
        }
    }
    return !wanted;
}

// Removes the first element of the pattern, and says whether it matches the character.
static bool take_element(Slice *pattern, uint32_t code)
{
    uint32_t element = take_character(pattern);
    if (element == '[' && slice_contains(*pattern, "]")) {
        return set_holds(slice_split(pattern, ']'), code);
    }
    return element == '?' || element == code;
}

// Only the last `*` is ever tried again, so no pattern takes exponential time.
static bool matches(Slice pattern, Slice text)
{
    Slice after_star = {0};
    Slice retry = {0};
    while (text.size) {
        if (slice_accept(&pattern, "*")) {
            after_star = pattern;
            retry = text;
        } else if (!pattern.size || !take_element(&pattern, take_character(&text))) {
            if (!retry.size) {
                return false;
            }
            take_character(&retry);
            pattern = after_star;
            text = retry;
        }
    }
    while (slice_accept(&pattern, "*")) {
    }
    return !pattern.size;
}

bool glob_matches_path(Slice pattern, Slice path)
{
    slice_accept(&pattern, "./");
    for (; path.size; slice_split(&path, '/')) {
        if (matches(pattern, path)) {
            return true;
        }
    }
    return false;
}
