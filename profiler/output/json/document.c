// The punctuation of JSON.
#include "profiler/output/json/document.h"

#include "base/json_writer.h"
#include "profiler/support/memory.h"
#include "profiler/support/visible.h"

enum {
    DEEPEST_ON_OWN_LINE = 2,
};

static bool members_start_lines(const Json *json)
{
    return json->depth == DEEPEST_ON_OWN_LINE || (json->depth == 1 && !json->compact);
}

static void start_line(const Json *json)
{
    buffer_append_byte(&json->out->text, '\n');
    for (size_t i = 0; i < json->depth && !json->compact; i++) {
        buffer_append_string(&json->out->text, "  ");
    }
}

Buffer *json_member(Json *json, const char *key)
{
    output_drain(json->out);
    Buffer *text = &json->out->text;
    bool own_line = members_start_lines(json);
    if (json->after_value) {
        buffer_append_string(text, own_line || json->compact ? "," : ", ");
    }
    if (own_line) {
        start_line(json);
    }
    if (key) {
        buffer_append_byte(text, '"');
        buffer_append_string(text, key);
        buffer_append_string(text, json->compact ? "\":" : "\": ");
    }
    json->after_value = true;
    return text;
}

void json_open(Json *json, const char *key, char bracket)
{
    buffer_append_byte(json_member(json, key), bracket);
    json->depth++;
    json->after_value = false;
}

void json_close(Json *json, char bracket)
{
    bool own_line = members_start_lines(json) && json->after_value;
    json->depth--;
    if (own_line) {
        start_line(json);
    }
    buffer_append_byte(&json->out->text, bracket);
    buffer_append_string(&json->out->text, json->depth ? "" : "\n");
    json->after_value = true;
}

void json_slice(Json *json, const char *key, Slice text)
{
    Buffer visible = {0};
    if (json->for_people) {
        visible_append(&visible, text);
        text = memory_checked(&visible);
    }
    json_append_string(json_member(json, key), text);
    buffer_free(&visible);
}

void json_null(Json *json, const char *key)
{
    if (!json->omits_unknown) {
        buffer_append_string(json_member(json, key), "null");
    }
}

void json_text(Json *json, const char *key, const char *text)
{
    if (text && *text) {
        json_slice(json, key, slice_of(text));
    } else {
        json_null(json, key);
    }
}

void json_figure(Json *json, const char *key, int64_t figure)
{
    if (figure != OS_UNKNOWN) {
        buffer_append_integer(json_member(json, key), figure);
    } else {
        json_null(json, key);
    }
}

void json_count(Json *json, const char *key, size_t count)
{
    buffer_append_unsigned(json_member(json, key), count);
}

void json_flag(Json *json, const char *key, bool flag)
{
    buffer_append_string(json_member(json, key), flag ? "true" : "false");
}

void json_texts(Json *json, const char *key, Words texts)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < texts.count; i++) {
        json_text(json, NULL, texts.items[i]);
    }
    json_close(json, ']');
}
