// Reading a log in either format, as it was written or as a spreadsheet has saved it again.
#ifndef RECORD_READ_H
#define RECORD_READ_H

#include "record/parse.h"

// What these are given lasts only for the call. With no `row`, reading stops as soon as the file is
// known to be a log.
typedef struct {
    void (*row)(void *context, const LogRow *row);
    void (*bad_row)(void *context, size_t line, Flaw flaw);
    void *context;
} LogVisitor;

#define NINJA_LOG_OPENING "# ninja log v"

typedef enum {
    LOG_FOUND, // It has a header or a row.
    LOG_EMPTY,
    LOG_UTF16,
    LOG_ARCHIVE,        // A workbook, or a compressed file.
    LOG_READABLE_LINES, // What CC_PRINT_PROC_STAT prints when it has no file.
    LOG_BAD_HEADER,     // It has some of our columns, but not those that a row needs.
    LOG_NINJA,          // It starts with NINJA_LOG_OPENING.
    LOG_FOREIGN,
    LOG_NO_MEMORY,
} LogVerdict;

// Reads to the end in small pieces, each under the lock, so that a build that is still writing is
// neither seen in mid-row nor held up.
OsError record_read_file(OsFile file, const LogVisitor *visitor, LogVerdict *verdict);

// The same for a log that grows: each call goes on where the last ended. The reader is for `free`,
// and is NULL if memory ran out.
typedef struct LogReader LogReader;
LogReader *record_reader_new(void);
OsError record_read_on(LogReader *reader, OsFile file, const LogVisitor *visitor,
                       LogVerdict *verdict);

#endif
