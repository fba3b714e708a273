// The names that a source or a header includes, in order, as the column `includes` spells them.
//
//   <includes> ::= { <include> } [ "!" <include> { <include> } ]
//   <include>  ::= "<" <name> ">"       #include <name>
//                | "{" <name> ">"       #include "name"
//                | "^" <name> ">"       #include_next
//
// No condition is evaluated and no macro is expanded: a compile's list of headers shows which of
// these it followed. `!` stands where the file's first code or macro, other than its guard, came.
#ifndef TOOLCHAIN_FILES_INCLUDES_H
#define TOOLCHAIN_FILES_INCLUDES_H

#include "base/buffer.h"

typedef enum {
    INCLUDE_ANGLED = '<',
    INCLUDE_QUOTED = '{',
    INCLUDE_NEXT = '^',
} IncludeForm;

typedef struct {
    Slice name;
    IncludeForm form;
    bool follows_code; // So the header may mean something else when it is read by itself.
} Include;

// Appends no control character. It leaves out a name that has one, and all past the 4,096th.
void includes_scan(Buffer *out, Slice whole_file);

// Takes the first name off what includes_scan wrote. `include` must be zeroed for the first call.
bool includes_next(Slice *includes, Include *include);

#endif
