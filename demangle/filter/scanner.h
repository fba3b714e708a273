// Finds the names in running text that should be made readable.
#ifndef DEMANGLE_FILTER_SCANNER_H
#define DEMANGLE_FILTER_SCANNER_H

#include "demangle/demangler.h"

// ---- line.c: which lines of a tool's output must keep their mangled names ----

// What a line says about the one after it.
typedef enum {
    LINE_PLAIN,
    LINE_LOCATED, // `file:line:column: error:`, which source may follow.
    LINE_GUTTER,  // Source or its markings, behind a margin such as `12 |`.
    LINE_CARET,   // `^~~~` with no margin, which suggested source may follow.
} LineKind;

// The kind of the last of `lines`, given the kind of the line before them all.
LineKind line_kind(LineKind previous, Slice lines);

// Whether the line quotes source, or is about a mangled name as such.
bool line_is_left_alone(LineKind previous, Slice line);

// Whether a linker or loader says in this line that it cannot find a symbol, or suggests another.
bool line_is_link_error(Slice line);

// Where the line that holds `offset` starts.
size_t line_start(Slice text, size_t offset);

// The first line, with its newline if it has one.
static inline Slice line_first(Slice text)
{
    size_t newline = slice_find_byte(text, '\n');
    return newline == SLICE_NOT_FOUND ? text : slice_take(text, newline + 1);
}

// ---- opening.c: where a name may begin ----

// The first offset from `from` on, or the size of the text. A prefix that the end of the text cuts
// short counts, so more text cannot reveal an earlier opening.
size_t opening_find(Slice text, size_t from, ProcstatOptions options);

// ---- file_path.c ----

// Whether the name between these offsets of `text` is part of a file's name or path.
bool path_surrounds(Slice text, size_t start, size_t end);

// ---- readable_name.c: tidying the C++ names that a tool has printed in readable form ----

// What gcc puts before the meaning of an alias: `'std::string' {aka '...'}`.
#define READABLE_AKA " {aka "

static inline bool readable_names_are_tidied(ProcstatOptions options)
{
    return options.flags & PROCSTAT_TIDY &&
           (options.scheme == PROCSTAT_SCHEME_AUTO || options.scheme == PROCSTAT_SCHEME_ITANIUM ||
            options.scheme == PROCSTAT_SCHEME_MICROSOFT);
}

typedef struct {
    size_t size; // How much of the text was read. 0 if no such name starts it.
    Slice tidy;  // What replaces that much, in `out`. Its `data` is NULL if nothing changes.
} ReadableName;

ReadableName readable_name_read(Buffer *out, Slice before, Slice text, TidyMode mode);

// ---- scanner.c ----

// What was decided about the last line that had a name in it.
typedef struct {
    size_t end;
    LineKind kind;
    bool left_alone;
    bool is_json;
    bool is_link_error; // Known only while names are tidied.
    bool unfinished;    // The next text goes on with this line.
} JudgedLine;

// Ready when zeroed but for the options.
typedef struct {
    ProcstatOptions options;
    ProcstatDemangler demangler;
    bool copies_all; // Set while the text is part of a word too long to be a name.
    Slice text;
    size_t at;
    JudgedLine line;
} Scanner;

typedef struct {
    size_t start; // Offsets in the text.
    size_t end;
    Slice readable;    // Valid until the next call.
    bool is_plain;     // The mangled name has only the bytes of a C identifier.
    bool was_readable; // The name was not mangled, and has only been tidied.
} Match;

// Starts on text that stands by itself.
void scanner_start(Scanner *scanner, Slice text);

// Starts on the text that follows the one for which scanner_pause was last called.
void scanner_resume(Scanner *scanner, Slice text);

bool scanner_next(Scanner *scanner, Match *match);

// Notes what the end of the text says about the text to come.
void scanner_pause(Scanner *scanner);

#endif
