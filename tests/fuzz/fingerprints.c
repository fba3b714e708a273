// Any bytes as the columns of fingerprints: read, walked and compared.
#include "profiler/model/fingerprints/fingerprint.h"
#include "tests/fuzz/fuzz_log.h"

static void check_set(const FileTable *table, VersionSet set)
{
    while (version_set_next(&set)) {
        log_require(set.first < set.end && set.end <= table->versions.count);
    }
}

static void check_job(FileTable *table, const Fingerprint *print, const Fingerprint *again,
                      const Fingerprint *other)
{
    check_set(table, print->named);
    check_set(table, print->headers);
    log_require(print->hash == again->hash && (print->recorded || !print->complete));
    InputChanges inputs = {0};
    OptionChanges options = {0};
    fingerprint_compare_inputs(table, print, other, &inputs);
    fingerprint_compare_commands(print, other, &options);
    fingerprint_compare_commands(print, again, &options);
    log_require(!options.count && !fingerprint_tool_changed(table, print, again));
    ARRAY_FREE(&inputs);
    ARRAY_FREE(&options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char HEADER[] = "tool,output,wall_us,start,kind,source,directory,run,headers,"
                                 "detail,command,files,unseen,versions,includes\n";
    Buffer text = {0};
    buffer_append_string(&text, HEADER);
    buffer_append(&text, (Slice){(const char *)data, size});
    Build build = log_load(memory_checked(&text), RUN_ALL);
    Arena arena = memory_arena();
    FileTable table = {0};
    const Fingerprint *prints = fingerprints_read(&arena, &table, &build);
    const Fingerprint *again = fingerprints_read(&arena, &table, &build);
    for (size_t i = 0; i < build.job_count; i++) {
        check_job(&table, &prints[i], &again[i], &prints[(i + 1) % build.job_count]);
    }
    for (size_t i = 0; i < table.marks.count; i++) {
        log_require(!table.marks.items[i]);
    }
    file_table_free(&table);
    arena_free(&arena);
    build_free(&build);
    buffer_free(&text);
    return fuzz_log(HEADER, data, size);
}
