// The spelling of the columns that hold a job's fingerprint. Sets are those of header_set.h.
//
//   command   ::= <item> { " " <item> }
//   <item>    ::= <check: two letters, a to p> <name>
//   files     ::= <dictionary> ":" <tool> ":" <read> ":" <written> ":" <replaced>
//   unseen    ::= <word> { " " <word> }
//
// A row of kind `files` has one of these for each of its names. Numbers are hexadecimal.
//
//   versions  ::= <version> { " " <version> }
//   <version> ::= "x" | <size> "t" <time> [ "h" <content> [ "p" <portable> ] ]
//   includes  ::= <text> { <tab> <text> }
#ifndef RECORD_FINGERPRINT_COLUMNS_H
#define RECORD_FINGERPRINT_COLUMNS_H

#include "base/buffer.h"

// What a job's record lacks.
enum {
    UNSEEN_HEADERS = 1 << 0,        // It had no dependency file that could be used.
    UNSEEN_SYSTEM_HEADERS = 1 << 1, // -MMD.
    UNSEEN_LIBRARIES = 1 << 2,      // An -l that led to no file.
    UNSEEN_FILES = 1 << 3,          // It is a generator, or part of its command could not be read.
    UNSEEN_INPUTS = (1 << 4) - 1,
    UNSEEN_BEFORE = 1 << 4, // An output with no earlier version may have existed all the same.
};

// For a job that may lack anything.
#define UNSEEN_UNKNOWN "headers system libraries files before"

Slice unseen_spell(Arena *arena, unsigned unseen);

// A word that this version does not know counts as UNSEEN_FILES.
unsigned unseen_parse(Slice text);

// One argument, with its value if that is the next; or one variable.
typedef struct {
    // `-O2`, `-fsanitize=`, `-DAPI_KEY`, `-I`, `$CPATH`. Empty for any other argument.
    Slice name;
    uint8_t check;
} CommandItem;

// A check is a text's value in base 19, modulo the largest prime that fits a byte. Two texts of one
// length and one check can stand for each other within any argument, and its check stays the same.
// So however many arguments repeat a secret, one wrong guess in 251 matches them all.
static inline uint8_t check_add_number(uint8_t check, uint64_t number)
{
    return (uint8_t)((check * UINT64_C(19) + number % 251) % 251);
}

static inline uint8_t check_add(uint8_t check, Slice text)
{
    for (size_t i = 0; i < text.size; i++) {
        check = check_add_number(check, (unsigned char)text.data[i]);
    }
    return check;
}

void command_item_append(Buffer *command, CommandItem item);

// Takes the first item off the command. False at its end.
bool command_item_next(Slice *command, CommandItem *item);

typedef struct {
    int64_t size; // OS_UNKNOWN if the file was not found. Then nothing else is known.
    int64_t written_us;
    uint64_t content;
    uint64_t portable; // See portable_content. CONTENT_UNKNOWN if `content` serves.
} VersionFacts;

void version_facts_append(Buffer *out, VersionFacts facts);

// Nothing is known of a version that is malformed.
VersionFacts version_facts_parse(Slice text);

#endif
