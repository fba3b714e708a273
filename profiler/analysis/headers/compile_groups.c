// A job's target shows in the folder of its output, and its options in its fingerprint.
#include "profiler/analysis/headers/compile_groups.h"

#include "base/ascii.h"

typedef struct {
    BuildSystem system;
    Slice folder; // Of the target's objects.
    Slice name;
} TargetFolder;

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

static bool can_be_served(const Job *job, const Compile *compile)
{
    return compile->is_whole && !compile->precompiles && compile->language != LANGUAGE_OTHER &&
           job->context->kind == ROW_COMPILE && !*job->context->launcher &&
           job_cpu_us(job) != OS_UNKNOWN;
}

CompileGroups compile_groups_find(Arena *arena, const Compiles *compiles)
{
    TABLE(CompileGroup) all = {0};
    Buffer name = BUFFER_ON(arena);
    // Outside a target, gcc may find a precompiled header that no command line names.
    bool precompiles_outside_targets = false;
    for (size_t i = 0; i < compiles->list.count; i++) {
        const Compile *compile = &compiles->list.items[i];
        const Job *job = &compiles->build->jobs[compile->job];
        const Fingerprint *print = &compiles->fingerprints[compile->job];
        TargetFolder target = target_of(job_name(job, &name));
        uint64_t options = hash_options(print->command, target.name.size);
        uint32_t program = print->program == NO_VERSION
                               ? NO_VERSION
                               : compiles->files.versions.items[print->program].file;
        uint64_t key[] = {compile->language, program,
                          target.name.size ? names_hash(target.folder) : options};
        CompileGroup *group = TABLE_AT(
            &all, BYTES_OF(key),
            (CompileGroup){.system = target.system,
                           .target = target.name.size ? arena_string(arena, target.name) : NULL,
                           .language = compile->language,
                           .program = program,
                           .options = options});
        ARENA_PUSH(arena, &group->compiles, compile);
        group->input_bytes = figure_add(group->input_bytes, print->input_bytes);
        group->is_left_out |= group->options != options || !can_be_served(job, compile);
        precompiles_outside_targets |= compile->precompiles && !target.name.size;
    }
    CompileGroups groups = {0};
    for (size_t i = 0; i < all.count; i++) {
        const CompileGroup *group = &all.items[i];
        if (!group->is_left_out && group->compiles.count > 1 &&
            (group->target || !precompiles_outside_targets)) {
            ARENA_PUSH(arena, &groups, *group);
        }
    }
    TABLE_FREE(&all);
    return groups;
}
