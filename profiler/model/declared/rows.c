// The column `detail` of a `graph` row is "part K of N", and then items, each after a tab:
//
//   <item> ::= "d" <driver> | "x" <problem> | "m" <manifest> | "r" <order> | "p" <depth> " " <name>
//            | "f" <modified> " " <earlier> " " <path>
//            | "n" <process> " " <start> " " <wall> " " <pool> " " <flags> " " <name>
//            | "i" <file> | "a" <file> | "o" <file> | "w" <node> " " <early>
//
// Pools, files and nodes are each numbered from 0, and the last four items are links of the node
// before them. An unknown number is empty. In text, "%" and control characters are "%" and two hex
// digits.
#include "profiler/model/declared/rows.h"

#include "base/ascii.h"
#include "base/format.h"
#include "record/tidy_path.h"

enum {
    // A spreadsheet's cell holds 32,767 characters, and one more item must fit.
    PART_BYTES = 16000,
    LONGEST_TEXT = 4096,
};

#define LARGEST_NUMBER (INT64_C(1) << 60)

static const char LINK_LETTERS[] = {[DECLARED_INPUT] = 'i',
                                    [DECLARED_ORDER_ONLY] = 'a',
                                    [DECLARED_OUTPUT] = 'o',
                                    [DECLARED_WAIT] = 'w'};

// ---- Writing ----

typedef ARRAY(Buffer) Parts;

// Returns the part that the item is in.
static Buffer *start_item(Parts *parts, char letter)
{
    if (!parts->count || parts->items[parts->count - 1].size > PART_BYTES) {
        ARRAY_PUSH(parts, (Buffer){0});
    }
    Buffer *part = &parts->items[parts->count - 1];
    buffer_append(part, (Slice){(const char[]){'\t', letter}, 2});
    return part;
}

static void put_number(Buffer *part, int64_t number)
{
    if (number >= 0) {
        buffer_append_integer(part, number);
    }
    buffer_append_byte(part, ' ');
}

static void put_text(Buffer *part, Slice text)
{
    for (size_t i = 0; i < text.size && i < LONGEST_TEXT; i++) {
        unsigned char c = (unsigned char)text.data[i];
        // A spreadsheet may trim a space at the end of a cell.
        if (c < ' ' || c == '%' || (c == ' ' && i + 1 == text.size)) {
            buffer_append_byte(part, '%');
            buffer_append_digits(part, c, 16, 2);
        } else {
            buffer_append_byte(part, text.data[i]);
        }
    }
}

static void put_name(Buffer *part, const char *name)
{
    size_t scheme_end = path_scheme_end(slice_of(name));
    put_text(part, scheme_end ? slice_take(slice_of(name), scheme_end) : slice_of(name));
}

static void put_node(Parts *parts, const DeclaredGraph *graph, uint32_t index)
{
    const DeclaredNode *node = &graph->nodes.items[index];
    Buffer *part = start_item(parts, 'n');
    put_number(part, node->process);
    put_number(part,
               node->start_us < 0 ? OS_UNKNOWN : figure_max(node->start_us - graph->start_us, 0));
    put_number(part, node->wall_us);
    put_number(part, node->pool == DECLARED_NONE ? OS_UNKNOWN : (int64_t)node->pool);
    put_number(part, node->flags);
    put_name(part, node->name);
    for (uint32_t i = 0; i < node->link_count; i++) {
        const DeclaredLink *link = declared_link(graph, index, i);
        part = start_item(parts, LINK_LETTERS[link->kind]);
        buffer_append_unsigned(part, link->target);
        if (link->early_us > 0) {
            buffer_append_byte(part, ' ');
            buffer_append_integer(part, link->early_us);
        }
    }
}

static void put_graph(Parts *parts, const DeclaredGraph *graph)
{
    put_text(start_item(parts, 'd'), slice_of(graph->driver));
    if (graph->problem) {
        put_text(start_item(parts, 'x'), slice_of(graph->problem));
        return;
    }
    if (graph->manifest) {
        put_text(start_item(parts, 'm'), slice_of(graph->manifest));
    }
    buffer_append_unsigned(start_item(parts, 'r'), graph->order);
    for (size_t i = 0; i < graph->pools.count; i++) {
        Buffer *part = start_item(parts, 'p');
        put_number(part, graph->pools.items[i].depth);
        put_text(part, slice_of(graph->pools.items[i].name));
    }
    for (size_t i = 0; i < graph->files.count; i++) {
        Buffer *part = start_item(parts, 'f');
        put_number(part, graph->files.items[i].modified_us);
        put_number(part, graph->files.items[i].earlier_us);
        put_name(part, graph->files.items[i].path);
    }
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        put_node(parts, graph, i);
    }
}

void declared_rows_write(const DeclaredGraph *graph, DeclaredRowVisitor visit, void *context)
{
    Parts parts = {0};
    put_graph(&parts, graph);
    Buffer detail = {0};
    for (size_t i = 0; i < parts.count; i++) {
        buffer_clear(&detail);
        buffer_format(&detail, "part %zu of %zu", i + 1, parts.count);
        buffer_append(&detail, memory_checked(&parts.items[i]));
        buffer_free(&parts.items[i]);
        Row row = row_unknown();
        row.kind = ROW_GRAPH;
        row.usage.start_us = graph->start_us;
        row.directory = slice_of(graph->directory);
        row.process = graph->process;
        row.slots = graph->slots;
        row.detail = memory_checked(&detail);
        visit(context, &row);
    }
    buffer_free(&detail);
    ARRAY_FREE(&parts);
}

// ---- Reading ----

static int64_t take_number(Slice *item)
{
    int64_t number;
    return slice_to_integer(slice_split(item, ' '), &number) && number < LARGEST_NUMBER
               ? number
               : OS_UNKNOWN;
}

static Slice take_text(Slice item, Arena *arena)
{
    if (slice_find_byte(item, '%') == SLICE_NOT_FOUND) {
        return item;
    }
    Buffer text = BUFFER_ON(arena);
    for (size_t i = 0; i < item.size; i++) {
        char c = item.data[i];
        if (c == '%' && i + 2 < item.size) {
            int high = ascii_hex_value(item.data[++i]);
            int low = ascii_hex_value(item.data[++i]);
            c = (char)(high >= 0 && low >= 0 && high + low ? high * 16 + low : '?');
        }
        buffer_append_byte(&text, c);
    }
    return buffer_slice(&text);
}

static bool read_file(DeclaredGraph *graph, Slice item)
{
    int64_t modified_us = take_number(&item);
    int64_t earlier_us = take_number(&item);
    size_t known = graph->files.count;
    uint32_t file = declared_add_file(graph, take_text(item, &graph->arena));
    graph->files.items[file].modified_us = modified_us;
    graph->files.items[file].earlier_us = earlier_us;
    return file == known;
}

static bool read_node(DeclaredGraph *graph, Slice item)
{
    int64_t process = take_number(&item);
    int64_t start_us = take_number(&item);
    int64_t wall_us = take_number(&item);
    int64_t pool = take_number(&item);
    int64_t flags = take_number(&item);
    DeclaredNode *node = declared_add_node(graph, take_text(item, &graph->arena));
    node->process = process;
    if (start_us != OS_UNKNOWN && wall_us != OS_UNKNOWN) {
        node->start_us = graph->start_us + start_us;
        node->wall_us = wall_us;
    }
    node->pool = pool == OS_UNKNOWN ? DECLARED_NONE : (uint32_t)pool;
    node->flags = (uint32_t)flags;
    return pool < (int64_t)graph->pools.count && flags != OS_UNKNOWN;
}

static bool read_link(DeclaredGraph *graph, DeclaredLinkKind kind, Slice item)
{
    int64_t target = take_number(&item);
    int64_t limit = kind == DECLARED_WAIT ? INT32_MAX : (int64_t)graph->files.count;
    if (target == OS_UNKNOWN || target >= limit || !graph->nodes.count) {
        return false;
    }
    declared_add_link(graph,
                      (DeclaredLink){kind, (uint32_t)target, figure_max(take_number(&item), 0)});
    return true;
}

static bool read_item(DeclaredGraph *graph, char letter, Slice item)
{
    switch (letter) {
    case 'd':
        graph->driver = arena_string(&graph->arena, take_text(item, &graph->arena));
        return true;
    case 'm':
        graph->manifest = arena_string(&graph->arena, take_text(item, &graph->arena));
        return true;
    case 'x':
        graph->problem = arena_string(&graph->arena, take_text(item, &graph->arena));
        return true;
    case 'r': {
        int64_t order = take_number(&item);
        graph->order = order > 0 && order <= DECLARED_ORDER_CHAIN ? (DeclaredOrder)order
                                                                  : DECLARED_ORDER_UNKNOWN;
        return true;
    }
    case 'p': {
        int64_t depth = take_number(&item);
        declared_add_pool(graph, take_text(item, &graph->arena), depth);
        return depth > 0;
    }
    case 'f':
        return read_file(graph, item);
    case 'n':
        return read_node(graph, item);
    default: {
        // Any other letter may come from a later version.
        size_t kind = slice_find_byte((Slice){LINK_LETTERS, sizeof LINK_LETTERS}, letter);
        return kind == SLICE_NOT_FOUND || read_link(graph, (DeclaredLinkKind)kind, item);
    }
    }
}

// The items of each part, in order. Returns how many parts there are, or 0 if one is missing.
static size_t order_parts(const Row *const *rows, size_t count, Slice *parts)
{
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        Slice items = rows[i]->detail;
        Slice head = slice_split(&items, '\t');
        int64_t number = slice_accept(&head, "part ") ? take_number(&head) : OS_UNKNOWN;
        total = figure_max(total, slice_accept(&head, "of ") ? take_number(&head) : INT32_MAX);
        if (number < 1 || number > total || total > (int64_t)count) {
            return 0;
        }
        parts[number - 1] = items;
    }
    for (int64_t i = 0; i < total; i++) {
        if (!parts[i].size) {
            return 0;
        }
    }
    return (size_t)total;
}

static bool read_parts(DeclaredGraph *graph, const Row *const *rows, size_t count)
{
    Slice *parts = arena_array(&graph->arena, count, sizeof *parts);
    size_t total = order_parts(rows, count, parts);
    bool is_whole = total && graph->start_us != OS_UNKNOWN;
    for (size_t i = 0; i < total; i++) {
        while (is_whole && parts[i].size) {
            Slice item = slice_split(&parts[i], '\t');
            is_whole = item.size && read_item(graph, item.data[0], slice_skip(item, 1));
        }
    }
    for (size_t i = 0; is_whole && i < graph->links.count; i++) {
        const DeclaredLink *link = &graph->links.items[i];
        is_whole = link->kind != DECLARED_WAIT || link->target < graph->nodes.count;
    }
    return is_whole;
}

DeclaredGraph declared_rows_read(const Row *const *rows, size_t count)
{
    DeclaredGraph graph = declared_graph_make(SLICE("the build tool"), rows[0]->directory);
    graph.process = rows[0]->process;
    graph.start_us = rows[0]->usage.start_us;
    graph.slots = rows[0]->slots;
    if (!read_parts(&graph, rows, count)) {
        graph.problem = "some of its rows in the log are missing or garbled";
    }
    if (graph.problem) {
        graph.nodes.count = graph.links.count = graph.files.count = 0;
    }
    return graph;
}
