// Telling a title from a bad row, and a log from other files.
#include "record/title.h"

#include "record/figure.h"

static LogVerdict verdict_of(Slice line)
{
    if (slice_starts_with(line, "\xFF\xFE") || slice_starts_with(line, "\xFE\xFF")) {
        return LOG_UTF16;
    }
    if (slice_starts_with(line, "PK\3\4") || slice_starts_with(line, "\x1F\x8B")) {
        return LOG_ARCHIVE;
    }
    if (slice_starts_with(line, NINJA_LOG_OPENING)) {
        return LOG_NINJA;
    }
    bool is_readable = slice_contains(line, ": output=") && slice_contains(line, ", total=");
    return is_readable ? LOG_READABLE_LINES : LOG_FOREIGN;
}

typedef struct {
    size_t figures;
    size_t words;
    size_t columns; // Words that are names of ours.
} FieldCounts;

static FieldCounts count_fields(const Fields *fields)
{
    FieldCounts counts = {0};
    for (size_t i = 0; i < fields->count; i++) {
        int64_t figure;
        bool is_figure = figure_parse(fields->items[i], &figure);
        counts.figures += is_figure;
        counts.words += !is_figure && fields->items[i].size;
        // The later columns have names that any table may have, such as `name` and `files`.
        for (Column column = 0; column <= COLUMN_RUN; column++) {
            counts.columns += slice_is_folded(fields->items[i], row_column_name(column));
        }
    }
    return counts;
}

// "gcc","a.
static bool starts_as_row(Slice line)
{
    size_t first = slice_find(line, "\",\"");
    return slice_starts_with(line, "\"") && first != SLICE_NOT_FOUND &&
           !slice_starts_with(slice_skip(line, first), "\",\"\"");
}

Title title_inspect(Fields *fields, Slice line)
{
    Title title = {.verdict = verdict_of(line), .is_bad_row = starts_as_row(line)};
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        if (!fields_split(fields, line, fields_dialect(line, *separator))) {
            continue;
        }
        FieldCounts counts = count_fields(fields);
        if (counts.words == FIVE_COLUMNS && fields->count == FIVE_COLUMNS) {
            // Unless a person has put headings over clang's five columns.
            title.is_foreign_header = !counts.columns;
            title.is_bad_row = false;
        }
        if (counts.columns > FIVE_COLUMNS / 2) {
            title.verdict = LOG_BAD_HEADER;
        }
        title.is_bad_row |= counts.words >= 2 && counts.figures >= 2;
    }
    return title;
}
