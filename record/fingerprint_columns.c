// Writing and reading the items of a fingerprint's columns.
#include "record/fingerprint_columns.h"

#include "base/array.h"
#include "base/ascii.h"
#include "record/content_hash.h"

#define MAX_FILE_BYTES (INT64_C(1) << 44) // 16 TiB, so that sums are safe.
#define MAX_DATE_US (INT64_C(1) << 60)

// For each bit, from the lowest.
static const char *const UNSEEN_WORDS[] = {"headers", "system", "libraries", "files", "before"};

Slice unseen_spell(Arena *arena, unsigned unseen)
{
    Buffer words = BUFFER_ON(arena);
    for (size_t i = 0; i < COUNT_OF(UNSEEN_WORDS); i++) {
        if (unseen >> i & 1) {
            buffer_append_string(&words, words.size ? " " : "");
            buffer_append_string(&words, UNSEEN_WORDS[i]);
        }
    }
    return buffer_slice(&words);
}

unsigned unseen_parse(Slice text)
{
    unsigned unseen = 0;
    while (text.size) {
        Slice word = slice_split(&text, ' ');
        unsigned bit = UNSEEN_FILES;
        for (size_t i = 0; i < COUNT_OF(UNSEEN_WORDS); i++) {
            bit = slice_is(word, UNSEEN_WORDS[i]) ? 1U << i : bit;
        }
        unseen |= bit;
    }
    return unseen;
}

// In letters and before the name, so that no spreadsheet takes the column for a formula.
void command_item_append(Buffer *command, CommandItem item)
{
    buffer_append_string(command, command->size ? " " : "");
    buffer_append_byte(command, (char)('a' + item.check / 16));
    buffer_append_byte(command, (char)('a' + item.check % 16));
    buffer_append(command, item.name);
}

bool command_item_next(Slice *command, CommandItem *item)
{
    Slice text = slice_split(command, ' ');
    if (text.size < 2) {
        return false;
    }
    item->check = (uint8_t)((text.data[0] - 'a') * 16 + (text.data[1] - 'a'));
    item->name = slice_skip(text, 2);
    return true;
}

void version_facts_append(Buffer *out, VersionFacts facts)
{
    if (facts.size == OS_UNKNOWN) {
        buffer_append_byte(out, 'x');
        return;
    }
    buffer_append_digits(out, (uint64_t)facts.size, 16, 1);
    buffer_append_byte(out, 't');
    buffer_append_digits(out, (uint64_t)figure_max(facts.written_us, 0), 16, 1);
    if (facts.content != CONTENT_UNKNOWN) {
        buffer_append_byte(out, 'h');
        buffer_append_digits(out, facts.content, 16, 1);
        if (facts.portable != CONTENT_UNKNOWN) {
            buffer_append_byte(out, 'p');
            buffer_append_digits(out, facts.portable, 16, 1);
        }
    }
}

static bool take_hexadecimal(Slice *text, uint64_t *number)
{
    size_t size = 0;
    for (*number = 0; size < text->size && size < 16; size++) {
        char c = text->data[size];
        if (!ascii_is_digit(c) && (c < 'a' || c > 'f')) {
            break;
        }
        *number = *number << 4 | (uint64_t)(ascii_is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    *text = slice_skip(*text, size);
    return size != 0;
}

VersionFacts version_facts_parse(Slice text)
{
    uint64_t size;
    uint64_t written_us;
    uint64_t content = CONTENT_UNKNOWN;
    uint64_t portable = CONTENT_UNKNOWN;
    if (!take_hexadecimal(&text, &size) || size > MAX_FILE_BYTES || !slice_accept(&text, "t") ||
        !take_hexadecimal(&text, &written_us) || written_us > MAX_DATE_US ||
        (slice_accept(&text, "h") && !take_hexadecimal(&text, &content)) ||
        (content && slice_accept(&text, "p") && !take_hexadecimal(&text, &portable)) || text.size) {
        return (VersionFacts){OS_UNKNOWN, OS_UNKNOWN, CONTENT_UNKNOWN, CONTENT_UNKNOWN};
    }
    return (VersionFacts){(int64_t)size, (int64_t)written_us, content, portable};
}
