// The rows of a table, and shortening their names.
#include "report/formats/table.h"

#include "report/support/memory.h"
#include "report/support/visible.h"

enum {
    // A template's name may run to kilobytes.
    WIDEST_CODE = 160,
};

void table_add(Table *table, TableRow row)
{
    *(TableRow *)memory_push(&table->rows, sizeof row) = row;
}

size_t table_row_count(const Table *table)
{
    return table->rows.size / sizeof(TableRow);
}

const TableRow *table_row(const Table *table, size_t index)
{
    return (const TableRow *)table->rows.data + index;
}

// The file's own name says the most, and then the first folders.
static size_t path_head_width(Slice path, size_t width)
{
    size_t file_width = visible_width(slice_skip(path, slice_find_last_byte(path, '/')));
    if (file_width >= width) {
        return 0;
    }
    size_t room = width - 1 - file_width;
    return room < width / 3 ? room : width / 3;
}

void table_append_name(Buffer *out, const Table *table, const TableRow *row, size_t width)
{
    Buffer visible = {0};
    visible_append(&visible, slice_of(row->name));
    Slice name = memory_checked(&visible);
    if (table->names_are_code) {
        width = width < WIDEST_CODE ? width : WIDEST_CODE;
        visible_append_fitted(out, name, width, width - 1);
    } else {
        visible_append_fitted(out, name, width, path_head_width(name, width));
    }
    buffer_free(&visible);
}
