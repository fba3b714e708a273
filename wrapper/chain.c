// Finding a program without finding ourselves.
#include "wrapper/chain.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "toolchain/variables.h"

enum {
    // A tool may rightly start itself again through us, as gnatmake and rustc's macros can. One
    // that keeps doing so is in a loop.
    MAX_VISITS = 3,
};

Chain chain_inherit(Arena *arena)
{
    Chain chain = {.arena = arena, .self = os_own_identity(arena)};
    chain.tried = slice_of(arena_string(arena, slice_of(os_getenv(TRIED_VARIABLE))));
    return chain;
}

static void append_identity(Buffer *list, OsIdentity identity)
{
    buffer_append_digits(list, identity.device, 16, 0);
    buffer_append_byte(list, '.');
    buffer_append_digits(list, identity.number, 16, 0);
}

// With its name, since one file can be many tools: a script that is both mpicc and gcc.
static void append_program(Buffer *list, const Program *program)
{
    append_identity(list, program->identity);
    buffer_append_byte(list, '.');
    buffer_append_digits(list, hash_add(HASH_START, os_path_name(slice_of(program->path))), 16, 0);
}

static int count_visits(const Chain *chain, const Program *program)
{
    Buffer entry = BUFFER_ON(chain->arena);
    append_program(&entry, program);
    // A wrapper is listed with no name, since it is a wrapper under all of them.
    Slice named = buffer_slice(&entry);
    Slice nameless = slice_take(named, slice_find_last_byte(named, '.'));
    int visits = 0;
    for (Slice rest = chain->tried; rest.size;) {
        Slice tried = slice_split(&rest, ',');
        visits += slice_equals(tried, named) || slice_equals(tried, nameless);
    }
    return visits;
}

void chain_extend(const Chain *chain, const Program *program)
{
    Buffer list = BUFFER_ON(chain->arena);
    buffer_append(&list, chain->tried);
    buffer_append_string(&list, chain->tried.size ? "," : "");
    append_identity(&list, chain->self);
    if (program) {
        buffer_append_byte(&list, ',');
        append_program(&list, program);
    }
    os_setenv_in(chain->arena, TRIED_VARIABLE, buffer_string(&list));
}

bool chain_is_wrapper(const Chain *chain, const Program *program)
{
    return os_identity_equals(program->identity, chain->self);
}

// Looks in each folder once, from `start` round to the one before it.
static ChainResult search_from(const Chain *chain, Words folders, size_t start, const char *name,
                               Program *program)
{
    ChainResult result = CHAIN_MISSING;
    for (size_t i = 0; i < folders.count; i++) {
        Program found;
        if (!search_in(chain->arena, folders.items[(start + i) % folders.count], name, &found)) {
            continue;
        }
        int visits = chain_is_wrapper(chain, &found) ? MAX_VISITS : count_visits(chain, &found);
        if (visits < MAX_VISITS) {
            *program = found;
            result = CHAIN_FOUND;
        } else if (result == CHAIN_MISSING) {
            result = CHAIN_LOOP;
        }
        if (visits == 0) {
            break;
        }
    }
    return result;
}

static size_t index_after_wrapper(const Chain *chain, Words folders, const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        Program found;
        if (search_in(chain->arena, folders.items[i], name, &found) &&
            chain_is_wrapper(chain, &found)) {
            return i + 1;
        }
    }
    return 0;
}

ChainResult chain_find_next(const Chain *chain, const char **name, Program *program)
{
    Words folders = search_path(chain->arena);
    *name = os_path_name(slice_of(*name)).data;
    return search_from(chain, folders, index_after_wrapper(chain, folders, *name), *name, program);
}

ChainResult chain_find(const Chain *chain, const char *name, Program *program)
{
    if (!search_has_folder(name)) {
        return search_from(chain, search_path(chain->arena), 0, name, program);
    }
    if (!search_in(chain->arena, "", name, program)) {
        return CHAIN_MISSING;
    }
    if (chain_is_wrapper(chain, program)) {
        return chain_find_next(chain, &name, program);
    }
    return count_visits(chain, program) < MAX_VISITS ? CHAIN_FOUND : CHAIN_LOOP;
}
