// "Lexical syntax" in Ninja's manual.
#include "profiler/model/ninja/tokens.h"

#include "base/ascii.h"
#include "base/format.h"

void ninja_fail(NinjaText *text, const char *problem)
{
    DeclaredGraph *graph = text->graph;
    if (!graph->problem) {
        size_t line = 1;
        for (size_t i = 0; i < text->whole.size - text->rest.size; i++) {
            line += text->whole.data[i] == '\n';
        }
        graph->problem = arena_format(&graph->arena, "%s:%zu: %s", text->path, line, problem);
    }
    text->rest.size = 0;
}

bool ninja_skip_newline(Slice *rest)
{
    return slice_accept(rest, "\n") || slice_accept(rest, "\r\n");
}

static void skip_spaces(NinjaText *text)
{
    while (slice_accept(&text->rest, " ") || slice_accept(&text->rest, "$\n") ||
           slice_accept(&text->rest, "$\r\n")) {
    }
}

bool ninja_accept(NinjaText *text, const char *token)
{
    bool found = slice_accept(&text->rest, token);
    if (found) {
        skip_spaces(text);
    }
    return found;
}

void ninja_expect_line_end(NinjaText *text)
{
    if (text->rest.size && !ninja_skip_newline(&text->rest)) {
        ninja_fail(text, "the line should end here");
    }
}

Slice ninja_name_at(Slice text, bool with_dots)
{
    size_t size = 0;
    while (size < text.size && (ascii_is_alphanumeric(text.data[size]) || text.data[size] == '_' ||
                                text.data[size] == '-' || (with_dots && text.data[size] == '.'))) {
        size++;
    }
    return slice_take(text, size);
}

Slice ninja_take_name(NinjaText *text)
{
    Slice name = ninja_name_at(text->rest, true);
    text->rest = slice_skip(text->rest, name.size);
    skip_spaces(text);
    if (!name.size) {
        ninja_fail(text, "a name is missing");
    }
    return name;
}

bool ninja_skip_to_statement(NinjaText *text)
{
    for (;;) {
        bool is_indented = slice_starts_with(text->rest, " ");
        skip_spaces(text);
        if (!slice_starts_with(text->rest, "#")) {
            return is_indented && text->rest.size && text->rest.data[0] != '\n' &&
                   text->rest.data[0] != '\r';
        }
        slice_split(&text->rest, '\n');
    }
}

Slice ninja_take_path(NinjaText *text)
{
    Slice rest = text->rest;
    size_t size = 0;
    for (; size < rest.size; size++) {
        char c = rest.data[size];
        if (c == ' ' || c == ':' || c == '|' || c == '\n' || c == '\r' || !c) {
            break;
        }
        if (c == '$') {
            Slice after = slice_skip(rest, ++size);
            if (ninja_skip_newline(&after)) {
                while (slice_accept(&after, " ")) {
                }
                size = rest.size - after.size - 1;
            }
        }
    }
    text->rest = slice_skip(rest, size);
    skip_spaces(text);
    return slice_take(rest, size);
}

Slice ninja_take_value(NinjaText *text)
{
    Slice all = text->rest;
    for (;;) {
        Slice line = slice_split(&text->rest, '\n');
        line.size -= slice_ends_with(line, "\r");
        size_t dollars = 0;
        while (dollars < line.size && line.data[line.size - 1 - dollars] == '$') {
            dollars++;
        }
        if (dollars % 2 == 0 || !text->rest.size) {
            return all.size ? slice_between(all.data, line.data + line.size) : all;
        }
    }
}
