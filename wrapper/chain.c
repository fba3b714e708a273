// Finding a program without finding ourselves.
#include "wrapper/chain.h"

#include "base/buffer.h"
#include "toolchain/link_folder.h"

enum {
    // A tool may rightly start itself again through us, as gnatmake and rustc's macros can. One
    // that keeps doing so is in a loop.
    MAX_VISITS = 3,
};

Chain chain_inherit(Arena *arena)
{
    Chain chain = {.arena = arena};
    os_own_identity(&chain.self);
    chain.tried = slice_of(arena_string(arena, slice_of(os_getenv(TRIED_VARIABLE))));
    return chain;
}

static void append_identity(Buffer *list, OsIdentity identity)
{
    buffer_append_digits(list, identity.device, 16, 0);
    buffer_append_byte(list, '.');
    buffer_append_digits(list, identity.number, 16, 0);
}

static int count_visits(const Chain *chain, OsIdentity identity)
{
    char space[64];
    Buffer wanted = BUFFER_IN(space);
    append_identity(&wanted, identity);
    int visits = 0;
    for (Slice rest = chain->tried; rest.size;) {
        visits += slice_equals(slice_split(&rest, ','), buffer_slice(&wanted));
    }
    buffer_free(&wanted);
    return visits;
}

void chain_extend(const Chain *chain, const Program *program)
{
    char space[128];
    Buffer list = BUFFER_IN(space);
    buffer_append(&list, chain->tried);
    buffer_append_string(&list, chain->tried.size ? "," : "");
    append_identity(&list, chain->self);
    buffer_append_byte(&list, ',');
    append_identity(&list, program->identity);
    os_setenv(TRIED_VARIABLE, buffer_string(&list));
    buffer_free(&list);
}

bool chain_is_wrapper(const Chain *chain, const Program *program)
{
    return os_identity_equals(program->identity, chain->self) ||
           link_folder_matches(os_path_folder(slice_of(program->path)));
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
        int visits =
            chain_is_wrapper(chain, &found) ? MAX_VISITS : count_visits(chain, found.identity);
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

ChainResult chain_find_next(const Chain *chain, const char *link, Program *program)
{
    const char *name = os_path_name(slice_of(link)).data;
    const char *folder = arena_string(chain->arena, os_path_folder(slice_of(link)));
    Words folders = search_path(chain->arena);
    // A tree that remembers one of `run`'s links must get the compiler that it was configured
    // with, whatever PATH has become.
    if (link_folder_matches(slice_of(folder)) && !words_contain(folders, folder) &&
        search_from(chain, link_folder_search_path(chain->arena, folder), 0, name, program) ==
            CHAIN_FOUND) {
        return CHAIN_FOUND;
    }
    return search_from(chain, folders, index_after_wrapper(chain, folders, name), name, program);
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
        return chain_find_next(chain, name, program);
    }
    return count_visits(chain, program->identity) < MAX_VISITS ? CHAIN_FOUND : CHAIN_LOOP;
}
