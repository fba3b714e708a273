// Why nothing was recorded: the tree names its compiler by path, or it was up to date.
#include "report/run/advice.h"

#include "base/array.h"
#include "base/ascii.h"
#include "report/message.h"
#include "report/run/peek.h"
#include "toolchain/link_folder.h"
#include "toolchain/tool.h"

typedef struct {
    Arena *arena;
    const char *const *command;
    const char *wrapper;
    const char *folder;  // Where the build's own files are.
    const char *again;   // The line that profiles the same command.
    const char *invoked; // The start of any such line.
} Situation;

// As a shell wants it.
static const char *quote(Arena *arena, const char *word)
{
    bool plain = *word != '\0';
    for (const char *next = word; *next; next++) {
        plain = plain && (ascii_is_alphanumeric(*next) || strchr("+,-./:=@_", *next) ||
                          strchr(OS_TRAITS.separators, *next));
    }
    if (plain) {
        return word;
    }
    const char *mark = OS_TRAITS.windows_conventions ? "\"" : "'";
    const char *escaped = OS_TRAITS.windows_conventions ? "\\\"" : "'\\''";
    Words parts = words_split(arena, slice_of(word), *mark);
    const char *inside = parts.items[0];
    for (size_t i = 1; i < parts.count; i++) {
        inside = arena_join(arena, inside, escaped, parts.items[i]);
    }
    return arena_join(arena, mark, inside, mark);
}

static const char *quote_all(Arena *arena, const char *const *words)
{
    Words quoted = {0};
    for (; *words; words++) {
        words_append(arena, &quoted, quote(arena, *words));
    }
    return words_join(arena, quoted, ' ');
}

static const char *build_folder(const char *const *command)
{
    for (const char *const *next = command + 1; *next; next++) {
        Slice word = slice_of(*next);
        if (slice_accept(&word, "-C") || slice_accept(&word, "--directory=") ||
            slice_is(word, "--build")) {
            return word.size && !slice_is(word, "--build") ? word.data : next[1] ? next[1] : ".";
        }
    }
    return ".";
}

static const char *setting(const Situation *situation, const char *file, const char *name)
{
    return peek_line(situation->arena, os_path_join(situation->arena, situation->folder, file),
                     name);
}

// The path in a command that starts a compiler without passing through PATH or us, or NULL.
static const char *bypassing_path(Arena *arena, const char *command)
{
    Words words = words_split(arena, slice_of(command), ' ');
    const char *first = words.items[0];
    bool is_ours =
        link_folder_matches(os_path_folder(slice_of(first))) || tool_family(first) == TOOL_PROCSTAT;
    return search_has_folder(first) && !is_ours ? first : NULL;
}

static void advise(const char *path, const char *holder, const char *remedy)
{
    message("nothing was recorded: %s names the compiler by its absolute path, %s", holder, path);
    message("to fix that: %s", remedy);
}

static const char *cmake_launcher(const Situation *situation, const char *language,
                                  const char *role)
{
    Arena *arena = situation->arena;
    const char *name = arena_format(arena, "CMAKE_%s_%s_LAUNCHER", language, role);
    const char *own = setting(situation, "CMakeCache.txt", name);
    bool has_own = own && *own;
    return quote(arena, arena_format(arena, "-D%s=%s%s%s", name, situation->wrapper,
                                     has_own ? ";" : "", has_own ? own : ""));
}

static bool advise_cmake(const Situation *situation)
{
    static const char *const LANGUAGES[] = {"C", "CXX"};
    Arena *arena = situation->arena;
    const char *path = NULL;
    const char *options = "";
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        const char *name = arena_format(arena, "CMAKE_%s_COMPILER", LANGUAGES[i]);
        const char *found = bypassing_path(arena, setting(situation, "CMakeCache.txt", name));
        const char *launcher =
            setting(situation, "CMakeCache.txt", arena_join(arena, name, "_LAUNCHER", ""));
        if (found && !slice_contains(slice_of(launcher), "procstat-cc")) {
            path = path ? path : found;
            options = arena_format(arena, "%s %s %s", options,
                                   cmake_launcher(situation, LANGUAGES[i], "COMPILER"),
                                   cmake_launcher(situation, LANGUAGES[i], "LINKER"));
        }
    }
    if (path) {
        const char *folder = quote(arena, situation->folder);
        advise(path, "this CMake tree",
               arena_format(arena, "cmake%s %s && %s cmake --build %s --clean-first", options,
                            folder, situation->invoked, folder));
    }
    return path != NULL;
}

static bool advise_meson(const Situation *situation)
{
    Arena *arena = situation->arena;
    OsFileInfo info;
    const char *path = bypassing_path(arena, setting(situation, "build.ninja", "command"));
    if (!path || tool_family(path) == TOOL_OTHER ||
        os_path_info(os_path_join(arena, situation->folder, "meson-private"), &info)) {
        return false;
    }
    advise(path, "this Meson tree",
           arena_format(arena, "in the source folder, %s meson setup --wipe %s && %s",
                        situation->invoked, quote(arena, situation->folder), situation->again));
    return true;
}

static const char *make_variable(const Situation *situation, const char *name)
{
    static const char *const MAKEFILES[] = {"GNUmakefile", "makefile", "Makefile"};
    for (const char *const *next = situation->command; *next; next++) {
        Slice value = slice_of(*next);
        if (slice_accept(&value, name) && slice_accept(&value, "=")) {
            return value.data;
        }
    }
    for (size_t i = 0; i < COUNT_OF(MAKEFILES); i++) {
        const char *value = setting(situation, MAKEFILES[i], name);
        if (value) {
            return value;
        }
    }
    return os_getenv(name);
}

static bool is_make(const Situation *situation)
{
    return slice_ends_with(tool_name(situation->command[0]), "make") &&
           !tool_is(situation->command[0], "cmake");
}

static bool advise_make(const Situation *situation)
{
    static const char *const VARIABLES[] = {"CC", "CXX"};
    Arena *arena = situation->arena;
    const char *path = NULL;
    const char *overrides = "";
    for (size_t i = 0; is_make(situation) && i < COUNT_OF(VARIABLES); i++) {
        const char *value = make_variable(situation, VARIABLES[i]);
        const char *found = bypassing_path(arena, value);
        if (found) {
            path = path ? path : found;
            const char *wrapped = arena_format(arena, "%s=%s %s", VARIABLES[i],
                                               quote(arena, situation->wrapper), value);
            overrides = arena_join(arena, overrides, " ", quote(arena, wrapped));
        }
    }
    if (path) {
        advise(path, "this build", arena_join(arena, situation->again, " -B", overrides));
    }
    return path != NULL;
}

// NULL for a tool that we do not know.
static const char *rebuild_command(const Situation *situation)
{
    Arena *arena = situation->arena;
    const char *tool = situation->command[0];
    const char *folder = quote(arena, situation->folder);
    if (is_make(situation) && !setting(situation, "CMakeCache.txt", "CMAKE_GENERATOR")) {
        return arena_join(arena, situation->again, " -B", "");
    }
    if (tool_is(tool, "cargo")) {
        return arena_join(arena, "cargo clean && ", situation->again, "");
    }
    if (tool_is(tool, "ninja") || tool_is(tool, "meson")) {
        return arena_format(arena, "ninja -C %s -t clean && %s", folder, situation->again);
    }
    if (setting(situation, "CMakeCache.txt", "CMAKE_GENERATOR")) {
        return arena_format(arena, "cmake --build %s --target clean && %s", folder,
                            situation->again);
    }
    return NULL;
}

void advice_print(Arena *arena, const char *const *command, const char *wrapper)
{
    Situation situation = {
        arena, command, wrapper, build_folder(command), NULL, PROGRAM_NAME " run --"};
    situation.again = arena_join(arena, situation.invoked, " ", quote_all(arena, command));
    if (advise_cmake(&situation) || advise_meson(&situation) || advise_make(&situation)) {
        return;
    }
    const char *rebuild = rebuild_command(&situation);
    if (rebuild) {
        message(
            "nothing was recorded: no compiler ran from PATH, so the build is probably up to date");
        message("to build it all again: %s", rebuild);
    } else {
        message("nothing was recorded: the build is up to date, or names its compiler by an "
                "absolute path");
        message(
            "clean it first, or put the wrapper before that path: CC=\"procstat-cc /path/to/cc\"");
    }
}
