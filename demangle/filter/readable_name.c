// The rules for tidying that depend on the text around a name.
#include "demangle/filter/scanner.h"

enum {
    // A longer explanation is kept unread, so that a line full of unclosed ones takes linear time.
    MAX_AKA_SIZE = 512,
};

// Drops an explanation that tidying would turn into the very words that it explains.
static ReadableName read_aka(Buffer *out, Slice before, Slice text)
{
    Slice meaning = slice_skip(slice_take(text, MAX_AKA_SIZE), strlen(READABLE_AKA));
    size_t size = 0;
    while (size < meaning.size && meaning.data[size] != '}' && meaning.data[size] != '{' &&
           meaning.data[size] != '\n') {
        size++;
    }
    if (size && slice_starts_with(slice_skip(meaning, size), "}")) {
        tidy_whole_name(out, slice_take(meaning, size), TIDY_DROP_NAMESPACES);
        if (out->size <= before.size && !out->failed &&
            slice_equals(slice_skip(before, before.size - out->size), buffer_slice(out))) {
            return (ReadableName){strlen(READABLE_AKA) + size + 1, SLICE("")};
        }
    }
    return (ReadableName){.size = 1};
}

// As `std` is in `my::std::vector`.
static bool is_member(Slice before)
{
    return before.size > 2 && slice_ends_with(before, "::") &&
           word_is_plain(before.data[before.size - 3]);
}

ReadableName readable_name_read(Buffer *out, Slice before, Slice text, TidyMode mode)
{
    buffer_clear(out);
    if (text.data[0] == ' ') {
        return slice_starts_with(text, READABLE_AKA) ? read_aka(out, before, text)
                                                     : (ReadableName){.size = 1};
    }
    size_t keyword_size = tidy_keyword_size(text);
    Slice name = slice_skip(text, keyword_size);
    if (!slice_starts_with(name, "std::") || is_member(before)) {
        return (ReadableName){0};
    }
    name.size = tidy_first_name(out, name, mode);
    // The keyword goes only with a name that changes: it may be prose, as in "base class std::x".
    bool changed = !out->failed && !slice_equals(name, buffer_slice(out));
    return (ReadableName){keyword_size + name.size, changed ? buffer_slice(out) : (Slice){0}};
}
