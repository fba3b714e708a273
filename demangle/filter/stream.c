// The filter's public functions. They cut a stream into pieces at places that depend only on its
// bytes.
#include "demangle/filter/filter.h"

#include <stdlib.h>

enum {
    MAX_PIECE = 2 * DEMANGLE_MAX_NAME, // So that the longest name fits after any cut.
};

static void filter_piece(ProcstatFilter *filter, Slice piece, bool copies_all)
{
    filter->scanner.copies_all = copies_all;
    if (piece.size == 0) {
        return;
    }
    switch (filter->syntax) {
    case PROCSTAT_SYNTAX_JSON:
        json_filter_piece(filter, piece);
        break;
    case PROCSTAT_SYNTAX_YAML:
        yaml_filter_piece(filter, piece);
        break;
    default:
        text_filter_piece(filter, piece);
        break;
    }
}

static bool is_between_words(char byte)
{
    return (uint8_t)byte < 0x80 && !word_is_plain(byte) && !word_byte_is_in(byte, "$.?@<>-");
}

// Where to cut a line that fills a piece, or 0 if it is all one word. A space or a comma is best,
// since no rule about a name's surroundings reaches across one.
static size_t find_cut(Slice line)
{
    for (size_t at = line.size - 1; at >= line.size / 2; at--) {
        if (line.data[at] == ' ' || line.data[at] == ',') {
            return at;
        }
    }
    size_t at = line.size - 1;
    while (at > 0 && !is_between_words(line.data[at])) {
        at--;
    }
    return at;
}

// Filters the first `size` bytes of the held line, and keeps the rest.
static void filter_held(ProcstatFilter *filter, size_t size)
{
    Buffer *line = &filter->line;
    if (size == 0) {
        return;
    }
    size_t word_end = 0;
    while (filter->in_long_word && word_end < size && !is_between_words(line->data[word_end])) {
        word_end++;
    }
    filter_piece(filter, (Slice){line->data, word_end}, true);
    filter_piece(filter, (Slice){line->data + word_end, size - word_end}, false);
    filter->in_long_word = false;
    line->size -= size;
    memmove(line->data, line->data + size, line->size);
}

// Passes the held line and then `more` through unchanged.
static void give_up_on_held(ProcstatFilter *filter, Slice more)
{
    filter_piece(filter, buffer_slice(&filter->line), true);
    filter_piece(filter, more, true);
    buffer_clear(&filter->line);
    filter->in_long_word = !slice_ends_with(more, "\n");
}

// Adds to the unfinished line. `part` fits, and has a newline only at its end.
static void hold(ProcstatFilter *filter, Slice part)
{
    Buffer *line = &filter->line;
    buffer_append(line, part);
    if (line->failed) {
        give_up_on_held(filter, part);
    } else if (slice_ends_with(part, "\n")) {
        filter_held(filter, line->size);
    } else if (line->size == MAX_PIECE) {
        size_t cut = find_cut(buffer_slice(line));
        if (cut) {
            filter_held(filter, cut);
        } else {
            give_up_on_held(filter, SLICE(""));
        }
    }
}

bool procstat_filter_feed(ProcstatFilter *filter, const char *bytes, size_t size)
{
    Slice input = {bytes, size};
    while (input.size && !filter->output.refused) {
        Slice part = slice_take(input, MAX_PIECE - filter->line.size);
        bool at_line_start = filter->line.size == 0 && !filter->in_long_word;
        size_t whole_lines = at_line_start ? line_start(part, part.size) : 0;
        if (whole_lines) {
            part.size = whole_lines;
            filter_piece(filter, part, false);
        } else {
            part = line_first(part);
            hold(filter, part);
        }
        input = slice_skip(input, part.size);
    }
    if (filter->syntax == PROCSTAT_SYNTAX_TEXT) {
        text_filter_send_early(filter);
    }
    return output_flush(&filter->output);
}

static void start_stream(ProcstatFilter *filter, ProcstatSyntax syntax, ProcstatOptions options,
                         ProcstatSink sink, void *context)
{
    *filter = (ProcstatFilter){.syntax = syntax,
                               .scanner = {.options = options},
                               .output = {.sink = sink, .context = context}};
}

static void free_memory(ProcstatFilter *filter)
{
    demangler_release(&filter->scanner.demangler);
    buffer_free(&filter->output.gathered);
    buffer_free(&filter->line);
    buffer_free(&filter->held_space);
    scalar_rewriter_free(&filter->rewriter);
}

bool procstat_filter_finish(ProcstatFilter *filter)
{
    filter_held(filter, filter->line.size);
    yaml_filter_end_plain(filter);
    bool accepted = output_flush(&filter->output);
    free_memory(filter);
    start_stream(filter, filter->syntax, filter->scanner.options, filter->output.sink,
                 filter->output.context);
    return accepted;
}

ProcstatFilter *procstat_filter_new(ProcstatSyntax syntax, ProcstatOptions options,
                                    ProcstatSink sink, void *context)
{
    ProcstatFilter *filter = malloc(sizeof *filter);
    if (filter) {
        start_stream(filter, syntax, options, sink, context);
    }
    return filter;
}

void procstat_filter_free(ProcstatFilter *filter)
{
    if (filter) {
        free_memory(filter);
        free(filter);
    }
}
