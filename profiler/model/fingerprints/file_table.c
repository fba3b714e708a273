// The end of a table of files.
#include "profiler/model/fingerprints/file_table.h"

void file_table_free(FileTable *table)
{
    names_free(&table->names);
    names_free(&table->paths);
    names_free(&table->texts);
    ARRAY_FREE(&table->versions);
    ARRAY_FREE(&table->files_of_path);
    ARRAY_FREE(&table->marks);
}
