// <file> ::= { <comment> | <empty line> } <rule> <anything>
// <rule> ::= <name> { <name> } ":" { <name> } <line end>
//
// A backslash before a line end joins two lines. In a name, `$$` is a dollar sign, and a backslash
// escapes a space, `#` or `:`. Any other backslash is part of a Windows path.
#include "toolchain/files/dependency_file.h"

#include "record/header_set.h"
#include "record/seen_files.h"

typedef struct {
    char *at;
    char *end;
    bool in_targets;
} Cursor;

static bool is_line_end(const Cursor *c, const char *at)
{
    return at == c->end || *at == '\n' || *at == '\r';
}

static bool joins_lines(const Cursor *c, const char *at)
{
    return at < c->end && *at == '\\' && is_line_end(c, at + 1);
}

static bool ends_name(const Cursor *c, const char *at)
{
    return is_line_end(c, at) || *at == ' ' || *at == '\t' || joins_lines(c, at);
}

static void skip_line_end(Cursor *c)
{
    c->at += c->at < c->end && *c->at == '\r';
    c->at += c->at < c->end && *c->at == '\n';
}

static void skip_blanks(Cursor *c)
{
    while (!is_line_end(c, c->at) && ends_name(c, c->at)) {
        if (*c->at++ == '\\') {
            skip_line_end(c);
        }
    }
}

static void skip_comments(Cursor *c)
{
    for (skip_blanks(c); c->at < c->end && (*c->at == '#' || is_line_end(c, c->at));
         skip_blanks(c)) {
        while (!is_line_end(c, c->at)) {
            c->at++;
        }
        skip_line_end(c);
    }
}

static bool is_escape(const Cursor *c)
{
    int next = c->at + 1 < c->end ? c->at[1] : 0;
    return *c->at == '$' ? next == '$'
                         : *c->at == '\\' && (next == ' ' || next == '#' || next == ':');
}

// Removes the name's escapes in place, and returns its end. The colon of `C:\a.o` ends no target.
static char *take_name(Cursor *c)
{
    char *to = c->at;
    while (!ends_name(c, c->at)) {
        if (c->in_targets && *c->at == ':' && ends_name(c, c->at + 1)) {
            c->at++;
            c->in_targets = false;
            break;
        }
        c->at += is_escape(c);
        *to++ = *c->at++;
    }
    return to;
}

bool dependency_file_parse(Arena *arena, char *text, size_t size, Words *prerequisites)
{
    *prerequisites = (Words){0};
    if (memchr(text, '\0', size)) {
        return false;
    }
    Cursor c = {text, text + size, true};
    skip_comments(&c);
    for (bool more = !is_line_end(&c, c.at); more;) {
        bool is_target = c.in_targets;
        char *name = c.at;
        char *name_end = take_name(&c);
        skip_blanks(&c);
        more = !is_line_end(&c, c.at);
        *name_end = '\0';
        if (!is_target) {
            if (prerequisites->count == DEPENDENCY_MAX_HEADERS) {
                return false;
            }
            words_append(arena, prerequisites, name);
        }
    }
    return !c.in_targets;
}

// rustc ends the file with lines of "# env-dep:NAME=VALUE".
static void add_variables(Arena *arena, Slice text, Words *variables)
{
    while (text.size) {
        Slice line = slice_split(&text, '\n');
        if (slice_accept(&line, "# env-dep:")) {
            words_append(arena, variables, arena_string(arena, line));
        }
    }
}

const char *dependency_file_read(Arena *arena, const char *path, const char *source,
                                 int64_t start_us, Words *headers, Words *variables)
{
    OsFileInfo info;
    // Reading a pipe would take the text from the build.
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR) {
        return HEADERS_MISSING;
    }
    if (info.modified_us < start_us - DATE_STEP_US) {
        return HEADERS_STALE;
    }
    char *text = content_load(arena, path, &info, DEPENDENCY_MAX_BYTES);
    if (text && variables) {
        add_variables(arena, (Slice){text, (size_t)info.size}, variables);
    }
    Words names;
    if (!text || !dependency_file_parse(arena, text, (size_t)info.size, &names)) {
        return HEADERS_MALFORMED;
    }
    // The source comes first, or after the headers of a precompiled one. The compiler may have
    // spelled its folder otherwise.
    Slice own = os_path_name(slice_of(source));
    for (size_t i = 0; i < names.count; i++) {
        if (own.size && slice_equals(os_path_name(slice_of(names.items[i])), own)) {
            own.size = 0;
        } else {
            words_append(arena, headers, names.items[i]);
        }
    }
    return NULL;
}
