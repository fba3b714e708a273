// Finding #include lines in C and C++ without preprocessing.
#include "toolchain/files/includes.h"

#include "base/ascii.h"

enum {
    MOST_INCLUDES = 4096, // An umbrella header of Qt or Boost has some hundreds.
    LONGEST_NAME = 512,
};

typedef struct {
    Slice rest;
    Buffer *out;
    size_t count;
    size_t directive_count;
    bool may_define_guard;
    bool met_code;
    bool marked_code;
} IncludeScan;

static void advance(IncludeScan *scan, size_t size)
{
    scan->rest = slice_skip(scan->rest, size);
}

static bool skip_block_comment(IncludeScan *scan)
{
    if (!slice_accept(&scan->rest, "/*")) {
        return false;
    }
    size_t end = slice_find(scan->rest, "*/");
    advance(scan, end == SLICE_NOT_FOUND ? end : end + strlen("*/"));
    return true;
}

static void skip_blanks(IncludeScan *scan)
{
    while (slice_accept(&scan->rest, " ") || slice_accept(&scan->rest, "\t") ||
           slice_accept(&scan->rest, "\r") || slice_accept(&scan->rest, "\f") ||
           skip_block_comment(scan)) {
    }
}

// The size of the line that starts the text, up to its newline or to a comment. A quote that is not
// closed, as in 1'000, ends with its line.
static size_t code_size(Slice text)
{
    int quote = 0;
    size_t i = 0;
    for (; i + 1 < text.size && text.data[i] != '\n'; i++) {
        int c = (unsigned char)text.data[i];
        if (c == '\\') {
            i += text.data[i + 1] == '\r' ? 2 : 1;
        } else if (quote) {
            quote = c == quote ? 0 : quote;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == '/' && (text.data[i + 1] == '*' || text.data[i + 1] == '/')) {
            break;
        }
    }
    return i;
}

static void skip_line(IncludeScan *scan)
{
    do {
        advance(scan, code_size(scan->rest));
    } while (skip_block_comment(scan));
    slice_split(&scan->rest, '\n');
}

static Slice take_word(IncludeScan *scan)
{
    skip_blanks(scan);
    size_t size = 0;
    while (size < scan->rest.size &&
           (ascii_is_lower(scan->rest.data[size]) || scan->rest.data[size] == '_')) {
        size++;
    }
    Slice word = slice_take(scan->rest, size);
    advance(scan, size);
    return word;
}

static void read_name(IncludeScan *scan, bool is_next)
{
    skip_blanks(scan);
    bool is_quoted = slice_accept(&scan->rest, "\"");
    if (!is_quoted && !slice_accept(&scan->rest, "<")) {
        return;
    }
    Slice name = slice_take(scan->rest, LONGEST_NAME);
    size_t size = 0;
    while (size < name.size && (uint8_t)name.data[size] >= ' ' && name.data[size] != '"' &&
           name.data[size] != '>') {
        size++;
    }
    if (size == 0 || size == name.size || name.data[size] != (is_quoted ? '"' : '>')) {
        return;
    }
    if (scan->met_code && !scan->marked_code) {
        scan->marked_code = true;
        buffer_append_byte(scan->out, '!');
    }
    IncludeForm form = is_quoted ? INCLUDE_QUOTED : INCLUDE_ANGLED;
    buffer_append_byte(scan->out, (char)(is_next ? INCLUDE_NEXT : form));
    buffer_append(scan->out, slice_take(name, size));
    buffer_append_byte(scan->out, '>');
    scan->count++;
    advance(scan, size + 1);
}

static void read_directive(IncludeScan *scan)
{
    Slice word = take_word(scan);
    if (slice_is(word, "include") || slice_is(word, "import") || slice_is(word, "include_next")) {
        read_name(scan, slice_is(word, "include_next"));
    } else if (slice_is(word, "undef") || (slice_is(word, "define") && !scan->may_define_guard)) {
        scan->met_code = true;
    }
    scan->may_define_guard = scan->directive_count == 0 && slice_starts_with(word, "if");
    scan->directive_count += !slice_is(word, "pragma");
}

void includes_scan(Buffer *out, Slice whole_file)
{
    IncludeScan scan = {.rest = whole_file, .out = out};
    slice_accept(&scan.rest, "\xEF\xBB\xBF");
    while (scan.rest.size && scan.count < MOST_INCLUDES) {
        skip_blanks(&scan);
        if (slice_accept(&scan.rest, "#")) {
            read_directive(&scan);
        } else if (!slice_starts_with(scan.rest, "\n") && !slice_starts_with(scan.rest, "//")) {
            scan.met_code = true;
        }
        skip_line(&scan);
    }
}

bool includes_next(Slice *includes, Include *include)
{
    include->follows_code |= slice_accept(includes, "!");
    Slice item = slice_split(includes, '>');
    if (item.size < 2) {
        return false;
    }
    include->form = (IncludeForm)item.data[0];
    include->name = slice_skip(item, 1);
    return true;
}
