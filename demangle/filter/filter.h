// The state of a filter, and what each syntax does with the pieces that the stream is cut into.
#ifndef DEMANGLE_FILTER_FILTER_H
#define DEMANGLE_FILTER_FILTER_H

#include "demangle/filter/output.h"
#include "demangle/filter/scalar.h"

typedef struct {
    // The unfinished line's first bytes that can hold no name, and so were sent without waiting.
    size_t sent_early;
} TextState;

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
    TextState text;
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
