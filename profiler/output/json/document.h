// Writing JSON with its commas and indentation. Deep values stay on one line.
#ifndef PROFILER_OUTPUT_JSON_DOCUMENT_H
#define PROFILER_OUTPUT_JSON_DOCUMENT_H

#include "base/words.h"
#include "profiler/output/output.h"

// Set `out` and the flags that apply, and zero the rest.
typedef struct {
    Output *out;
    bool compact;       // No spaces. Only the members of the top value's members start a line.
    bool for_people;    // Text is spelled as visible_append spells it.
    bool omits_unknown; // A member that would be null is left out.
    size_t depth;
    bool after_value;
} Json;

// `key` needs no escapes. It is NULL in an array, and at the top.

// With '{' or '[', and then '}' or ']'.
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

// The caller appends the value to the buffer that this returns.
Buffer *json_member(Json *json, const char *key);

// Unknown text, which is NULL or empty, and an unknown figure are null.
void json_text(Json *json, const char *key, const char *text);
void json_figure(Json *json, const char *key, int64_t figure);
void json_null(Json *json, const char *key);

// Always a string, even an empty one.
void json_slice(Json *json, const char *key, Slice text);

void json_count(Json *json, const char *key, size_t count);
void json_flag(Json *json, const char *key, bool flag);
void json_texts(Json *json, const char *key, Words texts);

#endif
