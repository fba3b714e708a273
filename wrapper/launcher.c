// Launchers before us, behind us, and disguised as the compiler.
#include "wrapper/launcher.h"

#include "platform/processes.h"

static const char *name_if_launcher(Arena *arena, const char *path)
{
    bool is_launcher = path && tool_family(path) == TOOL_LAUNCHER;
    return is_launcher ? arena_string(arena, tool_name(path)) : NULL;
}

const char *launcher_above(Arena *arena)
{
    return name_if_launcher(arena, os_process_program(arena, os_parent_id()));
}

// `ccache gcc`, where gcc is a link to us.
static void name_real_compiler(const Chain *chain, const char **word)
{
    Program program;
    if (search_first(chain->arena, search_path(chain->arena), *word, &program) &&
        chain_is_wrapper(chain, &program) && chain_find(chain, *word, &program) == CHAIN_FOUND) {
        *word = program.path;
    }
}

// /usr/lib/ccache/gcc searches for the next gcc, in CCACHE_PATH if that is set.
static void hide_links_from_ccache(const Chain *chain, const char *name)
{
    const char *own = os_getenv("CCACHE_PATH");
    Words folders = own && *own ? words_split(chain->arena, slice_of(own), OS_TRAITS.list_separator)
                                : search_path(chain->arena);
    Words kept = {0};
    for (size_t i = 0; i < folders.count; i++) {
        Program program;
        if (!search_in(chain->arena, folders.items[i], name, &program) ||
            !chain_is_wrapper(chain, &program)) {
            words_append(chain->arena, &kept, folders.items[i]);
        }
    }
    if (kept.count < folders.count) {
        os_setenv("CCACHE_PATH", words_join(chain->arena, kept, OS_TRAITS.list_separator));
    }
}

// The launcher that the command starts with, be it by name or disguised as the compiler; or NULL.
static const char *first_launcher(Arena *arena, const Compiler *compiler)
{
    if (compiler->tool_index) {
        return name_if_launcher(arena, compiler->command.items[0]);
    }
    const char *target = os_link_target(arena, compiler->program.path);
    bool is_bare = !target && compiler->family == TOOL_LAUNCHER;
    return is_bare ? NULL : name_if_launcher(arena, target ? target : compiler->program.path);
}

static bool is_ccache(const char *launcher)
{
    return launcher && tool_is(launcher, "ccache");
}

void launcher_look_behind(Arena *arena, Compiler *compiler)
{
    const char **words = compiler->command.items;
    size_t index = tool_index_behind_launchers(words);
    compiler->tool_index = index;
    words[index] = os_long_name(arena, words[index]);
    compiler->family = tool_family(words[index]);
    compiler->launcher = first_launcher(arena, compiler);
}

void launcher_hide_wrapper(const Chain *chain, Compiler *compiler)
{
    const char **tool = &compiler->command.items[compiler->tool_index];
    if (compiler->tool_index && compiler->launcher) {
        name_real_compiler(chain, tool);
    } else if (is_ccache(compiler->launcher)) {
        hide_links_from_ccache(chain, os_path_name(slice_of(*tool)).data);
    }
}

void launcher_forget_if_disabled(Compiler *compiler)
{
    if (is_ccache(compiler->launcher) && os_getenv("CCACHE_DISABLE")) {
        compiler->launcher = NULL;
    }
}
