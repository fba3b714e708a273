// Tries each place where a name may begin (an "opening"),
// and keeps the names whose surroundings allow it.
//
// A word gets one attempt, so time stays linear and nothing inside an invalid name is changed.
#include "demangle/filter/scanner.h"

enum {
    // If no more than this of a word follows a name, it is searched for further names.
    MAX_SEARCHED_TAIL = 256,
};

static void judge_line_at(Scanner *scanner, size_t offset)
{
    JudgedLine *judged = &scanner->line;
    if (offset < judged->end) {
        return;
    }
    Slice unread = slice_skip(scanner->text, judged->end);
    size_t start = line_start(unread, offset - judged->end);
    LineKind previous = line_kind(judged->kind, slice_take(unread, start));
    Slice line = line_first(slice_skip(unread, start));
    judged->end += start + line.size;
    judged->kind = line_kind(previous, line);
    judged->left_alone = line_is_left_alone(previous, line);
    judged->is_link_error = readable_names_are_tidied(scanner->options) && line_is_link_error(line);
    judged->is_json = slice_starts_with(line, "{\"") || slice_starts_with(line, "[{\"");
}

// A line that holds only a name is an entry in a list, whatever came before it.
static bool is_whole_line(const Scanner *scanner, const Match *match)
{
    Slice text = scanner->text;
    return (match->start ? text.data[match->start - 1] == '\n' : !scanner->line.unfinished) &&
           match->end < text.size && text.data[match->end] == '\n';
}

// `camlFoo` could be anybody's identifier, but `camlFoo__bar` and `camlFoo.bar` are OCaml's.
static bool has_ocaml_separator(Slice name)
{
    return slice_contains(name, "__") || slice_contains(name, ".") || slice_contains(name, "$");
}

// `_TI1H`, which describes a thrown int, could be anybody's identifier too.
static bool may_be_identifier(Slice name)
{
    return name.size <= strlen("__TI1_N") && word_of(name).plain_size == name.size;
}

// What follows the underscores of an opening tells Microsoft's `_TI` and `_CT` from the rest.
static bool opens_microsoft_name(Slice text)
{
    if (text.data[0] != '_' || text.size < strlen("_TI")) {
        return text.data[0] == '?' || text.data[0] == '.';
    }
    char letter = text.data[text.data[1] == '_' ? 2 : 1];
    return letter == 'T' || letter == 'C';
}

// link.exe prints `"readable" (?decorated)`.
static bool follows_readable_form(Slice before)
{
    return slice_ends_with(before, "\" (") || slice_ends_with(before, "\" (__imp_");
}

// Whether the scheme has read a name, and not just the start of some other word.
static bool is_whole_name(const Scanner *scanner, Slice word, ProcstatResult result)
{
    Slice name = slice_take(word, result.consumed);
    Slice rest = slice_skip(word, result.consumed);
    if (rest.size && (word_is_plain(rest.data[0]) || (uint8_t)rest.data[0] >= 0x80)) {
        return false;
    }
    switch (result.scheme) {
    case PROCSTAT_SCHEME_ITANIUM: // A bare type is too common a word to stand before a suffix.
        return name.data[0] == '_' || rest.size == 0 || slice_is(rest, ".");
    case PROCSTAT_SCHEME_MICROSOFT:
        return !follows_readable_form(slice_between(scanner->text.data, word.data)) &&
               (scanner->options.scheme == PROCSTAT_SCHEME_MICROSOFT || !may_be_identifier(name));
    case PROCSTAT_SCHEME_OCAML:
        return scanner->options.scheme == PROCSTAT_SCHEME_OCAML || has_ocaml_separator(name);
    default:
        return true;
    }
}

// A linker may half decode a legacy Rust name: `r::Pool$LT$T$GT$::take::h4d3f5f2401327949`.
// This mangles it again, so that the Rust scheme can read it, and returns its size in `text`.
static size_t mangle_rust_path(Slice text, Buffer *mangled)
{
    Slice rest = text;
    buffer_append_string(mangled, "_ZN");
    do {
        Slice part = word_first(rest, PROCSTAT_SCHEME_RUST).text;
        while (slice_ends_with(part, ".")) {
            part.size--;
        }
        buffer_append_unsigned(mangled, part.size);
        buffer_append(mangled, part);
        rest = slice_skip(rest, part.size);
    } while (slice_accept(&rest, "::"));
    buffer_append_byte(mangled, 'E');
    return text.size - rest.size;
}

// Reads such a path from its first escape to its hash; what precedes the escape is readable
// already. Even on failure, `consumed` says how much of the text was looked at.
static ProcstatResult read_rust_path(ProcstatDemangler *demangler, Slice text,
                                     ProcstatOptions options)
{
    Buffer mangled = {0};
    size_t size = mangle_rust_path(text, &mangled);
    ProcstatResult result = {.status = PROCSTAT_NOT_MANGLED};
    bool wanted = options.scheme == PROCSTAT_SCHEME_AUTO || options.scheme == PROCSTAT_SCHEME_RUST;
    if (wanted && !mangled.failed) {
        ProcstatOptions as_rust = {PROCSTAT_SCHEME_RUST, options.flags & PROCSTAT_HASHES};
        result = demangler_read(demangler, word_of(buffer_slice(&mangled)), as_rust);
    }
    if (result.consumed != mangled.size) {
        result = (ProcstatResult){.status = PROCSTAT_INVALID};
    }
    result.consumed = size;
    buffer_free(&mangled);
    return result;
}

static Match match_of(size_t start, ProcstatResult result)
{
    return (Match){
        .start = start, .end = start + result.consumed, .readable = {result.text, result.size}};
}

// The match's `readable.data` is NULL if no name starts here. Moves past what was tried.
static Match read_name(Scanner *scanner)
{
    size_t start = scanner->at;
    Slice rest = slice_skip(scanner->text, start);
    if (readable_names_are_tidied(scanner->options)) {
        judge_line_at(scanner, start);
        TidyMode mode = scanner->line.is_link_error ? TIDY_KEEP_NAMESPACES : TIDY_DROP_NAMESPACES;
        Slice before = slice_take(scanner->text, start);
        ReadableName name = readable_name_read(&scanner->demangler.out, before, rest, mode);
        if (name.size) {
            scanner->at += name.size;
            return (Match){start, scanner->at, name.tidy, .was_readable = true};
        }
        scanner->demangler.tidy_mode = mode;
    }
    if (rest.data[0] == '$' || slice_starts_with(rest, "_$")) {
        ProcstatResult path = read_rust_path(&scanner->demangler, rest, scanner->options);
        scanner->at += path.consumed;
        return match_of(start, path);
    }
    bool microsoft = opens_microsoft_name(rest);
    bool descriptor = rest.data[0] == 'L' && scanner->options.scheme == PROCSTAT_SCHEME_JAVA;
    ProcstatScheme alphabet = descriptor ? PROCSTAT_SCHEME_JAVA : PROCSTAT_SCHEME_AUTO;
    NameWord word = word_first(rest, microsoft ? PROCSTAT_SCHEME_MICROSOFT : alphabet);

    ProcstatResult result = demangler_read(&scanner->demangler, word, scanner->options);
    if (result.text && !is_whole_name(scanner, word.text, result)) {
        result.text = NULL;
    }
    bool search_tail = result.text && word.text.size - result.consumed <= MAX_SEARCHED_TAIL;
    scanner->at += search_tail ? result.consumed : word.text.size;
    Match match = match_of(start, result);
    match.is_plain = result.consumed <= word.plain_size;
    return match;
}

static bool is_left_alone(Scanner *scanner, const Match *match)
{
    if (!match->was_readable) {
        bool whole_line = is_whole_line(scanner, match);
        if (!(whole_line && match->is_plain) &&
            path_surrounds(scanner->text, match->start, match->end)) {
            return true;
        }
        if (whole_line) {
            scanner->line = (JudgedLine){.end = match->end + 1, .kind = LINE_PLAIN};
            return false;
        }
    }
    judge_line_at(scanner, match->start);
    return scanner->line.left_alone;
}

bool scanner_next(Scanner *scanner, Match *match)
{
    while (!scanner->copies_all) {
        size_t start = opening_find(scanner->text, scanner->at, scanner->options);
        scanner->at = start;
        if (start == scanner->text.size) {
            break;
        }
        *match = read_name(scanner);
        if (match->readable.data && !is_left_alone(scanner, match)) {
            return true;
        }
    }
    return false;
}

void scanner_start(Scanner *scanner, Slice text)
{
    scanner->line = (JudgedLine){0};
    scanner_resume(scanner, text);
}

void scanner_resume(Scanner *scanner, Slice text)
{
    scanner->text = text;
    scanner->at = 0;
    scanner->line.end = scanner->line.unfinished ? line_first(text).size : 0;
}

void scanner_pause(Scanner *scanner)
{
    Slice text = scanner->text;
    if (text.size) {
        judge_line_at(scanner, text.size - 1);
        scanner->line.unfinished = text.data[text.size - 1] != '\n';
    }
}
