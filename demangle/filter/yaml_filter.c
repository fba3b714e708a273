// The filter for YAML. It follows as much of the syntax as it takes to know where each scalar
// starts and ends; comments, anchors, aliases and tags are copied.
#include "demangle/filter/filter.h"

enum {
    MAX_KEY_SIZE = 1000, // YAML allows 1024 characters from the start of a key to its colon.
};

static bool is_blank_at(Slice line, size_t at)
{
    return at >= line.size || ascii_is_space(line.data[at]);
}

static size_t count_blanks(Slice line)
{
    size_t count = 0;
    while (count < line.size && ascii_is_space(line.data[count])) {
        count++;
    }
    return count;
}

static void copy(ProcstatFilter *filter, Slice *line, size_t size)
{
    output_write(&filter->output, slice_take(*line, size));
    *line = slice_skip(*line, size);
}

static Slice rewrite(ProcstatFilter *filter, Scalar scalar)
{
    Slice text = scalar_rewrite(&filter->rewriter, &filter->scanner, scalar);
    size_t size = text.size;
    for (size_t i = 0; scalar.is_key && i < text.size; i++) {
        size += text.data[i] == '\''; // It may yet be doubled.
    }
    return scalar.is_key && size > MAX_KEY_SIZE ? scalar.raw : text;
}

// Whether a plain scalar cannot go on at this byte.
static bool ends_plain(Slice line, size_t at, bool in_flow)
{
    switch (line.data[at]) {
    case ':':
        return is_blank_at(line, at + 1) ||
               (in_flow && word_byte_is_in(line.data[at + 1], ",[]{}"));
    case '#':
        return at == 0 || ascii_is_space(line.data[at - 1]);
    default:
        return in_flow && word_byte_is_in(line.data[at], ",[]{}");
    }
}

// How much of the line a plain scalar takes, without the blanks after it.
static size_t plain_size(Slice line, bool in_flow)
{
    size_t size = 0;
    for (size_t at = 0; at < line.size && !ends_plain(line, at, in_flow); at++) {
        size = ascii_is_space(line.data[at]) ? size : at + 1;
    }
    return size;
}

// Whether parsers read this as a string with no quotes around it. A bare word might be `true`.
static bool can_start_plain(Slice text)
{
    size_t letters = 0;
    while (letters < text.size && ascii_is_letter(text.data[letters])) {
        letters++;
    }
    return letters < text.size && (letters > 0 || word_byte_is_in(text.data[0], "_("));
}

static void send_held_space(ProcstatFilter *filter)
{
    output_write(&filter->output, buffer_slice(&filter->held_space));
    buffer_clear(&filter->held_space);
}

void yaml_filter_end_plain(ProcstatFilter *filter)
{
    YamlState *yaml = &filter->yaml;
    if (yaml->owes_quote) {
        output_write(&filter->output, SLICE("'"));
        send_held_space(filter);
    }
    yaml->owes_quote = false;
    yaml->mode = YAML_BETWEEN;
}

// Takes the `size` bytes of a plain scalar that are on this line. It stays plain if it can.
static void filter_plain_text(ProcstatFilter *filter, Slice *line, size_t size, bool is_start)
{
    YamlState *yaml = &filter->yaml;
    Slice raw = slice_take(*line, size);
    *line = slice_skip(*line, size);
    bool is_key = slice_starts_with(slice_skip(*line, count_blanks(*line)), ":");
    Slice text = rewrite(filter, (Scalar){raw, QUOTING_NONE, is_key});

    bool in_flow = yaml->flow_depth > 0;
    if (text.data != raw.data && !yaml->owes_quote) {
        bool fits = plain_size(text, in_flow) == text.size && !ascii_is_space(text.data[0]);
        if (is_start && (in_flow || !fits || !can_start_plain(text))) {
            output_write(&filter->output, SLICE("'"));
            yaml->owes_quote = true;
        } else if (!fits) {
            text = raw; // It is too late for an opening quote.
        }
    }
    output_write_escaped(&filter->output, text, yaml->owes_quote ? "'" : "", '\'');
}

static void filter_plain(ProcstatFilter *filter, Slice *line)
{
    YamlState *yaml = &filter->yaml;
    size_t blanks = count_blanks(*line);
    if (yaml->owes_quote) {
        if (!buffer_reserve(&filter->held_space, blanks)) {
            yaml_filter_end_plain(filter);
            return;
        }
        buffer_append(&filter->held_space, slice_take(*line, blanks));
        *line = slice_skip(*line, blanks);
    } else {
        copy(filter, line, blanks);
    }
    size_t size = plain_size(*line, yaml->flow_depth > 0);
    if (size) {
        send_held_space(filter);
        filter_plain_text(filter, line, size, false);
    } else if (line->size) {
        yaml_filter_end_plain(filter);
    }
}

// A backslash at the end of a line joins it to the next, so its last word may be part of a name.
static size_t size_before_joined_word(Slice raw)
{
    if (!slice_ends_with(raw, "\\\n") && !slice_ends_with(raw, "\\\r\n")) {
        return raw.size;
    }
    size_t space = slice_find_last_byte(raw, ' ');
    return space == SLICE_NOT_FOUND ? 0 : space;
}

static void filter_quoted(ProcstatFilter *filter, Slice *line, Quoting quoting)
{
    Scalar scalar = scalar_split_quoted(line, quoting, &filter->yaml.escaped);
    Slice raw = scalar.raw;
    scalar.raw.size = size_before_joined_word(raw);
    output_write(&filter->output, rewrite(filter, scalar));
    output_write(&filter->output, slice_skip(raw, scalar.raw.size));
    if (slice_starts_with(*line, quoting == QUOTING_DOUBLE ? "\"" : "'")) {
        copy(filter, line, 1);
        filter->yaml.mode = YAML_BETWEEN;
    }
}

// `-`, `?` or `:`, which set how far the lines of the next scalar must be indented.
static bool accept_indicator(YamlState *yaml, Slice line)
{
    char byte = line.data[0];
    // In a flow collection, the colon after a quoted key needs no space, as in JSON.
    bool is_colon = byte == ':' && (is_blank_at(line, 1) || (yaml->flow_depth && yaml->in_node));
    if (!is_colon && !(word_byte_is_in(byte, "-?") && is_blank_at(line, 1))) {
        return false;
    }
    if (yaml->flow_depth == 0) {
        yaml->min_indent = (is_colon && yaml->in_node ? yaml->node_column : yaml->column) + 1;
    }
    yaml->in_node = false;
    return true;
}

// An anchor, an alias or a tag.
static size_t property_size(Slice line, bool in_flow)
{
    size_t size = 1;
    while (!is_blank_at(line, size) && !(in_flow && word_byte_is_in(line.data[size], ",[]{}"))) {
        size++;
    }
    return size;
}

static void filter_node_start(ProcstatFilter *filter, Slice *line)
{
    YamlState *yaml = &filter->yaml;
    bool in_flow = yaml->flow_depth > 0;
    if (!yaml->in_node && !in_flow) {
        yaml->node_column = yaml->column;
    }
    char byte = line->data[0];
    yaml->in_node = !word_byte_is_in(byte, "[{,");
    size_t size = 1;
    if (byte == '[' || byte == '{') {
        yaml->flow_depth++;
    } else if (byte == ']' || byte == '}') {
        yaml->flow_depth -= in_flow;
    } else if (byte == '"' || byte == '\'') {
        yaml->mode = byte == '"' ? YAML_DOUBLE_QUOTED : YAML_SINGLE_QUOTED;
    } else if (byte == '|' || byte == '>') {
        yaml->mode = YAML_BLOCK_HEADER;
    } else if (byte == '#' || byte == '%') {
        yaml->mode = YAML_COMMENT;
    } else if (word_byte_is_in(byte, "&*!")) {
        size = property_size(*line, in_flow);
    } else if (!ends_plain(*line, 0, in_flow)) {
        yaml->mode = YAML_PLAIN;
        filter_plain_text(filter, line, plain_size(*line, in_flow), true);
        return;
    }
    copy(filter, line, size);
}

// Takes something from the front of the line, or else changes the mode.
static void filter_token(ProcstatFilter *filter, Slice *line)
{
    switch (filter->yaml.mode) {
    case YAML_BETWEEN:
        if (is_blank_at(*line, 0)) {
            copy(filter, line, count_blanks(*line));
        } else if (accept_indicator(&filter->yaml, *line)) {
            copy(filter, line, 1);
        } else {
            filter_node_start(filter, line);
        }
        break;
    case YAML_PLAIN:
        filter_plain(filter, line);
        break;
    case YAML_SINGLE_QUOTED:
        filter_quoted(filter, line, QUOTING_SINGLE);
        break;
    case YAML_DOUBLE_QUOTED:
        filter_quoted(filter, line, QUOTING_DOUBLE);
        break;
    case YAML_BLOCK:
        output_write(&filter->output, rewrite(filter, (Scalar){*line, QUOTING_NONE, false}));
        *line = slice_skip(*line, line->size);
        break;
    case YAML_COMMENT:
    case YAML_BLOCK_HEADER:
        copy(filter, line, line->size);
        break;
    }
}

// Decides whether the line goes on with the scalar before it. Returns the size of the document
// marker or byte order mark that starts it, if one does.
static size_t start_line(ProcstatFilter *filter, Slice line)
{
    YamlState *yaml = &filter->yaml;
    bool marker =
        (slice_starts_with(line, "---") || slice_starts_with(line, "...")) && is_blank_at(line, 3);
    if (marker) {
        yaml_filter_end_plain(filter);
        *yaml = (YamlState){0};
        return 3;
    }
    if (yaml->mode == YAML_COMMENT || yaml->mode == YAML_BLOCK_HEADER) {
        yaml->mode = yaml->mode == YAML_COMMENT ? YAML_BETWEEN : YAML_BLOCK;
    }
    if (yaml->flow_depth) {
        return 0;
    }
    size_t indent = count_blanks(line);
    bool is_outdented = indent < line.size && indent < yaml->min_indent;
    if (is_outdented && (yaml->mode == YAML_PLAIN || yaml->mode == YAML_BLOCK)) {
        yaml_filter_end_plain(filter);
    }
    yaml->in_node = false;
    return yaml->mode == YAML_BETWEEN && slice_starts_with(line, "\xEF\xBB\xBF") ? 3 : 0;
}

void yaml_filter_piece(ProcstatFilter *filter, Slice piece)
{
    YamlState *yaml = &filter->yaml;
    while (piece.size) {
        Slice line = line_first(piece);
        piece = slice_skip(piece, line.size);
        bool is_finished = slice_ends_with(line, "\n");
        if (!yaml->mid_line) {
            yaml->column = 0;
            copy(filter, &line, start_line(filter, line));
        }
        while (line.size) {
            size_t size = line.size;
            filter_token(filter, &line);
            yaml->column += size - line.size;
        }
        yaml->mid_line = !is_finished;
    }
}
