// Looking for a module where Python would, without running Python.
#include "profiler/watch/python_module.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"
#include "toolchain/variables.h"

typedef struct {
    Arena arena;
    const char *stem;    // Such as shop/gen, for shop.gen.
    const char *library; // The folder that is being listed.
    bool is_found;
} ModuleSearch;

static void look_in(ModuleSearch *search, const char *folder)
{
    const char *path = os_path_join(&search->arena, folder, search->stem);
    search->is_found =
        search->is_found || file_modified_us(path, "__main__.py") != OS_UNKNOWN ||
        file_modified_us(NULL, arena_join(&search->arena, path, ".py", "")) != OS_UNKNOWN;
}

static void look_in_library(ModuleSearch *search, const char *folder)
{
    look_in(search, folder);
    look_in(search, os_path_join(&search->arena, folder, "site-packages"));
    look_in(search, os_path_join(&search->arena, folder, "dist-packages"));
}

static void look_in_entry(void *context, const char *name, bool is_folder)
{
    ModuleSearch *search = context;
    if (is_folder && slice_starts_with(slice_of(name), "py")) {
        look_in_library(search, os_path_join(&search->arena, search->library, name));
    }
}

// Each folder above `path` may be an installation, with lib/python3.11; or on Windows just Lib.
static void look_above(ModuleSearch *search, const char *path)
{
    for (Slice prefix = slice_of(path); !search->is_found && os_path_name(prefix).size;) {
        prefix = os_path_folder(prefix);
        for (Slice names = SLICE("lib lib64"); names.size;) {
            search->library = os_path_join(&search->arena, arena_string(&search->arena, prefix),
                                           arena_string(&search->arena, slice_split(&names, ' ')));
            look_in_library(search, search->library);
            os_list_folder(search->library, look_in_entry, search);
        }
    }
}

bool python_module_exists(const OsProgram *program, const char *interpreter, const char *module)
{
    ModuleSearch search = {.arena = memory_arena()};
    Arena *arena = &search.arena;
    const char *const *environment = program->environment.items;
    search.stem = words_join(arena, words_split(arena, slice_of(module), '.'), '/');
    Words folders = words_split(arena, slice_of(variable_in(environment, "PYTHONPATH")),
                                OS_TRAITS.list_separator);
    words_append(arena, &folders, ".");
    for (size_t i = 0; i < folders.count; i++) {
        look_in(&search, os_path_join(arena, program->folder, folders.items[i]));
    }
    // A virtual environment's interpreter is a link to that of the standard library.
    look_above(&search, interpreter);
    look_above(&search, interpreter ? os_real_path(arena, interpreter) : NULL);
    // Where pip installs for the system's interpreter.
    look_above(&search, "/usr/local/bin");
    look_above(&search, os_path_join(arena, variable_in(environment, "HOME"), ".local/bin"));
    arena_free(arena);
    return search.is_found;
}
