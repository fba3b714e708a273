// Recognises the lines that compilers print: messages, quoted source and carets.
//
// A finished line is never held back, so each is judged by itself and by those before it.
#include "demangle/filter/scanner.h"

#include "base/array.h"

enum {
    MAX_UNCOLOURED_SIZE = 1024, // Only so much of a coloured line is read to find its kind.
    STEP_BACK = 32,
    SHORTEST_FIRST_WORD = 5, // In ABOUT_THE_NAME.
};

static const char *const SEVERITIES[] = {"error", "warning", "note", "remark", "fatal error"};

// Messages that would lose their point if the name were made readable, or that a program reads.
static const struct {
    char before_space[12];
    char after_space[20];
} ABOUT_THE_NAME[] = {
    {"mangled", "name"},           // clang, and gcc's -Wabi
    {"mangling", "of "},           // gcc
    {"version", "script"},         // lld, gold
    {"version", "node"},           // GNU ld
    {"version", "information"},    // GNU ld
    {"assign", "version"},         // mold
    {"Note:", "including file: "}, // cl.exe's /showIncludes
};

typedef struct {
    char bytes[MAX_UNCOLOURED_SIZE];
} Uncoloured;

// The line without its colour codes, in `storage` if it had any.
static Slice without_colour(Slice line, Uncoloured *storage)
{
    size_t escape = slice_find_byte(line, '\033');
    if (escape == SLICE_NOT_FOUND) {
        return line;
    }
    size_t size = 0;
    while (line.size && size < sizeof storage->bytes) {
        Slice plain = slice_take(slice_take(line, escape), sizeof storage->bytes - size);
        memcpy(storage->bytes + size, plain.data, plain.size);
        size += plain.size;
        size_t end = plain.size;
        while (end < line.size && !ascii_is_letter(line.data[end])) {
            end++;
        }
        line = slice_skip(line, end + 1);
        escape = slice_starts_with(line, "\033") ? 0 : slice_find_byte(line, '\033');
    }
    return (Slice){storage->bytes, size};
}

static size_t count_leading(Slice text, const char *bytes)
{
    size_t count = 0;
    while (count < text.size && word_byte_is_in(text.data[count], bytes)) {
        count++;
    }
    return count;
}

static bool drop_last_number(Slice *text)
{
    size_t size = text->size;
    while (text->size && ascii_is_digit(text->data[text->size - 1])) {
        text->size--;
    }
    return text->size < size;
}

static bool drop_last_byte(Slice *text, char byte)
{
    bool found = text->size && text->data[text->size - 1] == byte;
    text->size -= found;
    return found;
}

// file:line, file:line:column, the same with clang's ranges as in :{1:2-1:5}, or file(line,column)
// from clang-cl
static bool is_location(Slice text)
{
    if (drop_last_byte(&text, ')')) {
        return drop_last_number(&text) && drop_last_byte(&text, ',') && drop_last_number(&text) &&
               drop_last_byte(&text, '(');
    }
    drop_last_byte(&text, '}');
    return drop_last_number(&text) && drop_last_byte(&text, ':');
}

static bool starts_with_severity(Slice text)
{
    Slice word = slice_split(&text, ':');
    for (size_t i = 0; i < COUNT_OF(SEVERITIES); i++) {
        if (slice_is_folded(word, SEVERITIES[i])) {
            return true;
        }
    }
    return false;
}

// Splits `origin: rest`, where the origin is a place or a program.
static bool split_origin(Slice line, Slice *origin, Slice *rest)
{
    size_t colon = slice_find(line, ": ");
    if (colon == SLICE_NOT_FOUND) {
        return false;
    }
    *origin = slice_take(line, colon);
    *rest = slice_skip(line, colon + 2);
    return true;
}

static bool is_located_message(Slice line)
{
    Slice origin;
    Slice rest;
    return split_origin(line, &origin, &rest) && is_location(origin) && starts_with_severity(rest);
}

// Whether the text after `word: ` is a statement, so that the word is its label.
static bool is_code(Slice text)
{
    text = slice_trim(text);
    return slice_contains(text, ";") || slice_contains(text, " //") ||
           slice_contains(text, " /*") || drop_last_byte(&text, '{') ||
           drop_last_byte(&text, '}') || drop_last_byte(&text, ',');
}

// Whether this is some tool's message, and not the source that the line before it announced.
static bool is_message(Slice line)
{
    if (slice_starts_with(line, "In ") || slice_starts_with(line, ">>> ")) {
        return true;
    }
    Slice origin;
    Slice rest;
    if (!split_origin(line, &origin, &rest)) {
        return false;
    }
    if (count_leading(origin, " \t") || slice_contains(origin, "\"")) {
        return false;
    }
    return starts_with_severity(rest) || starts_with_severity(line) ||
           (!slice_contains(origin, " ") && !is_code(rest));
}

static bool is_caret(Slice line)
{
    line = slice_trim(line);
    return count_leading(line, "^~") > 0 && count_leading(line, "^~ ") == line.size;
}

typedef enum {
    MARGIN_NONE,
    MARGIN_BAR,      // `   | `, which tables and call graphs have too.
    MARGIN_NUMBERED, // `12 | `, or gcc's `+++ |` before a line to add.
} Margin;

static Margin margin_of(Slice line)
{
    line = slice_skip(line, count_leading(line, " "));
    size_t label = 0;
    while (label < line.size && (ascii_is_digit(line.data[label]) || line.data[label] == '+')) {
        label++;
    }
    line = slice_skip(line, label);
    if (label == 0) {
        return slice_starts_with(line, "|") ? MARGIN_BAR : MARGIN_NONE;
    }
    return slice_starts_with(line, " |") ? MARGIN_NUMBERED : MARGIN_NONE;
}

static LineKind kind_of_bar_after(LineKind previous)
{
    return previous == LINE_LOCATED || previous == LINE_GUTTER ? LINE_GUTTER : LINE_PLAIN;
}

static LineKind kind_without_bar(Slice line, Margin margin)
{
    if (margin == MARGIN_NUMBERED) {
        return LINE_GUTTER;
    }
    if (is_located_message(line)) {
        return LINE_LOCATED;
    }
    return is_caret(line) ? LINE_CARET : LINE_PLAIN;
}

size_t line_start(Slice text, size_t offset)
{
    // C has no quick search backwards, so step back by blocks and search each of them forwards.
    while (offset > STEP_BACK && !memchr(text.data + offset - STEP_BACK, '\n', STEP_BACK)) {
        offset -= STEP_BACK;
    }
    size_t newline = slice_find_last_byte(slice_take(text, offset), '\n');
    return newline == SLICE_NOT_FOUND ? 0 : newline + 1;
}

LineKind line_kind(LineKind previous, Slice lines)
{
    // Only a bare bar takes its kind from the line before, so most of the lines are never read.
    bool ends_with_bar = false;
    while (lines.size) {
        size_t start = line_start(lines, lines.size - 1);
        Uncoloured storage;
        Slice line = without_colour(slice_skip(lines, start), &storage);
        Margin margin = margin_of(line);
        if (margin != MARGIN_BAR) {
            previous = kind_without_bar(line, margin);
            break;
        }
        ends_with_bar = true;
        lines.size = start;
    }
    return ends_with_bar ? kind_of_bar_after(previous) : previous;
}

static bool is_quoted_source(LineKind previous, Slice coloured)
{
    Uncoloured storage;
    Slice line = without_colour(coloured, &storage);
    Margin margin = margin_of(line);
    if (margin != MARGIN_NONE) {
        return margin == MARGIN_NUMBERED || kind_of_bar_after(previous) == LINE_GUTTER;
    }
    // Up to version 16, clang quotes source with no margin.
    return (previous == LINE_LOCATED && !is_message(line)) ||
           (previous == LINE_CARET && slice_starts_with(line, " "));
}

static bool is_about_the_name(Slice line)
{
    Slice rest = line;
    for (size_t space; (space = slice_find_byte(rest, ' ')) != SLICE_NOT_FOUND;) {
        Slice word = slice_take(rest, space);
        rest = slice_skip(rest, space + 1);
        for (size_t i = 0; word.size >= SHORTEST_FIRST_WORD && i < COUNT_OF(ABOUT_THE_NAME); i++) {
            if (rest.size && rest.data[0] == ABOUT_THE_NAME[i].after_space[0] &&
                word_starts_with(rest, ABOUT_THE_NAME[i].after_space) &&
                slice_ends_with(word, ABOUT_THE_NAME[i].before_space)) {
                return true;
            }
        }
    }
    return false;
}

bool line_is_left_alone(LineKind previous, Slice line)
{
    return is_quoted_source(previous, line) || is_about_the_name(line);
}

bool line_is_link_error(Slice line)
{
    static const char *const PHRASES[] = {
        "undefined reference", // GNU ld, gold
        "undefined symbol",    // lld, mold, glibc's loader
        "undefined hidden symbol",
        ">>> did you mean",     // lld
        "\", referenced from:", // Apple's ld
    };
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        if (slice_contains(line, PHRASES[i])) {
            return true;
        }
    }
    return false;
}
