// Reads a JSON document of any size through a small window, a value at a time.
//
// Failure is sticky: afterwards no container has another entry and no value can be read, so a
// caller checks `status` once, at the end.
#ifndef PROFILER_SUPPORT_JSON_READER_H
#define PROFILER_SUPPORT_JSON_READER_H

#include "base/buffer.h"

enum {
    JSON_WINDOW_SIZE = 32 * 1024,
    JSON_DEPTH_LIMIT = 64,           // clang's traces are four deep.
    JSON_STRING_LIMIT = 1024 * 1024, // What a string holds past this is dropped.
};

typedef enum {
    JSON_OK,
    JSON_CUT_OFF,
    JSON_MALFORMED,
    JSON_TOO_DEEP,
} JsonStatus;

// Gives the next bytes of the document, and 0 at its end.
typedef struct {
    size_t (*read)(void *context, char *bytes, size_t capacity);
    void *context;
} JsonSource;

typedef struct {
    JsonStatus status;
    JsonSource source;
    const char *next;
    const char *end; // A NUL stands here, which stops every scan.
    int depth;
    bool at_first_entry;
    Buffer text; // A string that has escapes or crosses the window's end.
    char window[JSON_WINDOW_SIZE + 1];
} JsonReader;

void json_start(JsonReader *reader, JsonSource source);

// Checks that only white space is left, and frees the reader's memory.
JsonStatus json_finish(JsonReader *reader);

// Each of these takes the next value if it has that type. If not, it skips the value and returns
// false. A string is valid until the reader's next call, and a number loses its fraction.
bool json_enter_object(JsonReader *reader);
bool json_enter_array(JsonReader *reader);
bool json_read_string(JsonReader *reader, Slice *string);
bool json_read_integer(JsonReader *reader, int64_t *integer);

void json_skip(JsonReader *reader);

// Each moves to the next value of the container, which the caller must take, or leaves the
// container and returns false. The key is valid until the reader's next call.
bool json_next_member(JsonReader *reader, Slice *key);
bool json_next_element(JsonReader *reader);

#endif
