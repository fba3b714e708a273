// The state of a filter, and what each syntax does with the pieces that the stream is cut into.
#ifndef DEMANGLE_FILTER_FILTER_H
#define DEMANGLE_FILTER_FILTER_H

#include "demangle/filter/scanner.h"

// ---- output.c: gathers the output, so that the sink gets whole lines and few calls ----

typedef struct {
    ProcstatSink sink;
    void *context;
    Buffer gathered;
    bool refused; // Once the sink has refused, nothing more is sent.
} FilterOutput;

void output_write(FilterOutput *output, Slice text);

// Puts `escape` before each of the `special` bytes.
void output_write_escaped(FilterOutput *output, Slice text, const char *special, char escape);

// False if the sink has refused.
bool output_flush(FilterOutput *output);

// ---- scalar.c: demangles inside the strings of JSON and the scalars of YAML ----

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

typedef struct KeyOwner KeyOwner;

// A zeroed ScalarRewriter is ready.
typedef struct {
    Buffer decoded;
    Buffer rewritten;
    KeyOwner *owners;
} ScalarRewriter;

// The scalar with its names made readable, in the same quoting, valid until the next call. Other
// bytes keep their spelling. If nothing changes, or memory runs out, this is `raw` itself.
Slice scalar_rewrite(ScalarRewriter *rewriter, Scanner *scanner, Scalar scalar);

// Splits the scalar that starts `line`, after its opening quote, from the closing quote on. If the
// line is cut just after a backslash, `*escaped` carries that over to the next call.
Scalar scalar_split_quoted(Slice *line, Quoting quoting, bool *escaped);

void scalar_rewriter_free(ScalarRewriter *rewriter);

// ---- The syntaxes ----

typedef struct {
    bool in_string;
    bool escaped;
} JsonState;

typedef enum {
    YAML_BETWEEN, // Between scalars.
    YAML_COMMENT, // Or anything else that is copied to the end of the line.
    YAML_PLAIN,
    YAML_SINGLE_QUOTED,
    YAML_DOUBLE_QUOTED,
    YAML_BLOCK_HEADER,
    YAML_BLOCK,
} YamlMode;

typedef struct {
    YamlMode mode;
    bool mid_line;
    size_t column;
    size_t flow_depth;  // How many `[` and `{` are open.
    size_t min_indent;  // A line that is indented less than this ends the current scalar.
    size_t node_column; // Where the node that may turn out to be a key began, if `in_node`.
    bool in_node;
    bool escaped;
    // A plain scalar was given an opening quote, and it is not yet known whether it has ended.
    bool owes_quote;
} YamlState;

struct ProcstatFilter {
    ProcstatSyntax syntax;
    Scanner scanner;
    FilterOutput output;
    Buffer line;       // The unfinished line, or as much of it as has not been filtered.
    bool in_long_word; // The line's first word began in a piece that is gone.
    ScalarRewriter rewriter;
    // In text, the unfinished line's first bytes that can hold no name, and so did not wait.
    size_t sent_early;
    JsonState json;
    YamlState yaml;
    Buffer held_space; // The blank space after a YAML scalar whose closing quote is not yet sent.
};

// A piece is one or more whole lines, or part of a very long line that is cut between words.
void text_filter_piece(ProcstatFilter *filter, Slice piece);
void json_filter_piece(ProcstatFilter *filter, Slice piece);
void yaml_filter_piece(ProcstatFilter *filter, Slice piece);

// Sends the start of the unfinished line, up to where a name may begin.
void text_filter_send_early(ProcstatFilter *filter);

// Ends a plain scalar, if one is under way.
void yaml_filter_end_plain(ProcstatFilter *filter);

#endif
