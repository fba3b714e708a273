// Chooses the jobs that the costs of headers are summed over, and finds what a byte costs them.
#include "profiler/analysis/headers/compiles.h"

#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"
#include "toolchain/command_line/families.h"

#include <stdlib.h>

enum {
    // The compiles that take least time for their bytes do little but parse headers. The very
    // least is luck: an unchanged job's CPU time varies widely.
    PARSING_PERCENTILE = 10,
    // Even those start the compiler and write an object. This is the share that is left for
    // parsing, as five projects showed with gcc 12; tests/scripts/precompile.sh checks it on
    // others.
    PARSING_PERCENT = 75,
    // gcc 12 and clang 19 took 0.05 to 0.15 on six projects. If even those compiles take more than
    // this, their time went on something else.
    MOST_US_PER_BYTE = 1,
    BYTES_PER_RATE = 1 << 30, // So that a rate can be sorted as a whole number.
};

static bool is_system_header(Slice path, Slice root)
{
    static const char *const STARTS[] = {"/usr/include/", "/usr/local/include/", "/usr/lib",
                                         "/opt/homebrew/", "/nix/store/"};
    static const char *const PARTS[] = {"/include/c++/",
                                        "/lib/gcc/",
                                        "/lib/clang/",
                                        "/sysroot/",
                                        ".sdk/",
                                        "-linux-gnu/include/",
                                        "-mingw32/include/",
                                        ":/Program Files",
                                        "vcpkg_installed/",
                                        "/.conan"};
    // What the build's own path holds says nothing.
    if (root.size > 1 && slice_equals(path_common(root, path), root)) {
        path = slice_skip(path, root.size + 1);
    }
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(STARTS); i++) {
        found = slice_starts_with(path, STARTS[i]);
    }
    for (size_t i = 0; !found && i < COUNT_OF(PARTS); i++) {
        found = slice_contains(path, PARTS[i]);
    }
    return found;
}

// g++ takes a .c file for C++.
static Language language_of(const Job *job)
{
    Slice suffix = file_suffix(job_source(job));
    if (slice_is(suffix, ".c") && !strstr(job->context->tool, "++")) {
        return LANGUAGE_C;
    }
    return list_has(".c .cc .cpp .cxx .C .c++ .cp .CC .CPP .CXX", suffix) ? LANGUAGE_CXX
                                                                          : LANGUAGE_OTHER;
}

static bool is_precompiled(Slice path)
{
    return slice_ends_with(path, ".gch") || slice_ends_with(path, ".pch");
}

Compile compiles_describe(const Compiles *compiles, size_t index)
{
    if (!compiles->fingerprints) {
        return (Compile){.job = (uint32_t)index, .source = NO_VERSION};
    }
    const Job *job = &compiles->build->jobs[index];
    const Fingerprint *print = &compiles->fingerprints[index];
    Compile compile = {
        .job = (uint32_t)index,
        .source = NO_VERSION,
        .language = language_of(job),
        .precompiles = print->precompiled != NO_JOB || is_precompiled(slice_of(job->output)),
    };
    Slice source = os_path_name(slice_of(job_source(job)));
    for (VersionSet rest = print->named; version_set_step(&rest);) {
        Slice path = slice_of(compiles->files.versions.items[rest.first].path);
        compile.precompiles |= is_precompiled(path);
        compile.source = slice_equals(os_path_name(path), source) ? rest.first : compile.source;
    }
    compile.is_whole = compile.source != NO_VERSION && print->input_bytes > 0 &&
                       !(print->unseen & (UNSEEN_HEADERS | UNSEEN_SYSTEM_HEADERS));
    return compile;
}

static void add_job(Compiles *compiles, size_t index)
{
    const Job *job = &compiles->build->jobs[index];
    const Fingerprint *print = &compiles->fingerprints[index];
    if (print->has_headers) {
        ARRAY_PUSH(&compiles->list, compiles_describe(compiles, index));
        compiles->partial_count += (print->unseen & UNSEEN_SYSTEM_HEADERS) != 0;
    } else if (*job->facts->headers) {
        compiles->unusable_count++;
    } else {
        compiles->unknown_count += !job->context->failed && language_of(job) != LANGUAGE_OTHER;
    }
}

static void add_jobs(Compiles *compiles)
{
    const Build *build = compiles->build;
    Names done = {0};
    Buffer scratch = {0};
    bool knows_bytes = true;
    bool was_asked = false; // Some log can hold headers at all.
    for (size_t i = build->job_count; i--;) {
        const Job *job = &build->jobs[i];
        const Fingerprint *print = &compiles->fingerprints[i];
        bool is_compile = job->context->kind == ROW_COMPILE;
        if (is_compile) {
            knows_bytes &= print->input_bytes != OS_UNKNOWN &&
                           !(print->unseen & (UNSEEN_HEADERS | UNSEEN_SYSTEM_HEADERS));
            compiles->input_bytes = figure_add(compiles->input_bytes, print->input_bytes);
        }
        was_asked |= print->recorded || print->has_headers;
        bool has_list = print->has_headers || *job->facts->headers;
        if (has_list ? names_add_new(&done, job_name(job, &scratch)) : is_compile) {
            add_job(compiles, i);
        }
    }
    compiles->input_bytes = knows_bytes ? compiles->input_bytes : OS_UNKNOWN;
    compiles->unknown_count = was_asked ? compiles->unknown_count : 0;
    buffer_free(&scratch);
    names_free(&done);
}

// A cache may have answered for the compiler, and a precompiled header stands for unknown bytes.
static void find_us_per_byte(Compiles *compiles, Language language)
{
    SortItem *rates = memory_array(compiles->list.count, sizeof *rates);
    size_t count = 0;
    for (size_t i = 0; i < compiles->list.count; i++) {
        const Compile *compile = &compiles->list.items[i];
        const Job *job = &compiles->build->jobs[compile->job];
        int64_t cpu_us = job_cpu_us(job);
        if (compile->language == language && compile->is_whole && !compile->precompiles &&
            !*job->context->launcher && cpu_us > 0 && cpu_us <= UINT32_MAX) {
            int64_t bytes = compiles->fingerprints[compile->job].input_bytes;
            rates[count++] = (SortItem){cpu_us * BYTES_PER_RATE / bytes, compile->job};
        }
    }
    order_sort(rates, count);
    SortItem chosen = count ? rates[count * PARSING_PERCENTILE / 100] : (SortItem){0};
    double rate = (double)chosen.value / (double)BYTES_PER_RATE * (double)PARSING_PERCENT / 100;
    compiles->us_per_byte[language] = rate > (double)MOST_US_PER_BYTE ? 0 : rate;
    compiles->rate_jobs[language] = chosen.index;
    free(rates);
}

Compiles *compiles_make(Arena *arena, const Build *build)
{
    Compiles *compiles = arena_allocate(arena, sizeof *compiles);
    *compiles = (Compiles){.build = build, .input_bytes = OS_UNKNOWN};
    if (fingerprints_exist(build)) {
        compiles->fingerprints = fingerprints_read(arena, &compiles->files, build);
        add_jobs(compiles);
    }
    const FileTable *files = &compiles->files;
    compiles->marks = arena_array(arena, files->names.count, sizeof(uint32_t));
    compiles->is_system = arena_array(arena, files->names.count, sizeof(bool));
    for (size_t i = 0; compiles->list.count && i < files->versions.count; i++) {
        const FileVersion *version = &files->versions.items[i];
        compiles->is_system[version->file] = is_system_header(
            slice_of(version->path), build->jobs[compiles->list.items[0].job].context->root);
    }
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        find_us_per_byte(compiles, language);
    }
    return compiles;
}

void compiles_free(Compiles *compiles)
{
    ARRAY_FREE(&compiles->list);
    ARRAY_FREE(&compiles->ranges);
    file_table_free(&compiles->files);
}

static void add_range(VersionRanges *ranges, uint32_t first, uint32_t end)
{
    if (ranges->count && ranges->items[ranges->count - 1].end == first) {
        ranges->items[ranges->count - 1].end = end;
    } else {
        ARRAY_PUSH(ranges, (HeaderRange){first, end});
    }
}

// The job that made a precompiled header may be of another run, whose versions are its own.
static void add_unmarked(Compiles *compiles, VersionSet set)
{
    while (version_set_step(&set)) {
        uint32_t *mark = &compiles->marks[compiles->files.versions.items[set.first].file];
        if (*mark != compiles->mark) {
            *mark = compiles->mark;
            add_range(&compiles->ranges, set.first, set.first + 1);
        }
    }
}

VersionRanges compiles_headers(Compiles *compiles, uint32_t job)
{
    const Fingerprint *print = &compiles->fingerprints[job];
    compiles->ranges.count = 0;
    if (print->precompiled == NO_JOB) {
        for (VersionSet rest = print->headers; version_set_next(&rest);) {
            add_range(&compiles->ranges, rest.first, rest.end);
        }
    } else {
        compiles->mark++;
        add_unmarked(compiles, print->headers);
        add_unmarked(compiles, compiles->fingerprints[print->precompiled].headers);
    }
    return compiles->ranges;
}

const char *compiles_file_name(const Compiles *compiles, uint32_t version)
{
    const FileVersion *file = &compiles->files.versions.items[version];
    return compiles->is_system[file->file] ? file->path
                                           : file_table_name(&compiles->files, version).data;
}

int64_t compiles_header_us(const Compiles *compiles, const Compile *compile)
{
    double rate = compiles->us_per_byte[compile->language];
    // For the job that gave the rate, the answer would only repeat what was assumed of it.
    if (!compile->is_whole || compile->precompiles || rate <= 0 ||
        compile->job == compiles->rate_jobs[compile->language]) {
        return OS_UNKNOWN;
    }
    int64_t bytes = compiles->fingerprints[compile->job].input_bytes -
                    figure_max(compiles->files.versions.items[compile->source].size, 0);
    return figure_of_estimate(rate * (double)bytes);
}
