// The rows of a table, and shortening their names.
#include "profiler/output/text/table.h"

#include "base/ascii.h"
#include "profiler/support/memory.h"
#include "profiler/support/visible.h"

enum {
    // A template's name may run to kilobytes.
    WIDEST_CODE = 160,
    // A name is told apart from so many rows above and below it: a screenful.
    NEIGHBOURS = 40,
};

void table_add(Table *table, TableRow row)
{
    ARRAY_PUSH(&table->rows, row);
}

// The longest ending that starts with a slash and fits, or nothing.
static Slice fitting_folders(Slice path, size_t width)
{
    Slice fitting = {0};
    for (size_t slash, end = path.size;
         (slash = slice_find_last_byte(slice_take(path, end), '/')) != SLICE_NOT_FOUND &&
         visible_width(slice_skip(path, slash)) <= width;
         end = slash) {
        fitting = slice_skip(path, slash);
    }
    return fitting;
}

// The file's own name says the most, then the first folder, and then the folders nearest the file.
static void append_path(Buffer *out, Slice path, size_t width)
{
    size_t first_slash = slice_find_byte(slice_skip(path, 1), '/');
    if (visible_width(path) <= width || first_slash == SLICE_NOT_FOUND) {
        visible_append_fitted(out, path, width, width / 3);
        return;
    }
    Slice head = slice_take(path, first_slash + 2);
    size_t head_width = visible_width(head);
    Slice tail = fitting_folders(path, head_width < width ? width - head_width - 1 : 0);
    if (tail.size) {
        buffer_append(out, head);
        buffer_append_string(out, "…");
        buffer_append(out, tail);
    } else {
        visible_append_fitted(out, path, width, 0);
    }
}

static void append_shortened(Buffer *out, const Table *table, Slice name, size_t width)
{
    if (table->names_are_code) {
        visible_append_fitted(out, name, width, width - 1);
    } else {
        append_path(out, name, width);
    }
}

// The bytes that two names share at the end that shortening keeps.
static size_t shared_size(const Table *table, Slice a, Slice b)
{
    size_t size = 0;
    while (size < a.size && size < b.size &&
           (table->names_are_code ? a.data[size] == b.data[size]
                                  : a.data[a.size - 1 - size] == b.data[b.size - 1 - size])) {
        size++;
    }
    return size;
}

// The offset of the byte that tells the name from the neighbour that is most like it, among those
// that would be shortened to the same text. SLICE_NOT_FOUND if none would.
static size_t find_difference(const Table *table, size_t index, Slice name, Slice shortened,
                              size_t width)
{
    Buffer other_shortened = {0};
    size_t most = SLICE_NOT_FOUND;
    for (size_t i = index > NEIGHBOURS ? index - NEIGHBOURS : 0;
         i < table->rows.count && i <= index + NEIGHBOURS; i++) {
        Slice other = slice_of(table->rows.items[i].name);
        size_t shared = shared_size(table, name, other);
        if (shared == name.size || (most != SLICE_NOT_FOUND && shared <= most)) {
            continue;
        }
        buffer_clear(&other_shortened);
        append_shortened(&other_shortened, table, other, width);
        most = slice_equals(memory_checked(&other_shortened), shortened) ? shared : most;
    }
    buffer_free(&other_shortened);
    return most == SLICE_NOT_FOUND || table->names_are_code ? most : name.size - 1 - most;
}

static bool is_in_word(char byte)
{
    return ascii_is_alphanumeric(byte) || (unsigned char)byte >= 0x80;
}

// Half the width goes to the word at `offset` and what is beside it, and half to the usual end.
static void append_with_word(Buffer *out, const Table *table, Slice name, size_t offset,
                             size_t width)
{
    size_t cut = offset;
    if (table->names_are_code) {
        while (cut && is_in_word(name.data[cut - 1])) {
            cut--;
        }
        visible_append_fitted(out, slice_take(name, cut), width / 2, width / 2 - 1);
        visible_append_fitted(out, slice_skip(name, cut), width - width / 2, width - width / 2 - 1);
        return;
    }
    for (cut++; cut < name.size && is_in_word(name.data[cut]);) {
        cut++;
    }
    Slice front = slice_take(name, cut);
    size_t start = out->size;
    size_t slash = slice_find_last_byte(slice_take(name, offset), '/');
    size_t part_width = visible_width(slice_skip(front, slash == SLICE_NOT_FOUND ? 0 : slash)) + 1;
    visible_append_fitted(out, front, part_width < width / 2 ? part_width : width / 2, 0);
    size_t used = visible_width(slice_skip(memory_checked(out), start));
    Slice back = slice_skip(name, cut);
    Slice folders = fitting_folders(back, width - used - 1);
    bool ends_at_folder = folders.size && visible_width(back) > width - used;
    visible_append_fitted(out, back, ends_at_folder ? visible_width(folders) + 1 : width - used, 0);
}

void table_append_name(Buffer *out, const Table *table, const TableRow *row, size_t width)
{
    width = table->names_are_code && width > WIDEST_CODE ? WIDEST_CODE : width;
    Slice name = slice_of(row->name);
    size_t start = out->size;
    append_shortened(out, table, name, width);
    if (visible_width(name) > width) {
        size_t offset = find_difference(table, (size_t)(row - &table->rows.items[0]), name,
                                        slice_skip(memory_checked(out), start), width);
        if (offset != SLICE_NOT_FOUND) {
            out->size = start;
            append_with_word(out, table, name, offset, width);
        }
    }
}
