// Finds the names in running text that should be made readable.
#ifndef DEMANGLE_FILTER_SCANNER_H
#define DEMANGLE_FILTER_SCANNER_H

#include "demangle/demangler.h"
#include "demangle/filter/line.h"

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
