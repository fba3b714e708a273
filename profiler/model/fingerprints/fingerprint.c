// Reading each job's sets, finding who wrote each version, and summing up.
#include "profiler/model/fingerprints/fingerprint.h"

#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"
#include "toolchain/command_line/families.h"

#include <stdlib.h>

// Of some versions. All of it wraps, so that a range's is the difference of two running sums.
typedef struct {
    uint64_t hash;
    uint64_t bytes;
    uint32_t unknown_contents;
    uint32_t unknown_sizes;
} Sum;

typedef struct {
    Arena *arena;
    FileTable *table;
    const Build *build;
    Fingerprint *prints;
    Dictionaries dictionaries;
    uint32_t first_version; // Of this build.
    Sum *sums_before;       // For each of its versions, and one more.
    Sum *totals;            // For each job, of its headers.
    ARRAY(JobOutput) outputs;
    Buffer path;
} Reading;

static FileVersion *version_at(const Reading *reading, uint32_t version)
{
    return &reading->table->versions.items[version];
}

// ---- Sets ----

static DictionarySpan find_dictionary(Reading *reading, Slice name)
{
    return *TABLE_AT(&reading->dictionaries, name, (DictionarySpan){0});
}

// A header's name counts, or two that swapped their contents would pass for unchanged.
static Sum *sum_versions(const FileTable *table, uint32_t first)
{
    Sum *sums = memory_array(table->versions.count - first + 1, sizeof *sums);
    for (size_t i = 0; i < table->versions.count - first; i++) {
        const FileVersion *version = &table->versions.items[first + i];
        const char *name = strrchr(version->path, '/');
        uint64_t hash = hash_add(version->origin, slice_of(name));
        sums[i + 1] =
            (Sum){sums[i].hash + hash_mix(hash, 0), sums[i].bytes + (uint64_t)version->size,
                  sums[i].unknown_contents + (version->content == CONTENT_UNKNOWN),
                  sums[i].unknown_sizes + (version->size == OS_UNKNOWN)};
    }
    return sums;
}

// Leaves out the ranges from the first that the log does not name, and then returns false.
static bool open_set(const Reading *reading, DictionarySpan span, Slice text, VersionSet *set,
                     Sum *sum)
{
    const Sum *before = reading->sums_before + (span.size ? span.base - reading->first_version : 0);
    Slice rest = text;
    size_t size_left = rest.size;
    Sum total = {0};
    for (HeaderRange range = {0};
         header_set_next(&rest, &range) && range.end <= span.size && range.first < range.end;
         size_left = rest.size) {
        const Sum *first = &before[range.first];
        const Sum *end = &before[range.end];
        total.hash += end->hash - first->hash;
        total.bytes += end->bytes - first->bytes;
        total.unknown_contents += end->unknown_contents - first->unknown_contents;
        total.unknown_sizes += end->unknown_sizes - first->unknown_sizes;
    }
    *sum = total;
    *set = (VersionSet){.base = span.base, .text = slice_take(text, text.size - size_left)};
    return size_left == 0;
}

static void add_outputs(Reading *reading, VersionSet set, bool are_replaced)
{
    size_t written = are_replaced ? reading->outputs.count : 0;
    while (version_set_step(&set)) {
        uint32_t file = version_at(reading, set.first)->file;
        uint32_t *mark = &reading->table->marks.items[file];
        if (are_replaced && *mark && *mark <= written) {
            reading->outputs.items[*mark - 1].before = set.first;
        } else if (!*mark) {
            ARRAY_PUSH(&reading->outputs, (JobOutput){file, are_replaced ? set.first : NO_VERSION,
                                                      are_replaced ? NO_VERSION : set.first});
            *mark = (uint32_t)reading->outputs.count;
        }
    }
}

static void read_outputs(Reading *reading, const Job *job, VersionSet written, VersionSet replaced,
                         Fingerprint *print)
{
    reading->outputs.count = 0;
    add_outputs(reading, written, false);
    add_outputs(reading, replaced, true);
    JobOutput *outputs = arena_array(reading->arena, reading->outputs.count, sizeof *outputs);
    buffer_clear(&reading->path);
    path_follow(&reading->path, slice_of(job->output), job->context->from_windows);
    Slice name = buffer_slice(&reading->path);
    name = slice_skip(name, slice_find_last_byte(name, '/') + 1);
    for (size_t i = 0; i < reading->outputs.count; i++) {
        JobOutput output = reading->outputs.items[i];
        reading->table->marks.items[output.file] = 0;
        const char *path =
            version_at(reading, output.after == NO_VERSION ? output.before : output.after)->path;
        size_t place = slice_equals(slice_skip(slice_of(strrchr(path, '/')), 1), name) ? 0 : i;
        outputs[i] = outputs[place];
        outputs[place] = output;
    }
    print->outputs = outputs;
    print->output_count = (uint32_t)reading->outputs.count;
}

static void read_files(Reading *reading, const Job *job, Fingerprint *print)
{
    Slice text = slice_of(job->facts->files);
    DictionarySpan span = find_dictionary(reading, slice_split(&text, ':'));
    VersionSet tool;
    VersionSet written;
    VersionSet replaced;
    VersionSet *sets[] = {&tool, &print->named, &written, &replaced};
    print->recorded = true;
    print->command = slice_of(job->facts->command);
    print->unseen = unseen_parse(slice_of(job->facts->unseen));
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        if (!open_set(reading, span, slice_split(&text, ':'), sets[i], &(Sum){0})) {
            print->unseen |= UNSEEN_FILES | UNSEEN_BEFORE;
        }
    }
    print->program = version_set_next(&tool) ? tool.first : NO_VERSION;
    read_outputs(reading, job, written, replaced, print);
}

static void read_job(Reading *reading, size_t index)
{
    const Job *job = &reading->build->jobs[index];
    Fingerprint *print = &reading->prints[index];
    *print = (Fingerprint){.unseen = UNSEEN_FILES | UNSEEN_BEFORE,
                           .program = NO_VERSION,
                           .precompiled = NO_JOB,
                           .input_bytes = OS_UNKNOWN};
    if (*job->facts->files) {
        read_files(reading, job, print);
    }
    Slice text = slice_of(job->facts->headers);
    Slice name;
    if (header_set_open(&text, &name)) {
        print->has_headers = open_set(reading, find_dictionary(reading, name), text,
                                      &print->headers, &reading->totals[index]);
        print->unseen |= print->has_headers ? 0 : UNSEEN_HEADERS;
    }
}

// ---- Writers ----

typedef TABLE(uint32_t) Writers;

// By its name; or by its content, which a rename keeps.
static Slice key_of(const FileVersion *version, bool by_name, uint64_t key[3])
{
    key[0] = by_name ? version->file : version->content;
    key[1] = (uint64_t)version->written_us;
    key[2] = (uint64_t)version->size << 1 | by_name;
    return (Slice){(const char *)key, 3 * sizeof *key};
}

static bool was_written(const Reading *reading, const JobOutput *output)
{
    if (output->after == NO_VERSION || output->before == NO_VERSION) {
        return output->after != NO_VERSION;
    }
    const FileVersion *before = version_at(reading, output->before);
    const FileVersion *after = version_at(reading, output->after);
    return before->written_us != after->written_us || before->size != after->size;
}

static void add_writers(const Reading *reading, Writers *writers, size_t job)
{
    const Fingerprint *print = &reading->prints[job];
    for (uint32_t i = 0; i < print->output_count; i++) {
        const JobOutput *output = &print->outputs[i];
        if (was_written(reading, output)) {
            const FileVersion *after = version_at(reading, output->after);
            uint64_t key[3];
            (void)TABLE_AT(writers, key_of(after, true, key), (uint32_t)job);
            if (after->content != CONTENT_UNKNOWN && after->size) {
                (void)TABLE_AT(writers, key_of(after, false, key), (uint32_t)job);
            }
        }
    }
}

// The first claim holds. Generators come last, since a script also names the files of the compiler
// that it runs.
static void find_writers(Reading *reading, const SortItem *order)
{
    Writers writers = {0};
    for (int generators = 0; generators <= 1; generators++) {
        for (size_t i = 0; i < reading->build->job_count; i++) {
            if ((reading->build->jobs[order[i].index].context->kind == ROW_OTHER) == generators) {
                add_writers(reading, &writers, order[i].index);
            }
        }
    }
    for (size_t i = reading->first_version; writers.count && i < reading->table->versions.count;
         i++) {
        FileVersion *version = version_at(reading, (uint32_t)i);
        uint64_t key[3];
        const uint32_t *found = TABLE_FIND(&writers, key_of(version, true, key));
        found = found ? found : TABLE_FIND(&writers, key_of(version, false, key));
        version->writer = found ? *found : NO_JOB;
    }
    TABLE_FREE(&writers);
}

// ---- Sums ----

// The compile, link or archive that made it, if that has been summed up; else NULL.
static const Fingerprint *maker_of(const Reading *reading, const FileVersion *version)
{
    if (version->writer == NO_JOB) {
        return NULL;
    }
    RowKind kind = reading->build->jobs[version->writer].context->kind;
    const Fingerprint *maker = &reading->prints[version->writer];
    return (kind == ROW_COMPILE || kind == ROW_LINK || kind == ROW_ARCHIVE) && maker->hash ? maker
                                                                                           : NULL;
}

// A file that was small enough to hash, and was not, may have changed under its reader.
static uint64_t origin_of(const Reading *reading, const FileVersion *version, bool is_steady)
{
    const Fingerprint *maker = maker_of(reading, version);
    is_steady |= version->content != CONTENT_UNKNOWN || version->size > CONTENT_MAX_BYTES;
    return maker && is_steady ? maker->hash : version->origin;
}

// A compiler too large to hash is known by its size.
static uint64_t tool_identity(const Reading *reading, const FileVersion *program)
{
    uint64_t origin = origin_of(reading, program, false);
    return origin == CONTENT_UNKNOWN && program->size > CONTENT_MAX_BYTES ? (uint64_t)program->size
                                                                          : origin;
}

static void mark_files(const Reading *reading, const Fingerprint *print, uint32_t mark)
{
    for (JobInputs inputs = job_inputs_but_tool(print); job_inputs_next(&inputs);) {
        reading->table->marks.items[version_at(reading, inputs.version)->file] = mark;
    }
}

// Of the job's headers, those that the maker of its precompiled one read too.
static uint64_t precompiled_bytes(const Reading *reading, const Fingerprint *print)
{
    const Fingerprint *maker = &reading->prints[print->precompiled];
    uint64_t bytes = 0;
    mark_files(reading, maker, 1);
    for (VersionSet rest = print->headers; version_set_step(&rest);) {
        const FileVersion *version = version_at(reading, rest.first);
        bytes += reading->table->marks.items[version->file] ? (uint64_t)version->size : 0;
    }
    mark_files(reading, maker, 0);
    return bytes;
}

static void add_named(const Reading *reading, const Job *job, Fingerprint *print, uint32_t number,
                      Sum *sum)
{
    const FileVersion *version = version_at(reading, number);
    const Fingerprint *maker = maker_of(reading, version);
    uint64_t origin =
        origin_of(reading, version, print->output_count && print->outputs[0].before == number);
    sum->hash += hash_mix(origin, 0);
    sum->unknown_contents += origin == CONTENT_UNKNOWN || (maker && !maker->complete);
    if (list_has(".gch .pch", file_suffix(version->path))) {
        print->precompiled = version->writer;
    }
    // clang lists the headers within a precompiled one as if it had parsed them. gcc does not.
    if (slice_is(file_suffix(version->path), ".pch")) {
        sum->unknown_sizes += version->writer == NO_JOB;
        sum->bytes -= version->writer == NO_JOB ? 0 : precompiled_bytes(reading, print);
    }
    if (job->context->kind != ROW_COMPILE || !file_is_precompiled(version->path)) {
        sum->bytes += (uint64_t)version->size;
        sum->unknown_sizes += version->size == OS_UNKNOWN;
    }
}

static void sum_up(const Reading *reading, size_t index)
{
    Fingerprint *print = &reading->prints[index];
    Sum sum = reading->totals[index];
    for (VersionSet rest = print->named; version_set_step(&rest);) {
        add_named(reading, &reading->build->jobs[index], print, rest.first, &sum);
    }
    uint64_t tool = print->program == NO_VERSION
                        ? CONTENT_UNKNOWN
                        : tool_identity(reading, version_at(reading, print->program));
    print->hash = hash_mix(hash_mix(content_hash(print->command), tool), sum.hash) | 1;
    print->complete =
        !(print->unseen & UNSEEN_INPUTS) && !sum.unknown_contents && tool != CONTENT_UNKNOWN;
    print->input_bytes = sum.unknown_sizes ? OS_UNKNOWN : (int64_t)(sum.bytes & INT64_MAX);
}

bool fingerprints_exist(const Build *build)
{
    for (const Job *job = build->jobs; job < build->jobs + build->job_count; job++) {
        if (*job->facts->files || *job->facts->headers) {
            return true;
        }
    }
    return false;
}

const Fingerprint *fingerprints_read(Arena *arena, FileTable *table, const Build *build)
{
    Reading reading = {.arena = arena,
                       .table = table,
                       .build = build,
                       .prints = arena_array(arena, build->job_count, sizeof(Fingerprint)),
                       .first_version = (uint32_t)table->versions.count,
                       .totals = memory_array(build->job_count, sizeof(Sum))};
    reading.dictionaries = file_table_read(table, build);
    reading.sums_before = sum_versions(table, reading.first_version);
    while (table->marks.count < table->names.count) {
        ARRAY_PUSH(&table->marks, 0);
    }
    // A file's writer starts before its reader, though under Cargo it may end later.
    SortItem *order = memory_array(build->job_count, sizeof *order);
    size_t recorded = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        read_job(&reading, i);
        order[i] = (SortItem){build->jobs[i].start_us, i};
        recorded += reading.prints[i].recorded;
    }
    if (recorded) {
        order_sort(order, build->job_count);
        find_writers(&reading, order);
    }
    for (size_t i = 0; i < build->job_count; i++) {
        if (reading.prints[order[i].index].recorded) {
            sum_up(&reading, order[i].index);
        }
    }
    for (size_t i = reading.first_version; i < table->versions.count; i++) {
        table->versions.items[i].origin = origin_of(&reading, &table->versions.items[i], false);
    }
    free(order);
    free(reading.totals);
    free(reading.sums_before);
    ARRAY_FREE(&reading.outputs);
    buffer_free(&reading.path);
    TABLE_FREE(&reading.dictionaries);
    return reading.prints;
}
