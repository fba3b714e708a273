// Numbering the versions that a log names, and naming their files from the top of the build.
#include "profiler/model/fingerprints/file_table.h"

#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"
#include "record/fingerprint_columns.h"

// A build's top folder often lies within the tree, or beside it. The tree's own top is the folder
// that holds both that and the sources.
typedef TABLE(Slice) Trees; // For each root, a part of it.

static bool holds(Slice folder, Slice path)
{
    return path_common(folder, path).size == folder.size;
}

static bool is_top_of_disk(Slice folder)
{
    return path_parent(folder).size == folder.size;
}

static Trees find_trees(const Build *build)
{
    Trees trees = {0};
    Buffer source = {0};
    for (const Job *job = build->jobs; job < build->jobs + build->job_count; job++) {
        const JobContext *context = job->context;
        // Cargo compiles a dependency in that one's own folder.
        if (*job_source(job) && holds(context->root, context->place)) {
            buffer_clear(&source);
            buffer_append(&source, context->place);
            path_follow(&source, slice_of(job_source(job)), context->from_windows);
            Slice *top = TABLE_AT(&trees, context->root, context->root);
            Slice common = path_common(*top, buffer_slice(&source));
            *top = is_top_of_disk(common) ? *top : common;
        }
    }
    buffer_free(&source);
    return trees;
}

typedef struct {
    FileTable *table;
    Trees trees;
    Buffer name;
} Reading;

static Slice name_of(Reading *reading, Slice path, Slice root)
{
    if (is_top_of_disk(root) || !holds(*TABLE_AT(&reading->trees, root, root), path)) {
        return path;
    }
    Slice common = path_common(root, path);
    buffer_clear(&reading->name);
    for (size_t i = common.size; i < root.size; i++) {
        buffer_append_string(&reading->name, root.data[i] == '/' ? "../" : "");
    }
    buffer_append(&reading->name, slice_skip(path, common.size + 1));
    return memory_checked(&reading->name);
}

static void add_version(Reading *reading, Slice path, Slice root, VersionFacts facts,
                        Slice includes)
{
    FileTable *table = reading->table;
    uint32_t file =
        *TABLE_AT(&table->paths, path, names_add(&table->names, name_of(reading, path, root)));
    ARRAY_PUSH(
        &table->versions,
        (FileVersion){
            .file = file,
            .path_number = table->paths.number,
            .writer = NO_JOB,
            .path = names_text(&table->paths.names, table->paths.number).data,
            .size = facts.size,
            .written_us = facts.written_us,
            .content = facts.content,
            .origin = facts.portable ? facts.portable : facts.content,
            .includes = includes.size
                            ? names_text(&table->texts, names_add(&table->texts, includes)).data
                            : "",
        });
}

static bool open_row(const SideRow *side, Slice *dictionary, HeaderRange *range)
{
    Slice set = side->whole && side->whole->kind == ROW_FILES ? side->whole->headers : SLICE("");
    *range = (HeaderRange){0};
    return header_set_open(&set, dictionary) && header_set_next(&set, range);
}

static void add_row(Reading *reading, const SideRow *side, DictionarySpan *span)
{
    HeaderRange range;
    open_row(side, &(Slice){0}, &range);
    Slice paths = range.first == span->size ? side->whole->detail : SLICE("");
    Slice versions = side->whole->versions;
    Slice includes = side->whole->includes;
    for (; paths.size && span->size < range.end; span->size++) {
        add_version(reading, slice_split(&paths, HEADER_NAME_SEPARATOR), side->row.context->root,
                    version_facts_parse(slice_split(&versions, ' ')),
                    slice_split(&includes, HEADER_NAME_SEPARATOR));
    }
}

Dictionaries file_table_read(FileTable *table, const Build *build)
{
    // By dictionary and first number, since a spreadsheet may have sorted the rows.
    Dictionaries dictionaries = {0};
    ARRAY(SortItem) rows = {0};
    for (size_t i = 0; i < build->side_row_count; i++) {
        Slice name;
        HeaderRange range;
        if (open_row(&build->side_rows[i], &name, &range)) {
            (void)TABLE_AT(&dictionaries, name, (DictionarySpan){0});
            int64_t number = dictionaries.number;
            ARRAY_PUSH(&rows, (SortItem){number * DICTIONARY_MAX_NAMES * 2 + range.first, i});
        }
    }
    order_sort(rows.items, rows.count);
    Reading reading = {.table = table};
    if (rows.count) {
        reading.trees = find_trees(build);
    }
    for (size_t i = 0; i < rows.count; i++) {
        DictionarySpan *span = &dictionaries.items[rows.items[i].value / DICTIONARY_MAX_NAMES / 2];
        span->base = span->size ? span->base : (uint32_t)table->versions.count;
        add_row(&reading, &build->side_rows[rows.items[i].index], span);
    }
    ARRAY_FREE(&rows);
    TABLE_FREE(&reading.trees);
    buffer_free(&reading.name);
    return dictionaries;
}

void file_table_free(FileTable *table)
{
    names_free(&table->names);
    names_free(&table->texts);
    TABLE_FREE(&table->paths);
    ARRAY_FREE(&table->versions);
    ARRAY_FREE(&table->marks);
}
