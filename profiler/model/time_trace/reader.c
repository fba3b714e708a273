// The events of one of clang's time traces, which are in Chrome's Trace Event Format:
//
//     {"traceEvents":[EVENT,...],"beginningOfTime":MICROSECONDS}
//
// An event is complete ("ph":"X", with "ts" and "dur"), or is a pair ("ph":"b", then "ph":"e"), as
// clang 19 writes its headers.
#include "profiler/model/time_trace/reader.h"

#include "base/array.h"
#include "base/ascii.h"
#include "profiler/model/build.h"
#include "profiler/support/memory.h"

// Twelve days. Below this, the times of millions of traces can be added without overflow.
#define TIME_LIMIT_US (INT64_C(1) << 40)

enum {
    // clang writes the two halves of a pair side by side, and nests includes at most 200 deep.
    OPEN_PAIR_LIMIT = 256,
};

// One element of "traceEvents".
typedef struct {
    char type; // In lower case: the format's other pairs, "B" and "E", mean the same here.
    int64_t time_us;
    int64_t duration_us;
    Buffer name;
    Buffer detail;
} Entry;

typedef struct {
    JsonReader json;
    EventVisitor visitor;
    int64_t beginning_us;
    bool is_too_deep;
    bool has_events;
    bool has_phases;
    Phases sums;   // Of the events.
    Phases totals; // clang's own, which also hold the events that were too short to be written.
    // The pairs that have begun and not ended, and then the entry that is being read.
    Entry entries[OPEN_PAIR_LIMIT + 1];
    size_t open_pairs;
} TraceReader;

// ---- Events ----

// The figure that events of this name add to, or NULL.
static int64_t *phase_named(Phases *phases, Slice name)
{
    return slice_equals(name, SLICE("ExecuteCompiler")) ? &phases->compiler_us
           : slice_equals(name, SLICE("Frontend"))      ? &phases->front_end_us
           : slice_equals(name, SLICE("Backend"))       ? &phases->back_end_us
                                                        : NULL;
}

static void end_event(TraceReader *reader, const Entry *entry, int64_t end_us)
{
    if (entry->time_us < 0 || end_us < entry->time_us || end_us > TIME_LIMIT_US) {
        return;
    }
    TraceEvent event = {memory_checked(&entry->name), memory_checked(&entry->detail),
                        entry->time_us, end_us};
    bool is_total = slice_accept(&event.name, "Total ");
    int64_t *phase_us = phase_named(is_total ? &reader->totals : &reader->sums, event.name);
    if (phase_us) {
        *phase_us = figure_add(*phase_us, end_us - event.start_us);
        reader->has_phases = true;
    }
    if (!is_total) {
        reader->visitor.visit(reader->visitor.context, &event);
    }
}

static void take_entry(TraceReader *reader, const Entry *entry)
{
    if (entry->type == 'x') {
        end_event(reader, entry, entry->time_us + entry->duration_us);
    } else if (entry->type == 'b' && reader->open_pairs == OPEN_PAIR_LIMIT) {
        reader->is_too_deep = true;
    } else if (entry->type == 'b') {
        reader->open_pairs++;
    } else if (entry->type == 'e' && reader->open_pairs) {
        end_event(reader, &reader->entries[--reader->open_pairs], entry->time_us);
    }
}

// ---- The document ----

static void read_text(JsonReader *json, Buffer *text)
{
    Slice string;
    if (json_read_string(json, &string)) {
        buffer_clear(text);
        buffer_append(text, string);
    }
}

static void read_arguments(JsonReader *json, Entry *entry)
{
    if (!json_enter_object(json)) {
        return;
    }
    for (Slice key; json_next_member(json, &key);) {
        if (slice_equals(key, SLICE("detail"))) {
            read_text(json, &entry->detail);
        } else {
            json_skip(json);
        }
    }
}

static void read_entry(JsonReader *json, Entry *entry)
{
    entry->type = '\0';
    entry->time_us = entry->duration_us = -1;
    buffer_clear(&entry->name);
    buffer_clear(&entry->detail);
    if (!json_enter_object(json)) {
        return;
    }
    for (Slice key; json_next_member(json, &key);) {
        if (slice_equals(key, SLICE("ph"))) {
            Slice type;
            if (json_read_string(json, &type) && type.size == 1) {
                entry->type = ascii_to_lower(type.data[0]);
            }
        } else if (slice_equals(key, SLICE("ts"))) {
            json_read_integer(json, &entry->time_us);
        } else if (slice_equals(key, SLICE("dur"))) {
            json_read_integer(json, &entry->duration_us);
        } else if (slice_equals(key, SLICE("name"))) {
            read_text(json, &entry->name);
        } else if (slice_equals(key, SLICE("args"))) {
            read_arguments(json, entry);
        } else {
            json_skip(json);
        }
    }
}

static void read_entries(TraceReader *reader)
{
    reader->has_events = true;
    if (!json_enter_array(&reader->json)) {
        return;
    }
    while (!reader->is_too_deep && json_next_element(&reader->json)) {
        Entry *entry = &reader->entries[reader->open_pairs];
        read_entry(&reader->json, entry);
        take_entry(reader, entry);
    }
}

static void read_document(TraceReader *reader)
{
    JsonReader *json = &reader->json;
    if (!json_enter_object(json)) {
        return;
    }
    for (Slice key; !reader->is_too_deep && json_next_member(json, &key);) {
        if (slice_equals(key, SLICE("traceEvents"))) {
            read_entries(reader);
        } else if (slice_equals(key, SLICE("beginningOfTime"))) {
            json_read_integer(json, &reader->beginning_us);
        } else {
            json_skip(json);
        }
    }
}

static TraceFacts refusal(TraceStatus status, const char *problem)
{
    return (TraceFacts){.status = status, .problem = problem};
}

static TraceFacts judge(const TraceReader *reader, JsonStatus json)
{
    if (reader->is_too_deep || json == JSON_TOO_DEEP) {
        return refusal(TRACE_BROKEN, "it is nested too deeply");
    }
    if (json == JSON_CUT_OFF) {
        return refusal(TRACE_BROKEN, "it is cut off");
    }
    if (!reader->has_events) {
        return refusal(TRACE_UNRELATED, "it is not a time trace");
    }
    if (json == JSON_MALFORMED) {
        return refusal(TRACE_BROKEN, "it is not valid JSON");
    }
    if (!reader->has_phases) {
        return refusal(TRACE_FOREIGN, "it is not a time trace of clang's");
    }
    if (reader->beginning_us < 0) {
        return refusal(TRACE_FOREIGN, "it has no beginningOfTime to date it by");
    }
    return (TraceFacts){TRACE_OK, NULL, reader->beginning_us,
                        reader->totals.compiler_us ? reader->totals : reader->sums};
}

TraceFacts trace_read(JsonSource source, EventVisitor visitor)
{
    TraceReader reader = {.visitor = visitor, .beginning_us = OS_UNKNOWN};
    json_start(&reader.json, source);
    read_document(&reader);
    for (size_t i = 0; i < COUNT_OF(reader.entries); i++) {
        buffer_free(&reader.entries[i].name);
        buffer_free(&reader.entries[i].detail);
    }
    return judge(&reader, json_finish(&reader.json));
}

// ---- Files ----

typedef struct {
    OsFile file;
    OsError error;
} FileSource;

static size_t read_file(void *context, char *bytes, size_t capacity)
{
    FileSource *source = context;
    size_t size = 0;
    if (!source->error) {
        source->error = os_read(source->file, bytes, capacity, &size);
    }
    return source->error ? 0 : size;
}

TraceFacts trace_read_file(const char *path, EventVisitor visitor)
{
    FileSource source = {0};
    TraceFacts facts = {0};
    source.error = os_open(path, OS_OPEN_READ, &source.file);
    if (!source.error) {
        facts = trace_read((JsonSource){read_file, &source}, visitor);
        os_close(source.file);
    }
    return source.error ? refusal(TRACE_BROKEN, os_error_text(source.error)) : facts;
}
