// Writes the log of a made-up 64-way build in which every compile reads 1,000 of 20,000 headers.
//
// usage: many_headers LOG JOBS GROUP
//
// Headers are read in groups of so many, as one #include brings in others. Every compile reads
// the same 300 of the system's. The headers go through the wrapper's own code, but no process is
// started.
#include "base/array.h"
#include "base/format.h"
#include "base/words.h"
#include "record/append.h"
#include "record/file_dictionary.h"
#include "record/write.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ALL_HEADERS = 20000,
    HEADERS_PER_JOB = 1000,
    SYSTEM_HEADERS = 300,
    LANES = 64,
};

static uint32_t next_random(uint64_t *state, uint32_t limit)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 32) * limit >> 32);
}

// Moves randomly chosen groups to the front of `groups`, and lists their headers.
static Words choose_headers(Arena *arena, uint64_t *random, const char *const *names,
                            uint32_t *groups, uint32_t group_size)
{
    Words headers = {0};
    for (uint32_t i = 0; i < HEADERS_PER_JOB / group_size; i++) {
        bool is_system = i * group_size < SYSTEM_HEADERS;
        uint32_t other = is_system ? i : i + next_random(random, ALL_HEADERS / group_size - i);
        uint32_t group = groups[other];
        groups[other] = groups[i];
        groups[i] = group;
        for (uint32_t member = 0; member < group_size; member++) {
            words_append(arena, &headers, names[group * group_size + member]);
        }
    }
    return headers;
}

static Row make_row(Arena *arena, uint64_t *random, int job, int64_t *lane_us)
{
    int64_t wall_us = 200000 + next_random(random, 4000000);
    Row row = row_unknown();
    row.tool = SLICE("g++");
    row.output = slice_of(arena_format(arena, "obj/part%d/unit%d.o", job / 100, job));
    row.source = slice_of(arena_format(arena, "part%d/unit%d.cpp", job / 100, job));
    row.usage = (OsUsage){*lane_us, wall_us, wall_us - 50000, 40000, 200000, OS_UNKNOWN};
    row.status = SLICE("0");
    row.kind = ROW_COMPILE;
    row.directory = SLICE("/src/project");
    row.host = SLICE("builder");
    row.run = SLICE("benchmark");
    *lane_us += wall_us + 1000;
    return row;
}

static void add_file(SeenFiles *files, Slice path, unsigned use, const char *includes)
{
    uint64_t hash = content_hash(path);
    OsFileInfo info = {.identity = {0, hash}, .size = (int64_t)(hash % 20000), .modified_us = 1};
    SeenFile *file = seen_files_add(files, path.data, &info, false);
    file->content = hash;
    file->uses = use;
    file->includes = slice_of(includes);
}

static const char *include_each(Arena *arena, const char *const *paths, size_t count, size_t step)
{
    Buffer text = {0};
    for (size_t i = 0; i < count; i += step) {
        buffer_append_byte(&text, '<');
        buffer_append_string(&text, strstr(paths[i], "include/") + strlen("include/"));
        buffer_append_byte(&text, '>');
    }
    const char *includes = arena_string(arena, buffer_slice(&text));
    buffer_free(&text);
    return includes;
}

static void record_files(Arena *arena, const char *log, Words headers, size_t group_size, Row *row)
{
    static const unsigned USES[] = {USE_TOOL, USE_NAMED, USE_WRITTEN, USE_REPLACED};
    SeenFiles files = {.arena = arena, .folder = row->directory.data};
    add_file(&files, SLICE("/usr/bin/g++"), USE_TOOL, "");
    add_file(&files, row->source, USE_NAMED,
             include_each(arena, headers.items, headers.count, group_size < 20 ? 20 : group_size));
    for (size_t i = 0; i < headers.count; i++) {
        size_t later = group_size - 1 - i % group_size;
        add_file(&files, slice_of(headers.items[i]), USE_HEADER,
                 include_each(arena, headers.items + i + 1, later < 5 ? later : 5, 1));
    }
    add_file(&files, row->output, USE_WRITTEN, "");
    FileDictionary dictionary = file_dictionary_open(&files, log, row->run);
    file_dictionary_add(&dictionary, row);
    file_dictionary_close(&dictionary);
    row->command = SLICE("ab-DNDEBUG cd-I ef-I gh-O2 ij-std= kl-Wall mn-fPIC op-MD aa-c");
    row->files = file_dictionary_spell(&dictionary, USES, COUNT_OF(USES));
    row->headers = file_dictionary_spell(&dictionary, &(unsigned){USE_HEADER}, 1);
}

static OsError append_row(const char *log, const Row *row)
{
    Buffer text = {0};
    record_write_full(&text, row);
    OsError error = record_append_rows(log, buffer_slice(&text), &(int64_t){0});
    buffer_free(&text);
    return error;
}

int main(int argc, char **argv)
{
    os_start(&argc, &argv);
    int64_t jobs;
    int64_t group_size;
    if (argc != 4 || !slice_to_integer(slice_of(argv[2]), &jobs) ||
        !slice_to_integer(slice_of(argv[3]), &group_size) || group_size < 1 ||
        group_size > HEADERS_PER_JOB) {
        fputs("usage: many_headers LOG JOBS GROUP\n", stderr);
        return EXIT_FAILURE;
    }
    Arena lasting = {.exhausted = abort};
    const char **names = arena_array(&lasting, ALL_HEADERS, sizeof(const char *));
    uint32_t *groups = arena_array(&lasting, ALL_HEADERS, sizeof(uint32_t));
    for (uint32_t i = 0; i < ALL_HEADERS; i++) {
        names[i] = arena_format(&lasting, "%s/include/part%d/header%d.h",
                                i < SYSTEM_HEADERS ? "/usr" : "/src/project", (int)i / 100, (int)i);
        groups[i] = i;
    }
    int64_t lanes_us[LANES];
    for (int i = 0; i < LANES; i++) {
        lanes_us[i] = INT64_C(1772357400000000);
    }
    Arena arena = {.exhausted = abort};
    uint64_t random = 1;
    OsError error = 0;
    for (int job = 0; job < jobs && !error; job++) {
        arena_reset(&arena);
        Row row = make_row(&arena, &random, job, &lanes_us[job % LANES]);
        Words headers = choose_headers(&arena, &random, names, groups, (uint32_t)group_size);
        record_files(&arena, argv[1], headers, (size_t)group_size, &row);
        error = append_row(argv[1], &row);
    }
    arena_free(&arena);
    arena_free(&lasting);
    if (error) {
        fprintf(stderr, "many_headers: cannot append to %s: %s\n", argv[1], os_error_text(error));
    }
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
