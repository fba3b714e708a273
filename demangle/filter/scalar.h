// Demangles inside the strings of JSON and the scalars of YAML.
#ifndef DEMANGLE_FILTER_SCALAR_H
#define DEMANGLE_FILTER_SCALAR_H

#include "demangle/filter/keys.h"
#include "demangle/filter/scanner.h"

typedef enum {
    QUOTING_NONE,
    QUOTING_SINGLE, // YAML's: a quote is written twice.
    QUOTING_DOUBLE, // JSON's and YAML's: backslash escapes.
} Quoting;

// As much of a scalar as lies on one line, without its quotes.
typedef struct {
    Slice raw;
    Quoting quoting;
    bool is_key;
} Scalar;

// A zeroed ScalarRewriter is ready.
typedef struct {
    Buffer decoded;
    Buffer rewritten;
    Keys keys;
} ScalarRewriter;

// The scalar with its names made readable, in the same quoting, valid until the next call. Other
// bytes keep their spelling. If nothing changes, or memory runs out, this is `raw` itself.
Slice scalar_rewrite(ScalarRewriter *rewriter, Scanner *scanner, Scalar scalar);

// Splits the scalar that starts `line`, after its opening quote, from the closing quote on. If the
// line is cut just after a backslash, `*escaped` carries that over to the next call.
Scalar scalar_split_quoted(Slice *line, Quoting quoting, bool *escaped);

void scalar_rewriter_free(ScalarRewriter *rewriter);

#endif
