// A log has neither search paths nor macros. So a name leads to the header of this compile whose
// path ends with it, and a line is taken to be under a false condition if, in any compile that read
// its file, it leads nowhere.
#include "profiler/analysis/headers/include_tree.h"

#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"

#include <stdlib.h>

enum {
    MOST_DEPTH = 200,      // gcc and clang nest includes no deeper.
    MOST_MATCHES = 64,     // Files that one name is tried against.
    MOST_WALKED = 2000000, // Headers, over the compiles that are walked: 2,000 large compiles.
    WRAPPER_BONUS = 1 << 20,
};

#define NO_FILE UINT32_MAX

typedef struct {
    uint32_t first;
    uint32_t end;
} Span;

typedef struct {
    Include include;
    uint32_t beside;  // The file that a quoted name finds from its includer's folder, or NO_FILE.
    Span matches;     // In IncludeWalker.matches.
    unsigned skipped; // A bit for each language in which its condition is false.
} IncludeLine;

typedef struct {
    uint32_t any_version;
    uint32_t same_name; // The next file with this last part, or NO_FILE.
    uint32_t listed;    // The last walk that can find it,
    uint32_t version;   // and as which version.
    uint32_t read;      // The last walk that read it.
    bool is_wrapper;    // It has #include_next, so it stands before another of its name.
} WalkedFile;

struct IncludeWalker {
    const Compiles *compiles;
    const FileVersion *versions;
    WalkedFile *files;
    Names last_parts;
    ARRAY(uint32_t) first_of_last_part;
    Names names; // As lines spell them.
    ARRAY(Span) matches_of_name;
    ARRAY(uint32_t) matches; // Files, the likeliest first.
    ARRAY(IncludeLine) lines;
    Span *lines_of_version; // `end` is 0 until they have been looked up.
    Buffer path;
    size_t stride;
    // Of the current walk.
    uint32_t walk;
    unsigned language_bit;
    IncludeVisitor visit;
    void *context;
};

// ---- From names to files ----

static Slice last_part(Slice path)
{
    return slice_skip(path, slice_find_last_byte(path, '/') + 1);
}

static Slice path_of(const IncludeWalker *walker, uint32_t file)
{
    return slice_of(walker->versions[walker->files[file].any_version].path);
}

static void index_files(IncludeWalker *walker)
{
    const FileTable *table = &walker->compiles->files;
    for (uint32_t i = 0; i < table->names.count; i++) {
        walker->files[i].any_version = NO_VERSION;
    }
    for (uint32_t i = 0; i < table->versions.count; i++) {
        const FileVersion *version = &walker->versions[i];
        WalkedFile *file = &walker->files[version->file];
        file->is_wrapper |= strchr(version->includes, INCLUDE_NEXT) != NULL;
        if (file->any_version == NO_VERSION) {
            uint32_t part = names_add(&walker->last_parts, last_part(slice_of(version->path)));
            if (part == walker->first_of_last_part.count) {
                ARRAY_PUSH(&walker->first_of_last_part, NO_FILE);
            }
            file->any_version = i;
            file->same_name = walker->first_of_last_part.items[part];
            walker->first_of_last_part.items[part] = version->file;
        }
    }
}

// The files whose paths end with the tidy name. <time.h> is likelier to be the file with the
// shorter path than to be sys/time.h.
static Span find_matches(IncludeWalker *walker, Slice name)
{
    uint32_t number = names_add(&walker->names, name);
    if (number < walker->matches_of_name.count) {
        return walker->matches_of_name.items[number];
    }
    SortItem found[MOST_MATCHES];
    SortItem spare[MOST_MATCHES];
    size_t count = 0;
    uint32_t part = names_find(&walker->last_parts, last_part(name));
    uint32_t file = part == NAME_NOT_FOUND ? NO_FILE : walker->first_of_last_part.items[part];
    for (; file != NO_FILE && count < MOST_MATCHES; file = walker->files[file].same_name) {
        Slice path = path_of(walker, file);
        size_t before = path.size - name.size;
        if (path.size >= name.size && slice_equals(slice_skip(path, before), name) &&
            (!before || path.data[before - 1] == '/')) {
            found[count++] = (SortItem){
                (int64_t)before + (walker->files[file].is_wrapper ? 0 : WRAPPER_BONUS), file};
        }
    }
    order_sort_using(found, count, spare);
    Span span = {(uint32_t)walker->matches.count, (uint32_t)(walker->matches.count + count)};
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(&walker->matches, (uint32_t)found[i].index);
    }
    ARRAY_PUSH(&walker->matches_of_name, span);
    return span;
}

static Slice follow(IncludeWalker *walker, Slice folder, Slice name)
{
    buffer_clear(&walker->path);
    buffer_append(&walker->path, folder);
    path_follow(&walker->path, name, true);
    return buffer_slice(&walker->path);
}

static IncludeLine look_up(IncludeWalker *walker, Slice folder, Include include)
{
    IncludeLine line = {.include = include, .beside = NO_FILE};
    Slice name = follow(walker, SLICE(""), include.name);
    while (slice_accept(&name, "../")) {
    }
    line.matches = find_matches(walker, name);
    for (uint32_t i = line.matches.first; include.form == INCLUDE_QUOTED && i < line.matches.end;
         i++) {
        Slice beside = i == line.matches.first ? follow(walker, folder, include.name)
                                               : buffer_slice(&walker->path);
        uint32_t file = walker->matches.items[i];
        line.beside = slice_equals(path_of(walker, file), beside) ? file : line.beside;
    }
    return line;
}

static Span lines_of(IncludeWalker *walker, uint32_t version)
{
    Span *span = &walker->lines_of_version[version];
    const FileVersion *file = &walker->versions[version];
    if (!span->end && *file->includes) {
        Slice folder = path_parent(slice_of(file->path));
        Slice rest = slice_of(file->includes);
        span->first = (uint32_t)walker->lines.count;
        for (Include include = {0}; includes_next(&rest, &include);) {
            IncludeLine line = look_up(walker, folder, include);
            if (line.matches.first < line.matches.end) {
                ARRAY_PUSH(&walker->lines, line);
            }
        }
        span->end = (uint32_t)walker->lines.count;
    }
    return *span;
}

// The file that the line leads to in this walk, or NO_FILE. An installed header that asks for
// <time.h> does not mean the project's.
static uint32_t resolve(const IncludeWalker *walker, const IncludeLine *line, uint32_t includer)
{
    if (line->beside != NO_FILE && walker->files[line->beside].listed == walker->walk) {
        return line->beside;
    }
    const bool *is_system = walker->compiles->is_system;
    for (uint32_t i = line->matches.first; i < line->matches.end; i++) {
        uint32_t number = walker->matches.items[i];
        const WalkedFile *file = &walker->files[number];
        if (file->listed == walker->walk && number != includer &&
            (is_system[number] || !is_system[includer]) &&
            !(line->include.form == INCLUDE_NEXT && file->is_wrapper)) {
            return number;
        }
    }
    return NO_FILE;
}

// ---- Walking ----

// Lets this walk find the files, or keeps it from that.
static void list_files(IncludeWalker *walker, VersionSet set, bool can_find)
{
    while (version_set_next(&set)) {
        for (uint32_t version = set.first; version < set.end; version++) {
            WalkedFile *file = &walker->files[walker->versions[version].file];
            file->listed = can_find ? walker->walk : 0;
            file->version = version;
        }
    }
}

void include_walk_begin(IncludeWalker *walker, const Compile *const *compiles, size_t count)
{
    walker->walk++;
    walker->visit = NULL;
    for (size_t i = 0; i < count; i++) {
        const Fingerprint *print = &walker->compiles->fingerprints[compiles[i]->job];
        walker->language_bit = 1U << compiles[i]->language;
        list_files(walker, print->named, true);
        list_files(walker, print->headers, true);
        if (print->precompiled != NO_JOB) {
            list_files(walker, walker->compiles->fingerprints[print->precompiled].headers, false);
        }
    }
}

// Returns the bytes that this adds.
static int64_t read_file(IncludeWalker *walker, uint32_t version, uint32_t through, int depth)
{
    uint32_t number = walker->versions[version].file;
    if (walker->files[number].read == walker->walk || depth > MOST_DEPTH) {
        return 0;
    }
    walker->files[number].read = walker->walk;
    through = walker->compiles->is_system[number] ? through : version;
    int64_t bytes = figure_max(walker->versions[version].size, 0);
    Span span = lines_of(walker, version);
    for (uint32_t i = span.first; i < span.end; i++) {
        IncludeLine line = walker->lines.items[i];
        uint32_t file =
            line.skipped & walker->language_bit ? NO_FILE : resolve(walker, &line, number);
        if (file == NO_FILE) {
            continue;
        }
        uint32_t header = walker->files[file].version;
        IncludeVisit visit = {header, through, through == version && file != line.beside,
                              line.include, read_file(walker, header, through, depth + 1)};
        if (walker->visit) {
            walker->visit(walker->context, &visit);
        }
        bytes = figure_add(bytes, visit.bytes);
    }
    return bytes;
}

int64_t include_walk_add(IncludeWalker *walker, uint32_t version)
{
    return read_file(walker, version, NO_VERSION, 0);
}

bool include_walk_has_read(const IncludeWalker *walker, uint32_t file)
{
    return walker->files[file].read == walker->walk;
}

void include_walk(IncludeWalker *walker, const Compile *compile, IncludeVisitor visit,
                  void *context)
{
    include_walk_begin(walker, &compile, 1);
    walker->visit = visit;
    walker->context = context;
    read_file(walker, compile->source, compile->source, 0);
    // What is left came by -include, by a macro's value or from another source of the command.
    const Fingerprint *print = &walker->compiles->fingerprints[compile->job];
    for (VersionSet rest = print->headers; version_set_next(&rest);) {
        for (uint32_t version = rest.first; version < rest.end; version++) {
            const WalkedFile *file = &walker->files[walker->versions[version].file];
            if (file->listed == walker->walk && file->read != walker->walk) {
                int64_t bytes = read_file(walker, version, compile->source, 0);
                visit(context, &(IncludeVisit){version, compile->source, .bytes = bytes});
            }
        }
    }
}

static void learn_conditions(IncludeWalker *walker, const Compile *compile)
{
    include_walk_begin(walker, &compile, 1);
    const Fingerprint *print = &walker->compiles->fingerprints[compile->job];
    for (VersionSet rest = print->headers; version_set_next(&rest);) {
        for (uint32_t version = rest.first; version < rest.end; version++) {
            Span span = lines_of(walker, version);
            for (uint32_t i = span.first; i < span.end; i++) {
                IncludeLine *line = &walker->lines.items[i];
                if (resolve(walker, line, walker->versions[version].file) == NO_FILE) {
                    line->skipped |= walker->language_bit;
                }
            }
        }
    }
}

// From a few compiles, since to count the headers of all would take as long as to walk some.
static size_t choose_stride(const Compiles *compiles)
{
    uint64_t headers = 0;
    size_t step = compiles->list.count / 1000 + 1;
    for (size_t i = 0; i < compiles->list.count; i += step) {
        VersionSet rest = compiles->fingerprints[compiles->list.items[i].job].headers;
        while (version_set_next(&rest)) {
            headers += (uint64_t)(rest.end - rest.first) * step;
        }
    }
    return (size_t)(headers / MOST_WALKED + 1);
}

IncludeWalker *include_walker_new(const Compiles *compiles)
{
    IncludeWalker *walker = memory_array(1, sizeof *walker);
    walker->compiles = compiles;
    walker->versions = compiles->files.versions.items;
    walker->files = memory_array(compiles->files.names.count, sizeof(WalkedFile));
    walker->lines_of_version = memory_array(compiles->files.versions.count, sizeof(Span));
    walker->stride = choose_stride(compiles);
    index_files(walker);
    for (size_t i = 0; i < compiles->list.count; i += walker->stride) {
        const Compile *compile = &compiles->list.items[i];
        if (compile->is_whole && !compile->precompiles) {
            learn_conditions(walker, compile);
        }
    }
    return walker;
}

size_t include_walker_stride(const IncludeWalker *walker)
{
    return walker->stride;
}

void include_walker_free(IncludeWalker *walker)
{
    free(walker->files);
    free(walker->lines_of_version);
    names_free(&walker->last_parts);
    names_free(&walker->names);
    ARRAY_FREE(&walker->first_of_last_part);
    ARRAY_FREE(&walker->matches_of_name);
    ARRAY_FREE(&walker->matches);
    ARRAY_FREE(&walker->lines);
    buffer_free(&walker->path);
    free(walker);
}
