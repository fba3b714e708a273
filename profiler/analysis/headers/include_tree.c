// A log has neither search paths nor macros. So a name leads to the header of this compile whose
// path ends with it, and a line is taken to be under a false condition if, in any compile that read
// its file, it leads nowhere.
#include "profiler/analysis/headers/include_tree.h"

#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"

enum {
    MOST_DEPTH = 200,  // gcc and clang nest includes no deeper.
    MOST_MATCHES = 64, // Files that one name is tried against.
    WRAPPER_BONUS = 1 << 20,
};

#define NO_FILE UINT32_MAX

typedef ARRAY(uint32_t) Files;

// A part of one of the walker's arrays, which are flat because a walk is bound by the cache.
typedef struct {
    uint32_t first;
    uint32_t end;
} Span;

typedef struct {
    Include include;
    uint32_t beside; // The file that a quoted name finds from its includer's folder, or NO_FILE.
    Span matches;
    unsigned skipped; // A bit for each language in which its condition is false.
} IncludeLine;

typedef struct {
    const char *path;
    uint32_t listed;  // The last walk that can find it,
    uint32_t version; // and as which version.
    uint32_t read;    // The last walk that read it.
    bool is_wrapper;  // It has #include_next, so it stands before another of its name.
} WalkedFile;

struct IncludeWalker {
    const Compiles *compiles;
    const FileVersion *versions;
    WalkedFile *files;
    TABLE(Files) by_last_part;
    TABLE(Span) by_name;     // As lines spell it.
    ARRAY(uint32_t) matches; // Files, the likeliest first.
    ARRAY(IncludeLine) lines;
    Span *lines_of_version; // `end` is 0 until they have been looked up.
    Buffer path;
    // Of the current walk.
    uint32_t walk;
    unsigned language_bit;
    IncludeVisits visits;
};

// ---- From names to files ----

static Slice last_part(Slice path)
{
    return slice_skip(path, slice_find_last_byte(path, '/') + 1);
}

static void index_files(Arena *arena, IncludeWalker *walker)
{
    for (uint32_t i = 0; i < walker->compiles->files.versions.count; i++) {
        const FileVersion *version = &walker->versions[i];
        WalkedFile *file = &walker->files[version->file];
        file->is_wrapper |= strchr(version->includes, INCLUDE_NEXT) != NULL;
        if (!file->path) {
            file->path = version->path;
            Files *files =
                TABLE_AT(&walker->by_last_part, last_part(slice_of(file->path)), (Files){0});
            ARENA_PUSH(arena, files, version->file);
        }
    }
}

// The files whose paths end with the tidy name. <time.h> is likelier to be the file with the
// shorter path than to be sys/time.h.
static Span find_matches(IncludeWalker *walker, Slice name)
{
    SortItem found[MOST_MATCHES];
    size_t count = 0;
    const Files *files = TABLE_FIND(&walker->by_last_part, last_part(name));
    for (size_t i = files ? files->count : 0; i && count < MOST_MATCHES; i--) {
        uint32_t file = files->items[i - 1];
        Slice path = slice_of(walker->files[file].path);
        size_t before = path.size - name.size;
        if (path.size >= name.size && slice_equals(slice_skip(path, before), name) &&
            (!before || path.data[before - 1] == '/')) {
            found[count++] = (SortItem){
                (int64_t)before + (walker->files[file].is_wrapper ? 0 : WRAPPER_BONUS), file};
        }
    }
    order_sort(found, count);
    uint32_t first = (uint32_t)walker->matches.count;
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(&walker->matches, (uint32_t)found[i].index);
    }
    return (Span){first, first + (uint32_t)count};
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
    line.matches = *TABLE_AT(&walker->by_name, name, find_matches(walker, name));
    if (include.form == INCLUDE_QUOTED) {
        Slice beside = follow(walker, folder, include.name);
        for (uint32_t i = line.matches.first; i < line.matches.end; i++) {
            uint32_t file = walker->matches.items[i];
            line.beside = slice_is(beside, walker->files[file].path) ? file : line.beside;
        }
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
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a span of no lines is empty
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
    while (version_set_step(&set)) {
        WalkedFile *file = &walker->files[walker->versions[set.first].file];
        file->listed = can_find ? walker->walk : 0;
        file->version = set.first;
    }
}

void include_walk_begin(IncludeWalker *walker, const Compile *const *compiles, size_t count)
{
    walker->walk++;
    walker->visits.count = 0;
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
        if (file != NO_FILE) {
            uint32_t header = walker->files[file].version;
            IncludeVisit visit = {header, through, through == version && file != line.beside,
                                  line.include, read_file(walker, header, through, depth + 1)};
            ARRAY_PUSH(&walker->visits, visit);
            bytes = figure_add(bytes, visit.bytes);
        }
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

IncludeVisits include_walk(IncludeWalker *walker, const Compile *compile)
{
    include_walk_begin(walker, &compile, 1);
    read_file(walker, compile->source, compile->source, 0);
    // What is left came by -include, by a macro's value or from another source of the command.
    VersionSet rest = walker->compiles->fingerprints[compile->job].headers;
    while (version_set_step(&rest)) {
        const WalkedFile *file = &walker->files[walker->versions[rest.first].file];
        if (file->listed == walker->walk && file->read != walker->walk) {
            int64_t bytes = read_file(walker, rest.first, compile->source, 0);
            ARRAY_PUSH(&walker->visits,
                       (IncludeVisit){rest.first, compile->source, .bytes = bytes});
        }
    }
    return walker->visits;
}

static void learn_conditions(IncludeWalker *walker, const Compile *compile)
{
    include_walk_begin(walker, &compile, 1);
    VersionSet rest = walker->compiles->fingerprints[compile->job].headers;
    while (version_set_step(&rest)) {
        Span span = lines_of(walker, rest.first);
        for (uint32_t i = span.first; i < span.end; i++) {
            IncludeLine *line = &walker->lines.items[i];
            if (resolve(walker, line, walker->versions[rest.first].file) == NO_FILE) {
                line->skipped |= walker->language_bit;
            }
        }
    }
}

IncludeWalker *include_walker_new(Arena *arena, const Compiles *compiles, size_t stride)
{
    IncludeWalker *walker = arena_allocate(arena, sizeof *walker);
    *walker = (IncludeWalker){
        .compiles = compiles,
        .versions = compiles->files.versions.items,
        .files = arena_array(arena, compiles->files.names.count, sizeof(WalkedFile)),
        .lines_of_version = arena_array(arena, compiles->files.versions.count, sizeof(Span)),
        .path = BUFFER_ON(arena),
    };
    index_files(arena, walker);
    for (size_t i = 0; i < compiles->list.count; i += stride) {
        const Compile *compile = &compiles->list.items[i];
        if (compile->is_whole && !compile->precompiles) {
            learn_conditions(walker, compile);
        }
    }
    return walker;
}

void include_walker_free(IncludeWalker *walker)
{
    TABLE_FREE(&walker->by_last_part);
    TABLE_FREE(&walker->by_name);
    ARRAY_FREE(&walker->matches);
    ARRAY_FREE(&walker->lines);
    ARRAY_FREE(&walker->visits);
}
