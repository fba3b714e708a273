// The tokens of a manifest, taken from the start of what is left of its text.
#ifndef PROFILER_MODEL_NINJA_TOKENS_H
#define PROFILER_MODEL_NINJA_TOKENS_H

#include "profiler/model/declared/graph.h"

// Failure is sticky: afterwards the text is at its end.
typedef struct {
    DeclaredGraph *graph; // Its `problem` is the first failure.
    const char *path;
    Slice whole;
    Slice rest;
} NinjaText;

// The message holds nothing of the text, which may be secret.
void ninja_fail(NinjaText *text, const char *problem);

bool ninja_accept(NinjaText *text, const char *token);
void ninja_expect_line_end(NinjaText *text);
Slice ninja_take_name(NinjaText *text);

// Returns whether the next line is indented. Comments count for nothing.
bool ninja_skip_to_statement(NinjaText *text);

// A path as it is written; empty if there is none.
Slice ninja_take_path(NinjaText *text);

// The rest of the line as it is written. An odd number of $ before its end continues it.
Slice ninja_take_value(NinjaText *text);

bool ninja_skip_newline(Slice *rest);

// The letters, digits and so on that the text starts with. Only a name in braces may hold a dot.
Slice ninja_name_at(Slice text, bool with_dots);

#endif
