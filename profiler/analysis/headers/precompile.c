// Takes the installed headers that many compiles of a group include, and counts the bytes that each
// compile would then not parse. The project's own are left out: an edit to one would rebuild all.
#include "profiler/analysis/headers/precompile.h"

#include "base/format.h"
#include "profiler/analysis/headers/compile_groups.h"
#include "profiler/support/order.h"
#include "profiler/support/units.h"

enum {
    GROUPS_TRIED = 4,        // Those that read most. Each gives a set, which others may share.
    MOST_WALKED = 100,       // Compiles of a group.
    LEAST_READ_PERCENT = 40, // Every compile loads what only some need.
    LEAST_ADDED_BYTES = 16 << 10,
    // The C library's headers are less, and parse faster than the compiler starts.
    LEAST_C_BYTES = 1 << 20,
    LEAST_SAVING_PERCENT = 5, // Of a group's CPU time: less is within the noise.
};

// As multiples of the time to parse the same headers.
typedef struct {
    double building;
    double loading;
} PrecompileCosts;

// Measured on libstdc++'s headers with gcc 12, and with clang 19, which loads only what it uses.
static const PrecompileCosts GCC_COSTS = {3.0, 0.2};
static const PrecompileCosts CLANG_COSTS = {1.35, 0.02};

typedef struct {
    uint32_t version;
    Slice name;         // As the project includes it; empty if it does not.
    uint32_t readers;   // Among the compiles that were walked,
    uint32_t last_walk; // and the last of them.
    bool is_configured; // Some file sets a macro, or has code, before it includes this.
} Candidate;

typedef struct {
    Arena *arena;
    const HeaderCosts *costs;
    const Compiles *compiles;
    const TraceSummary *traces;
    CompileGroups groups;
    // Of the set that is being tried.
    Candidate *candidates;          // For each file.
    ARRAY(const Candidate *) order; // Those that the project includes, as it first does.
    uint32_t walk;
    ARRAY(const Candidate *) chosen;
    int64_t bytes;          // With all that they include.
    uint64_t *bytes_before; // For each version and one more: those of the set in earlier versions.
} Chooser;

// ---- The set ----

static const FileVersion *version_at(const Chooser *chooser, uint32_t version)
{
    return &chooser->compiles->files.versions.items[version];
}

// These may be included in any order and at any place outside a declaration.
static bool is_of_cxx_library(const Chooser *chooser, uint32_t version)
{
    return strstr(version_at(chooser, version)->path, "/c++/") != NULL;
}

static void note_include(Chooser *chooser, const IncludeVisit *visit)
{
    uint32_t file = version_at(chooser, visit->version)->file;
    Candidate *candidate = &chooser->candidates[file];
    candidate->readers += candidate->last_walk != chooser->walk;
    candidate->last_walk = chooser->walk;
    if (!visit->is_direct || !chooser->compiles->is_system[file]) {
        return;
    }
    if (!candidate->name.size) {
        candidate->version = visit->version;
        candidate->name = visit->include.name;
        ARENA_PUSH(chooser->arena, &chooser->order, candidate);
    }
    candidate->is_configured |=
        visit->include.follows_code && !is_of_cxx_library(chooser, visit->version);
}

// In the order of the log.
static const Compile *compile_at(const CompileGroup *group, size_t place)
{
    return group->compiles.items[group->compiles.count - 1 - place];
}

static void choose_set(Chooser *chooser, const CompileGroup *group)
{
    IncludeWalker *walker = chooser->costs->walker;
    const FileTable *files = &chooser->compiles->files;
    memset(chooser->candidates, 0, files->names.count * sizeof(Candidate));
    chooser->order.count = chooser->chosen.count = 0;
    const Compile *walked[MOST_WALKED];
    size_t count = group->compiles.count < MOST_WALKED ? group->compiles.count : MOST_WALKED;
    for (size_t i = 0; i < count; i++) {
        walked[i] = compile_at(group, i * group->compiles.count / count);
        chooser->walk++;
        IncludeVisits visits = include_walk(walker, walked[i]);
        for (size_t k = 0; k < visits.count; k++) {
            note_include(chooser, &visits.items[k]);
        }
    }
    include_walk_begin(walker, walked, count);
    for (size_t i = 0; i < chooser->order.count; i++) {
        const Candidate *candidate = chooser->order.items[i];
        if (!candidate->is_configured &&
            (size_t)candidate->readers * 100 >= count * LEAST_READ_PERCENT &&
            include_walk_add(walker, candidate->version) >= LEAST_ADDED_BYTES) {
            ARENA_PUSH(chooser->arena, &chooser->chosen, candidate);
        }
    }
    // Afresh, without the headers that added too little.
    include_walk_begin(walker, walked, count);
    chooser->bytes = 0;
    for (size_t i = 0; i < chooser->chosen.count; i++) {
        chooser->bytes =
            figure_add(chooser->bytes, include_walk_add(walker, chooser->chosen.items[i]->version));
    }
    for (uint32_t i = 0; i < files->versions.count; i++) {
        const FileVersion *version = version_at(chooser, i);
        bool is_in_set = include_walk_has_read(walker, version->file) && version->size > 0;
        chooser->bytes_before[i + 1] =
            chooser->bytes_before[i] + (is_in_set ? (uint64_t)version->size : 0);
    }
}

// ---- What it saves ----

static double bytes_of_set(const Chooser *chooser, size_t job)
{
    uint64_t bytes = 0;
    uint64_t all = chooser->bytes_before[chooser->compiles->files.versions.count];
    for (VersionSet rest = chooser->compiles->fingerprints[job].headers;
         version_set_next(&rest) && chooser->bytes_before[rest.first] != all;) {
        bytes += chooser->bytes_before[rest.end] - chooser->bytes_before[rest.first];
    }
    return (double)bytes;
}

// What a byte of the set took clang, or 0 if no trace says. clang measures wall time.
static double measured_us_per_byte(const Chooser *chooser)
{
    const TraceSummary *traces = chooser->traces;
    const FileTable *files = &chooser->compiles->files;
    double bytes = 0;
    double cpu_us = 0;
    for (size_t i = 0; i < traces->read; i++) {
        bytes += bytes_of_set(chooser, traces->traces[i].job);
        cpu_us += (double)job_cpu_us(&chooser->compiles->build->jobs[traces->traces[i].job]);
    }
    Names in_set = {0};
    for (uint32_t i = 0; bytes > 0 && i < files->versions.count; i++) {
        if (chooser->bytes_before[i + 1] != chooser->bytes_before[i]) {
            names_add(&in_set, slice_of(version_at(chooser, i)->path));
        }
    }
    double time_us = 0;
    for (size_t i = 0; i < traces->header_times.count; i++) {
        const Cost *header = &traces->header_times.costs[i];
        time_us +=
            names_find(&in_set, header->name) != NAME_NOT_FOUND ? (double)header->self_us : 0;
    }
    names_free(&in_set);
    double running =
        cpu_us < (double)traces->compiler_us ? cpu_us / (double)traces->compiler_us : 1;
    return bytes > 0 && running > 0 ? time_us * running / bytes : 0;
}

// Another target must find the headers too, and may set other macros for a library.
static bool can_share(const Chooser *chooser, const CompileGroup *group, const CompileGroup *other)
{
    bool can = group->target && other->system == group->system &&
               other->language == group->language && other->program == group->program;
    for (size_t i = 0; can && i < chooser->chosen.count; i++) {
        const Candidate *header = chooser->chosen.items[i];
        can = is_of_cxx_library(chooser, header->version);
        for (size_t k = 0; !can && k < other->compiles.count && k < MOST_WALKED; k++) {
            VersionSet rest = chooser->compiles->fingerprints[compile_at(other, k)->job].headers;
            while (!can && version_set_next(&rest)) {
                can = rest.first <= header->version && header->version < rest.end;
            }
        }
    }
    return can;
}

// `c++` may be a link to clang.
static bool is_clangs(const Chooser *chooser, const CompileGroup *group)
{
    return group->program != NO_VERSION &&
           slice_contains(os_path_name(names_text(&chooser->compiles->files.names, group->program)),
                          "clang");
}

// Adds the group to the advice, if it gains.
static void serve(const Chooser *chooser, const CompileGroup *group, double us_per_byte,
                  int64_t *cut_us, PrecompileAdvice *advice)
{
    const Job *jobs = chooser->compiles->build->jobs;
    double set_us = us_per_byte * (double)chooser->bytes;
    double spared_us = 0;
    double cpu_us = 0;
    for (size_t i = 0; i < group->compiles.count; i++) {
        uint32_t job = group->compiles.items[i]->job;
        int64_t parse_us = figure_of_estimate(us_per_byte * bytes_of_set(chooser, job));
        cut_us[job] = parse_us < job_cpu_us(&jobs[job]) ? parse_us : job_cpu_us(&jobs[job]);
        spared_us += (double)cut_us[job];
        cpu_us += (double)job_cpu_us(&jobs[job]);
    }
    PrecompileCosts costs = is_clangs(chooser, group) ? CLANG_COSTS : GCC_COSTS;
    double saves_us =
        spared_us - set_us * (costs.building + costs.loading * (double)group->compiles.count);
    bool gains = saves_us > 0 && saves_us * 100 >= cpu_us * (double)LEAST_SAVING_PERCENT;
    for (size_t i = 0; i < group->compiles.count; i++) {
        int64_t *cut = &cut_us[group->compiles.items[i]->job];
        *cut = gains ? figure_of_estimate((double)*cut * saves_us / spared_us) : 0;
        advice->saves_cpu_us = figure_add(advice->saves_cpu_us, *cut);
    }
    advice->count += gains ? group->compiles.count : 0;
    if (gains && group->target && !words_contain(advice->targets, group->target)) {
        words_append(chooser->arena, &advice->targets, group->target);
    }
}

static void add_build_lines(Arena *arena, const Job *example, const CompileGroup *group,
                            PrecompileAdvice *advice)
{
    bool is_c = group->language == LANGUAGE_C;
    Words *paste = &advice->paste;
    if (group->system == BUILD_SYSTEM_CMAKE) {
        words_append(arena, paste, "# At the end of the top CMakeLists.txt, beside pch.h:");
        for (size_t i = 0; i < advice->targets.count; i++) {
            words_format(arena, paste,
                         "target_precompile_headers(%s PRIVATE "
                         "\"$<$<COMPILE_LANGUAGE:%s>:${CMAKE_CURRENT_SOURCE_DIR}/pch.h>\")",
                         advice->targets.items[i], is_c ? "C" : "CXX");
        }
    } else if (group->system == BUILD_SYSTEM_MESON) {
        words_format(arena, paste, "# With that file in a folder pch/, in the target of %s:",
                     words_join(arena, advice->targets, ' '));
        words_append(arena, paste, is_c ? "c_pch: 'pch/pch.h'," : "cpp_pch: 'pch/pch.h',");
    } else {
        words_format(arena, paste,
                     "# Once, with the options of %s:", job_name_copy(arena, example));
        words_append(arena, paste,
                     is_c ? "$(CC) $(CPPFLAGS) $(CFLAGS) -x c-header pch.h -o pch.h.gch"
                          : "$(CXX) $(CPPFLAGS) $(CXXFLAGS) -x c++-header pch.h -o pch.h.gch");
        words_append(arena, paste, "# Then, in each compile with those options:");
        words_append(arena, paste, "-include pch.h");
    }
}

static void explain(const Chooser *chooser, const CompileGroup *group, PrecompileAdvice *advice)
{
    Arena *arena = chooser->arena;
    words_append(arena, &advice->paste, "// pch.h");
    for (size_t i = 0; i < chooser->chosen.count; i++) {
        const Candidate *header = chooser->chosen.items[i];
        words_append(arena, &advice->paths, version_at(chooser, header->version)->path);
        words_format(arena, &advice->paste, "#include <%s>", arena_string(arena, header->name));
    }
    add_build_lines(arena, &chooser->compiles->build->jobs[compile_at(group, 0)->job], group,
                    advice);
    const Words *targets = &advice->targets;
    advice->change = arena_format(arena, "Precompiling %s%s%s",
                                  units_count(arena, advice->paths.count, "header"),
                                  targets->count ? " for " : "",
                                  targets->count == 1 ? targets->items[0]
                                  : targets->count    ? units_count(arena, targets->count, "target")
                                                      : "");
    advice->reason = arena_format(arena, ": %s would need about %s less CPU time",
                                  units_count(arena, advice->count, "compile"),
                                  units_time(arena, advice->saves_cpu_us));
}

static PrecompileAdvice try_set_of(Chooser *chooser, const CompileGroup *group)
{
    choose_set(chooser, group);
    if (!chooser->chosen.count ||
        (group->language == LANGUAGE_C && chooser->bytes < LEAST_C_BYTES)) {
        return (PrecompileAdvice){0};
    }
    double measured = measured_us_per_byte(chooser);
    double rate = measured > 0 ? measured : chooser->compiles->us_per_byte[group->language];
    int64_t *cut_us =
        arena_array(chooser->arena, chooser->compiles->build->job_count, sizeof *cut_us);
    PrecompileAdvice advice = {.is_measured = measured > 0, .cut_us = cut_us};
    serve(chooser, group, rate, cut_us, &advice);
    for (size_t i = 0; i < chooser->groups.count; i++) {
        const CompileGroup *other = &chooser->groups.items[i];
        if (other != group && can_share(chooser, group, other)) {
            serve(chooser, other, rate, cut_us, &advice);
        }
    }
    if (advice.count) {
        explain(chooser, group, &advice);
    }
    return advice;
}

static PrecompileAdvice advise_from_headers(Arena *arena, const HeaderCosts *costs,
                                            const TraceSummary *traces)
{
    const FileTable *files = &costs->compiles->files;
    Chooser chooser = {
        .arena = arena,
        .costs = costs,
        .compiles = costs->compiles,
        .traces = traces,
        .groups = compile_groups_find(arena, costs->compiles),
        .candidates = arena_array(arena, files->names.count, sizeof(Candidate)),
        .bytes_before = arena_array(arena, files->versions.count + 1, sizeof(uint64_t)),
    };
    Ranking largest = ranking_start(arena, GROUPS_TRIED);
    for (size_t i = 0; i < chooser.groups.count; i++) {
        ranking_offer(&largest, chooser.groups.items[i].input_bytes, i);
    }
    ranking_finish(&largest);
    PrecompileAdvice best = {0};
    for (size_t i = 0; i < largest.count; i++) {
        PrecompileAdvice advice =
            try_set_of(&chooser, &chooser.groups.items[largest.items[i].index]);
        best = advice.saves_cpu_us > best.saves_cpu_us ? advice : best;
    }
    return best;
}

// With no lists of headers, the traces still name one. They are summed over the build, so the gain
// is divided among the jobs by the time that each spent in the front end.
static PrecompileAdvice advise_from_traces(Arena *arena, const Build *build,
                                           const TraceSummary *traces)
{
    const Precompilable *header = &traces->precompile;
    if (!header->name || traces->front_end_us <= 0) {
        return (PrecompileAdvice){0};
    }
    double share = header->saves_us < traces->front_end_us
                       ? (double)header->saves_us / (double)traces->front_end_us
                       : 1;
    int64_t *cut_us = arena_array(arena, build->job_count, sizeof *cut_us);
    for (size_t i = 0; i < traces->read; i++) {
        const JobTrace *trace = &traces->traces[i];
        cut_us[trace->job] = figure_add(
            cut_us[trace->job], figure_of_estimate(share * (double)trace->phases.front_end_us));
    }
    PrecompileAdvice advice = {.count = header->jobs,
                               .is_measured = true,
                               .saves_cpu_us = header->saves_us,
                               .cut_us = cut_us,
                               .change = arena_join(arena, "Precompiling ", header->name, ""),
                               .reason = arena_join(arena, ": it was parsed by ",
                                                    units_count(arena, header->jobs, "job"), "")};
    words_append(arena, &advice.paths, header->name);
    return advice;
}

PrecompileAdvice precompile_advise(Arena *arena, const HeaderCosts *costs,
                                   const TraceSummary *traces)
{
    return costs->walker ? advise_from_headers(arena, costs, traces)
                         : advise_from_traces(arena, costs->compiles->build, traces);
}
