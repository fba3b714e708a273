// A build's root is the deepest folder that holds all the directories of one run on one host.
#include "profiler/model/roots.h"

#include "profiler/model/logged_path.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

// Only the directories with the best claim count.
typedef enum {
    CLAIM_NONE,
    CLAIM_PROBE,
    CLAIM_VISITOR, // As when Cargo runs in a dependency's folder, and writes to the project's.
    CLAIM_RESIDENT,
} Claim;

typedef struct {
    Slice folder;
    Claim claim;
} Root;

// A row with no directory is put beside its log, which is where a relative log path leaves it.
static Slice find_place(Arena *arena, const JobContext *context, Buffer *scratch)
{
    buffer_clear(scratch);
    if (*context->directory) {
        path_follow(scratch, slice_of(context->directory), context->from_windows);
    } else {
        const char *log = os_real_path(arena, context->log);
        path_follow(scratch, os_path_folder(slice_of(log)), OS_TRAITS.windows_conventions);
    }
    return slice_of(arena_string(arena, buffer_slice(scratch)));
}

static void add_claim(Root *root, const JobContext *context)
{
    Claim claim = context->kind == ROW_PROBE || context->kind == ROW_FILES ? CLAIM_PROBE
                  : context->writes_in_place                               ? CLAIM_RESIDENT
                                                                           : CLAIM_VISITOR;
    if (claim > root->claim) {
        *root = (Root){context->place, claim};
    } else if (claim == root->claim) {
        root->folder = path_common(root->folder, context->place);
    }
}

// A run that rebuilt one subfolder belongs to the same build as the run that made the rest.
static void widen_to_outermost(Root *roots, size_t count)
{
    Names folders = {0};
    for (size_t i = 0; i < count; i++) {
        names_add(&folders, roots[i].folder);
    }
    for (size_t i = 0; i < count; i++) {
        Slice folder = path_parent(roots[i].folder);
        for (; path_parent(folder).size < folder.size; folder = path_parent(folder)) {
            if (names_find(&folders, folder) != NAME_NOT_FOUND) {
                roots[i].folder = folder;
            }
        }
    }
    names_free(&folders);
}

static uint32_t number_build(Names *builds, const JobContext *context)
{
    uintptr_t key[] = {(uintptr_t)context->run, context->host_number, !*context->directory};
    return names_add(builds, BYTES_OF(key));
}

void roots_assign(Arena *arena, JobContext *const *contexts, size_t count)
{
    Root *roots = memory_array(count, sizeof *roots);
    Names builds = {0};
    Buffer scratch = {0};
    for (size_t i = 0; i < count; i++) {
        contexts[i]->place = find_place(arena, contexts[i], &scratch);
        add_claim(&roots[number_build(&builds, contexts[i])], contexts[i]);
    }
    widen_to_outermost(roots, builds.count);
    for (size_t i = 0; i < count; i++) {
        JobContext *context = contexts[i];
        context->root = roots[number_build(&builds, context)].folder;
        context->place_is_root = slice_equals(context->place, context->root);
        if (!*context->directory) {
            // The log's own path is no part of the build, so no name may be spelled by it.
            buffer_clear(&scratch);
            buffer_append(&scratch, context->place);
            Slice place = path_seen_from(&scratch, context->root);
            context->place =
                context->place_is_root ? SLICE("") : slice_of(arena_string(arena, place));
            context->root = SLICE("");
        }
    }
    buffer_free(&scratch);
    names_free(&builds);
    free(roots);
}

void roots_widen_to(Build *build, const Build *other)
{
    Names places = {0};
    Slice *roots = memory_array(other->context_count, sizeof *roots);
    for (size_t i = 0; i < other->context_count; i++) {
        const JobContext *context = other->contexts[i];
        if (*context->directory && context->kind != ROW_PROBE) {
            roots[names_add(&places, context->place)] = context->root;
        }
    }
    for (size_t i = 0; i < build->context_count; i++) {
        JobContext *context = build->contexts[i];
        uint32_t place = names_find(&places, context->root);
        if (place != NAME_NOT_FOUND && roots[place].size < context->root.size &&
            slice_equals(path_common(roots[place], context->root), roots[place])) {
            context->root = roots[place];
            context->place_is_root = slice_equals(context->place, context->root);
        }
    }
    names_free(&places);
    free(roots);
}
