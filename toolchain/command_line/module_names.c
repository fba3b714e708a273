// Finding the declarations of modules in a source, line by line.
#include "toolchain/command_line/modules.h"

#include "base/ascii.h"

enum {
    MOST_MODULES = 1000,
};

static bool is_in_name(char c, const char *signs)
{
    return ascii_is_letter(c) || ascii_is_digit(c) || (c && strchr(signs, c));
}

// Also removes the blanks around it.
static Slice take_name(Slice *line, const char *signs)
{
    *line = slice_trim(*line);
    size_t size = 0;
    while (size < line->size && is_in_name(line->data[size], signs)) {
        size++;
    }
    Slice name = slice_take(*line, size);
    *line = slice_trim(slice_skip(*line, size));
    return name;
}

static void add_name(Arena *arena, Words *names, const char *name)
{
    if (names->count < MOST_MODULES && !words_contain(*names, name)) {
        words_append(arena, names, name);
    }
}

// ---- Fortran ----

static const char *take_fortran_name(Arena *arena, Slice *statement)
{
    char *name = arena_string(arena, take_name(statement, "_$"));
    for (char *c = name; *c; c++) {
        *c = ascii_to_lower(*c);
    }
    return name;
}

// USE [ [ , NATURE ] :: ] NAME [ , ... ]
static void read_use(Arena *arena, Slice rest, ModuleNames *names)
{
    if (slice_accept(&rest, ",") && slice_is_folded(take_name(&rest, "_"), "intrinsic")) {
        return;
    }
    slice_accept(&rest, "::");
    const char *name = take_fortran_name(arena, &rest);
    if (*name) {
        add_name(arena, &names->required, arena_join(arena, name, ".mod", ""));
    }
}

// SUBMODULE ( MODULE [ : PARENT ] ) NAME
static void read_submodule(Arena *arena, Slice rest, ModuleNames *names)
{
    const char *module = take_fortran_name(arena, &rest);
    const char *parent = slice_accept(&rest, ":")
                             ? arena_join(arena, module, "@", take_fortran_name(arena, &rest))
                             : module;
    if (slice_accept(&rest, ")")) {
        const char *own = arena_join(arena, module, "@", take_fortran_name(arena, &rest));
        add_name(arena, &names->required, arena_join(arena, parent, ".smod", ""));
        add_name(arena, &names->provided, arena_join(arena, own, ".smod", ""));
    }
}

static void read_statement(Arena *arena, Slice rest, ModuleNames *names)
{
    Slice keyword = take_name(&rest, "_$");
    if (slice_is_folded(keyword, "use")) {
        read_use(arena, rest, names);
    } else if (slice_is_folded(keyword, "submodule") && slice_accept(&rest, "(")) {
        read_submodule(arena, rest, names);
    } else if (slice_is_folded(keyword, "module")) {
        // With more words it is `module procedure p` or the like.
        const char *name = take_fortran_name(arena, &rest);
        if (*name && !rest.size) {
            add_name(arena, &names->provided, arena_join(arena, name, ".mod", ""));
            add_name(arena, &names->provided, arena_join(arena, name, ".smod", ""));
        }
    }
}

void modules_scan_fortran(Arena *arena, Slice text, ModuleNames *names)
{
    while (text.size) {
        Slice line = slice_split(&text, '\n');
        for (line = slice_split(&line, '!'); line.size;) {
            read_statement(arena, slice_split(&line, ';'), names);
        }
    }
}

// ---- C++ ----

// NAME [ : PARTITION ] or : PARTITION, before a semicolon or an attribute. NULL for anything else.
static const char *take_module_name(Arena *arena, Slice rest, Slice own)
{
    Slice module = take_name(&rest, "_.");
    Slice partition = slice_accept(&rest, ":") ? take_name(&rest, "_.") : (Slice){0};
    module = module.size || !partition.size ? module : own;
    if (!module.size || (!slice_starts_with(rest, ";") && !slice_starts_with(rest, "[["))) {
        return NULL;
    }
    return arena_join(arena, arena_string(arena, module), partition.size ? ":" : "",
                      arena_string(arena, partition));
}

// The standard has each of these start a line.
void modules_scan_cxx(Arena *arena, Slice text, ModuleNames *names)
{
    Slice own = {0};
    while (text.size) {
        Slice line = slice_split(&text, '\n');
        Slice keyword = take_name(&line, "_");
        bool is_exported = slice_is(keyword, "export");
        keyword = is_exported ? take_name(&line, "_") : keyword;
        bool declares = slice_is(keyword, "module");
        const char *name = declares || slice_is(keyword, "import")
                               ? take_module_name(arena, line, declares ? (Slice){0} : own)
                               : NULL;
        if (!name) {
            continue;
        }
        own = declares ? (Slice){name, strcspn(name, ":")} : own;
        // A module's implementation imports its interface.
        bool provides = declares && (is_exported || strchr(name, ':'));
        add_name(arena, provides ? &names->provided : &names->required, name);
    }
}
