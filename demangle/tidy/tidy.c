// Copies a name token by token. When a standard template's arguments have been copied, and so are
// tidy themselves, those that are defaults are taken off the output again.
#include "demangle/tidy/tidy.h"

#include "demangle/tidy/cxx_tokens.h"
#include "demangle/tidy/standard_templates.h"

typedef struct {
    Slice rest;
    Buffer *out;
    bool keeps_namespaces;
    bool in_running_text;
    int depth;
} Tidier;

// Where the first arguments of a list lie in the output.
typedef struct {
    size_t starts[STANDARD_MAX_ARGUMENTS];
    size_t ends[STANDARD_MAX_ARGUMENTS];
    size_t count;
} Arguments;

typedef enum {
    INSIDE_NOTHING,
    INSIDE_PARENTHESES,
    INSIDE_ARGUMENT,
} Inside;

static void copy_tokens(Tidier *t, Inside inside);

static void copy(Tidier *t, size_t size)
{
    buffer_append(t->out, slice_take(t->rest, size));
    t->rest = slice_skip(t->rest, size);
}

static bool copy_if_next(Tidier *t, const char *text)
{
    bool found = slice_starts_with(t->rest, text);
    copy(t, found ? strlen(text) : 0);
    return found;
}

// Nothing more is read, so every list that is open stays as it has been copied.
static void stop(Tidier *t)
{
    t->rest.size = 0;
}

static bool opens_arguments(Slice text)
{
    return slice_accept(&text, "<") && text.size && text.data[0] != ' ' && text.data[0] != '=' &&
           text.data[0] != '<';
}

// <arguments> ::= '<' <tokens> (',' <tokens>)* '>'
// The count is 0 if the list has no end.
static Arguments copy_arguments(Tidier *t)
{
    Arguments arguments = {0};
    copy(t, 1);
    for (bool more = true; more; arguments.count++) {
        size_t start = t->out->size;
        copy_tokens(t, INSIDE_ARGUMENT);
        if (arguments.count < STANDARD_MAX_ARGUMENTS) {
            arguments.starts[arguments.count] = start;
            arguments.ends[arguments.count] = t->out->size;
        }
        more = slice_accept(&t->rest, ",");
        if (more) {
            slice_accept(&t->rest, " ");
            buffer_append_string(t->out, ", ");
        }
    }
    arguments.count = copy_if_next(t, ">") ? arguments.count : 0;
    return arguments;
}

static void insert(Buffer *out, size_t place, Slice text)
{
    size_t moved = out->size - place;
    buffer_append(out, text);
    if (!out->failed) {
        memmove(out->data + place + text.size, out->data + place, moved);
        memcpy(out->data + place, text.data, text.size);
    }
}

static void append_alias(Tidier *t, UsualSpelling spelling)
{
    buffer_append_string(t->out, spelling.alias_prefix);
    buffer_append_string(t->out, spelling.alias_stem);
}

// `std::string::~basic_string` becomes `std::string::~string`.
static void rename_constructor(Tidier *t, Slice name, UsualSpelling spelling)
{
    Slice rest = t->rest;
    if (!slice_accept(&rest, "::")) {
        return;
    }
    slice_accept(&rest, "~");
    Slice after = slice_skip(rest, name.size);
    // Microsoft's tools repeat the class's arguments, and so the alias is found again from those.
    if (slice_equals(cxx_first_token(rest), name) && !opens_arguments(after)) {
        copy(t, t->rest.size - rest.size);
        append_alias(t, spelling);
        t->rest = after;
    }
}

// The template's `name` has just been copied.
static void copy_standard_arguments(Tidier *t, Slice name)
{
    Buffer *out = t->out;
    size_t name_end = out->size;
    Arguments arguments = copy_arguments(t);
    if (arguments.count == 0 || arguments.count > STANDARD_MAX_ARGUMENTS || out->failed) {
        return;
    }
    Slice texts[STANDARD_MAX_ARGUMENTS] = {{0}};
    for (size_t i = 0; i < arguments.count; i++) {
        texts[i] = slice_between(out->data + arguments.starts[i], out->data + arguments.ends[i]);
    }
    UsualSpelling spelling = standard_usual_spelling(name, texts, arguments.count);
    if (spelling.alias_stem) {
        out->size = name_end - name.size;
        append_alias(t, spelling);
        rename_constructor(t, name, spelling);
    } else {
        out->size = arguments.ends[spelling.argument_count - 1];
        buffer_append_byte(out, '>');
    }
    if (spelling.is_polymorphic) {
        insert(out, name_end - name.size, SLICE("pmr::"));
    }
}

// libc++ tags its inline functions with its version, as in `[abi:ne190107]`. Each object holds its
// own copy of those, so unlike `[abi:cxx11]` this tag is never why a link fails.
static void skip_version_tag(Tidier *t)
{
    Slice rest = t->rest;
    if (!slice_accept(&rest, "[abi:")) {
        return;
    }
    Slice tag = cxx_first_token(rest);
    size_t digits = 0;
    while (digits < tag.size && ascii_is_digit(tag.data[tag.size - 1 - digits])) {
        digits++;
    }
    rest = slice_skip(rest, tag.size);
    if (digits >= strlen("15007") && slice_accept(&rest, "]")) {
        t->rest = rest;
    }
}

// <standard-name> ::= std (:: [~] <word> [<tag>] [<arguments>])+
// Returns the last word.
static Slice copy_standard_name(Tidier *t)
{
    Slice name = {0};
    copy(t, strlen("std"));
    while (copy_if_next(t, "::")) {
        copy_if_next(t, "~");
        if (!t->keeps_namespaces) {
            standard_skip_inline_namespaces(&t->rest);
        }
        name = cxx_first_token(t->rest);
        if (!name.size || !cxx_is_identifier_byte(name.data[0])) {
            break;
        }
        copy(t, name.size);
        skip_version_tag(t);
        if (opens_arguments(t->rest)) {
            copy_standard_arguments(t, name);
        }
        // In Microsoft's spelling, a constructor template's arguments follow its class's.
        if (opens_arguments(t->rest)) {
            copy_arguments(t);
        }
    }
    return name;
}

size_t tidy_keyword_size(Slice text)
{
    return slice_starts_with(text, "class ")    ? strlen("class ")
           : slice_starts_with(text, "struct ") ? strlen("struct ")
                                                : 0;
}

// A list that is never closed must not run past the quotation or the line that holds it, nor over a
// mangled name.
static bool ends_running_name(Slice text)
{
    char byte = text.data[0];
    return ((uint8_t)byte < ' ' && byte != '\033') || byte == '"' || byte == '\\' ||
           slice_starts_with(text, "\xE2\x80") || slice_starts_with(text, "_Z");
}

// Copies one token, or one name or pair of brackets with all that is in it. Returns the first
// token.
static Slice copy_item(Tidier *t, bool is_member)
{
    Slice token = cxx_first_token(t->rest);
    Slice name = slice_skip(t->rest, tidy_keyword_size(t->rest));
    if (!is_member && slice_starts_with(name, "std::")) {
        t->rest = name;
        copy_standard_name(t);
    } else if (opens_arguments(t->rest)) {
        copy_arguments(t);
    } else if (copy_if_next(t, "(")) {
        copy_tokens(t, INSIDE_PARENTHESES);
        copy_if_next(t, ")");
    } else {
        copy(t, token.size);
    }
    return token;
}

static bool ends_argument(Slice text)
{
    return slice_starts_with(text, ",") || slice_starts_with(text, ">");
}

static void copy_tokens(Tidier *t, Inside inside)
{
    if (t->depth++ > TIDY_MAX_DEPTH) {
        stop(t);
    }
    Slice previous = {0};
    bool is_member = false; // As `std` is in `my::std::vector`.
    while (t->rest.size && (inside == INSIDE_NOTHING || t->rest.data[0] != ')')) {
        if (inside == INSIDE_ARGUMENT) {
            // `operator> >` needs its space.
            if (t->rest.data[0] == ' ' && ends_argument(slice_skip(t->rest, 1)) &&
                !slice_starts_with(previous, "operator")) {
                t->rest = slice_skip(t->rest, 1);
            }
            if (ends_argument(t->rest)) {
                break;
            }
        }
        if (t->in_running_text && ends_running_name(t->rest)) {
            stop(t);
            break;
        }
        previous = copy_item(t, is_member);
        is_member = cxx_is_identifier_byte(previous.data[0]) && copy_if_next(t, "::");
    }
    t->depth--;
}

static Tidier start(Buffer *out, Slice text, TidyMode mode)
{
    return (Tidier){.rest = text, .out = out, .keeps_namespaces = mode == TIDY_KEEP_NAMESPACES};
}

void tidy_whole_name(Buffer *out, Slice name, TidyMode mode)
{
    if (name.size) {
        Tidier t = start(out, name, mode);
        copy_tokens(&t, INSIDE_NOTHING);
        buffer_append(out, slice_between(t.rest.data, name.data + name.size));
    }
}

// The name may be the last argument of templates that began before it: `Box<std::string >`. Unless
// it follows a type, a `>` with an operand after it may be a comparison, and keeps its space.
static void copy_closing_brackets(Tidier *t, bool follows_type)
{
    while (slice_starts_with(t->rest, " >")) {
        Slice after = slice_skip(t->rest, 2);
        bool may_compare = slice_accept(&after, "=") ||
                           (slice_accept(&after, " ") && !slice_starts_with(after, ">"));
        if (may_compare && !follows_type) {
            break;
        }
        t->rest = slice_skip(t->rest, 1);
        copy(t, 1);
        follows_type = false;
    }
}

size_t tidy_first_name(Buffer *out, Slice text, TidyMode mode)
{
    Tidier t = start(out, text, mode);
    t.in_running_text = true;
    t.depth = 1; // As within copy_tokens.
    Slice last_word = copy_standard_name(&t);
    if (t.rest.data[-1] == '>' && !slice_starts_with(last_word, "operator")) {
        // The standard's variable templates are named as `tuple_size_v` is.
        copy_closing_brackets(&t, !slice_ends_with(last_word, "_v"));
    }
    return (size_t)(t.rest.data - text.data);
}
