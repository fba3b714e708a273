// A job's target shows in the folder of its output, and its options in its fingerprint.
#include "profiler/analysis/headers/compile_groups.h"

#include "base/ascii.h"
#include "profiler/model/logged_path.h"

typedef struct {
    BuildSystem system;
    Slice folder; // Of the target's objects.
    Slice name;
} TargetFolder;

typedef struct {
    CompileGroup group;
    uint64_t options;
    bool is_left_out;
} FormingGroup;

// Its name will be pasted into a build file.
static bool is_plain_name(Slice name)
{
    for (size_t i = 0; i < name.size; i++) {
        if (!ascii_is_alphanumeric(name.data[i]) && !strchr("_.+-", name.data[i])) {
            return false;
        }
    }
    return name.size > 0;
}

// CMake writes to CMakeFiles/TARGET.dir/, and Meson to FILE.p/.
static TargetFolder target_of(Slice output)
{
    Slice previous = {0};
    for (Slice rest = output; slice_find_byte(rest, '/') != SLICE_NOT_FOUND;) {
        Slice part = slice_split(&rest, '/');
        bool is_cmake = slice_is(previous, "CMakeFiles") && slice_ends_with(part, ".dir");
        Slice name = slice_take(part, slice_find_last_byte(part, '.'));
        if ((is_cmake || slice_ends_with(part, ".p")) && is_plain_name(name)) {
            return (TargetFolder){is_cmake ? BUILD_SYSTEM_CMAKE : BUILD_SYSTEM_MESON,
                                  slice_take(output, output.size - rest.size), name};
        }
        previous = part;
    }
    return (TargetFolder){0};
}

// A source of a target may add macros, folders and warnings to the target's, and still use its
// precompiled header.
static uint64_t hash_options(Slice command, bool is_of_target)
{
    uint64_t hash = HASH_START;
    for (CommandItem item; command_item_next(&command, &item);) {
        if (item.name.size >= 2 && !strchr(is_of_target ? "oMDIW" : "oM", item.name.data[1])) {
            hash = hash_add(hash_add(hash, item.name), (Slice){(const char *)&item.check, 1});
        }
    }
    return hash;
}

typedef struct {
    Arena *arena;
    const Compiles *compiles;
    Names keys;
    ARRAY(FormingGroup) groups;
    Buffer name;
    Buffer key;
    // Outside a target, gcc may find a precompiled header that no command line names.
    bool precompiles_outside_targets;
} Grouper;

static uint32_t join_group(Grouper *grouper, const Compile *compile)
{
    const Compiles *compiles = grouper->compiles;
    const Job *job = &compiles->build->jobs[compile->job];
    const Fingerprint *print = &compiles->fingerprints[compile->job];
    TargetFolder target = target_of(job_name(job, &grouper->name));
    uint64_t options = hash_options(print->command, target.name.size);
    uint32_t program = print->program == NO_VERSION
                           ? NO_VERSION
                           : compiles->files.versions.items[print->program].file;
    uint64_t key[] = {compile->language, program, target.name.size ? 0 : options};
    buffer_clear(&grouper->key);
    buffer_append(&grouper->key, (Slice){(const char *)key, sizeof key});
    buffer_append(&grouper->key, target.folder);
    uint32_t number = names_add(&grouper->keys, memory_checked(&grouper->key));
    if (number == grouper->groups.count) {
        CompileGroup group = {
            .system = target.system,
            .target = target.name.size ? arena_string(grouper->arena, target.name) : NULL,
            .language = compile->language,
            .program = program,
        };
        ARRAY_PUSH(&grouper->groups, (FormingGroup){group, options, false});
    }
    FormingGroup *forming = &grouper->groups.items[number];
    forming->group.count++;
    forming->group.input_bytes = figure_add(forming->group.input_bytes, print->input_bytes);
    forming->is_left_out |= forming->options != options || !compile->is_whole ||
                            compile->precompiles || compile->language == LANGUAGE_OTHER ||
                            job->context->kind != ROW_COMPILE || *job->context->launcher ||
                            job_cpu_us(job) == OS_UNKNOWN;
    grouper->precompiles_outside_targets |= compile->precompiles && !target.name.size;
    return number;
}

CompileGroups compile_groups_find(Arena *arena, const Compiles *compiles)
{
    Grouper grouper = {.arena = arena, .compiles = compiles};
    uint32_t *group_of = arena_array(arena, compiles->list.count, sizeof *group_of);
    for (size_t i = 0; i < compiles->list.count; i++) {
        group_of[i] = join_group(&grouper, &compiles->list.items[i]);
    }
    for (size_t i = 0; i < grouper.groups.count; i++) {
        CompileGroup *group = &grouper.groups.items[i].group;
        group->compiles = arena_array(arena, group->count, sizeof(const Compile *));
        group->count = 0;
    }
    for (size_t i = compiles->list.count; i--;) {
        CompileGroup *group = &grouper.groups.items[group_of[i]].group;
        group->compiles[group->count++] = &compiles->list.items[i];
    }
    CompileGroups groups = {arena_array(arena, grouper.groups.count, sizeof(CompileGroup)), 0};
    for (size_t i = 0; i < grouper.groups.count; i++) {
        const FormingGroup *forming = &grouper.groups.items[i];
        if (!forming->is_left_out && forming->group.count > 1 &&
            (forming->group.target || !grouper.precompiles_outside_targets)) {
            groups.items[groups.count++] = forming->group;
        }
    }
    names_free(&grouper.keys);
    ARRAY_FREE(&grouper.groups);
    buffer_free(&grouper.name);
    buffer_free(&grouper.key);
    return groups;
}
