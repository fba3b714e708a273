// Telling a command's role from its name and its first arguments.
#include "profiler/watch/command.h"

#include "base/hash.h"
#include "profiler/watch/python_module.h"
#include "toolchain/command_line/families.h"
#include "toolchain/program_search.h"
#include "toolchain/variables.h"

// How the names of cross compilers and of vendors' tools begin. Digits may follow: `mips64el`.
static const char TOOL_PREFIXES[] =
    "aarch alpha amd amdgcn arc arm armeb armv avr bpf csky hexagon hppa i386 i486 i586 i686 ia64 "
    "loongarch m68k microblaze mingw mips mipsel mipsisa msp430 nios nvptx or1k powerpc ppc riscv "
    "s390 s390x sh sparc sparcv thumbv tricore wasm x86_64 xtensa gcc llvm";

const char *command_search(Arena *arena, const OsProgram *program, const char *name)
{
    Words folders = words_split(arena, slice_of(variable_in(program->environment.items, "PATH")),
                                OS_TRAITS.list_separator);
    const char *path = search_has_folder(name) ? os_path_join(arena, program->folder, name) : name;
    Program found;
    return search_first(arena, folders, path, &found) ? found.path : NULL;
}

static bool is_known(const char *word)
{
    return program_named(tool_name(word)).role != ROLE_UNKNOWN;
}

// An argument that names no program may be any text, and so must not become a name.
static bool is_program(Arena *arena, const OsProgram *program, const char *word)
{
    return is_known(word) || command_search(arena, program, word);
}

// ---- Scripts ----

static bool is_file(Arena *arena, const char *folder, const char *path)
{
    OsFileInfo info;
    return folder && !os_path_info(os_path_join(arena, folder, path), &info) &&
           info.kind == OS_FILE_REGULAR;
}

// sh -ec, python -c, perl -ne, node --eval: the program is in the arguments, and any file is data.
static bool gives_program_text(Slice option, bool of_shell)
{
    if (list_has("- --eval -Command", option)) {
        return true;
    }
    bool is_letters = option.size <= 4 && slice_accept(&option, "-") && option.data[0] != '-';
    return is_letters && (of_shell ? slice_contains(option, "c")
                                   : list_has("c e E", slice_skip(option, option.size - 1)));
}

// Python takes -m for a module only among its own options.
static size_t find_module(const Command *command)
{
    const char *const *words = command->arguments;
    for (size_t i = 1; words[i] && words[i][0] == '-' && words[i + 1]; i++) {
        Slice word = slice_of(words[i]);
        if (slice_is(word, "-m")) {
            return i + 1;
        }
        if (gives_program_text(word, false)) {
            break;
        }
        i += list_has("-W -X", word);
    }
    return 0;
}

// The index of the script among an interpreter's arguments, or 0. Only a file that exists is taken
// for one, so that the value of an option never becomes a name.
static size_t find_script(Arena *arena, const OsProgram *program, const Command *command,
                          KnownProgram interpreter)
{
    size_t module = interpreter.traits & TRAIT_PYTHON ? find_module(command) : 0;
    bool of_shell = interpreter.role == ROLE_SHELL;
    for (size_t i = 1; !module && command->arguments[i]; i++) {
        Slice word = slice_of(command->arguments[i]);
        // After -S, Perl and Ruby look for the script on PATH, and any file here is its argument.
        if (gives_program_text(word, of_shell) ||
            (slice_is(word, "-S") && !(interpreter.traits & TRAIT_PYTHON))) {
            break;
        }
        if (!slice_starts_with(word, "-") && is_file(arena, command->folder, word.data)) {
            bool is_cmd = slice_is_folded(tool_name(command->path), "cmd");
            return !is_cmd || tool_name(word.data).size < os_path_name(word).size ? i : 0;
        }
    }
    const char *name = command->arguments[module];
    bool exists =
        module &&
        (is_known(name) ||
         python_module_exists(program, command_search(arena, program, command->path), name));
    return exists ? module : 0;
}

static void become_script(Command *command, size_t index)
{
    command->arguments += index;
    command->path = command->arguments[0];
    command->is_script = true;
}

// ---- Programs with many uses ----

size_t command_find(const Command *command, const char *list)
{
    for (size_t i = 1; command->arguments[i]; i++) {
        if (list_has(list, slice_of(command->arguments[i]))) {
            return i;
        }
    }
    return 0;
}

static CommandRole role_of_cmake(Arena *arena, Command *command)
{
    Slice first = slice_of(command->arguments[1]);
    if (slice_is(first, "-E")) {
        Slice action = slice_of(command->arguments[2]);
        return list_has("env chdir time cmake_link_script __run_co_compile vs_link_exe vs_link_dll",
                        action)
                   ? COMMAND_SHELL
                   : COMMAND_UTILITY;
    }
    size_t script = command_find(command, "-P");
    if (script && command->arguments[script + 1] &&
        is_file(arena, command->folder, command->arguments[script + 1])) {
        become_script(command, script + 1);
        // Its makefiles remove each library with such a script.
        return slice_starts_with(tool_name(command->path), "cmake_clean") ? COMMAND_UTILITY
                                                                          : COMMAND_PROGRAM;
    }
    if (list_has("--build --workflow", first)) {
        return COMMAND_DRIVER;
    }
    if (command_find(command, "--check-build-system --version --help")) {
        return COMMAND_UTILITY;
    }
    return slice_is(first, "--install") ? COMMAND_PROGRAM : COMMAND_CONFIGURE;
}

static CommandRole role_of_meson(Command *command)
{
    Slice first = slice_of(command->arguments[1]);
    if (slice_is(first, "--internal") && !slice_is(slice_of(command->arguments[2]), "regenerate")) {
        // `exe` runs a generator. The others do work of their own.
        command->is_runner = slice_is(slice_of(command->arguments[2]), "exe");
        return COMMAND_SHELL;
    }
    return COMMAND_CONFIGURE;
}

// ---- Compilers ----

static ToolFamily family_here(const char *path)
{
    KnownProgram known = program_named(tool_name(path));
    return known.traits & TRAIT_MICROSOFT && !OS_TRAITS.windows_conventions ? TOOL_OTHER
                                                                            : known.family;
}

// `arm-none-eabi-gcc` is a compiler, but `build-gcc` and `idl-to-cc` are not, and a compiler may be
// stopped and started again. Little is lost by doubting a name: a real driver is still known by its
// arguments or by the linker that it runs, and a script by the compiler that it runs.
static bool name_can_be_trusted(const Command *command)
{
    Slice prefix = tool_prefix(command->path);
    Slice first = slice_split(&prefix, '-');
    Slice letters = slice_take(first, first.size ? strcspn(first.data, "0123456789") : 0);
    return !first.size || (!command->is_script &&
                           (list_has(TOOL_PREFIXES, first) || list_has(TOOL_PREFIXES, letters)));
}

// A driver that goes by a name we do not know, such as xgcc. `strace gcc -c a.c -o a.o` is none.
static bool reads_like_compiler(Arena *arena, const Command *command)
{
    for (const char *const *next = command->arguments + 1; *next; next++) {
        if (**next != '-' && family_here(*next) == TOOL_GCC &&
            !list_has("-x", slice_of(next[-1])) && !slice_contains(tool_name(*next), ".")) {
            return false;
        }
    }
    CommandLine line = {command->arguments, command->folder, NULL};
    // Any program that is given conftest.o reads like a probe.
    Invocation guess = invocation_read(arena, TOOL_OTHER, line);
    return guess.kind != ROW_OTHER && guess.kind != ROW_PROBE &&
           (!command->folder || !guess.input || is_file(arena, command->folder, guess.input));
}

static void find_tool(Arena *arena, Command *command, const char *const *words)
{
    size_t index = tool_index_behind_launchers(words);
    command->tool = words + index;
    command->family = tool_family(words[index]);
    command->tool_name = arena_string(arena, tool_name(tool_logged_name(arena, words, index)));
    command->launcher = index && tool_family(words[0]) == TOOL_LAUNCHER
                            ? arena_string(arena, tool_name(words[0]))
                            : NULL;
}

static CommandRole role_of_tool(Arena *arena, Command *command, ToolFamily family)
{
    const char *second = command->arguments[1];
    if (family == TOOL_PROCSTAT) {
        bool names_tool = second && tool_family(second) != TOOL_OTHER;
        find_tool(arena, command, command->arguments + names_tool);
        command->family = command->family == TOOL_PROCSTAT ? TOOL_GCC : command->family;
        return COMMAND_WRAPPER;
    }
    // The compilers that `sccache --start-server` leads to have their rows through its clients.
    if (family == TOOL_LAUNCHER && (!second || *second == '-')) {
        return COMMAND_OPAQUE;
    }
    find_tool(arena, command, command->arguments);
    command->family = family == TOOL_LAUNCHER ? command->family : family;
    return COMMAND_COMPILER;
}

// ---- All together ----

// `by_default` is the role of a name that no list holds.
static CommandRole role_by_name(Arena *arena, Command *command, CommandRole by_default)
{
    Slice name = tool_name(command->path);
    ToolFamily family = family_here(command->path);
    command->known = program_called(command->path, command->arguments + 1);
    if (family != TOOL_OTHER && name_can_be_trusted(command)) {
        return role_of_tool(arena, command, family);
    }
    if (tool_is_part_of_zig(command->arguments)) {
        return role_of_tool(arena, command, tool_family(command->arguments[1]));
    }
    if (command->known.traits & TRAIT_WHOLE) {
        return by_default;
    }
    switch (command->known.role) {
    case ROLE_UTILITY:
        // ./test and tools/sort are the project's own.
        return !command->is_script && os_path_folder(slice_of(command->path)).size &&
                       !os_path_is_absolute(slice_of(command->path))
                   ? COMMAND_PROGRAM
                   : COMMAND_UTILITY;
    case ROLE_DRIVER:
        return COMMAND_DRIVER;
    case ROLE_TEST_RUNNER:
        // One that runs a single test, as automake's does, gives way to that test's name.
        command->is_runner = by_default == COMMAND_SHELL;
        return command->known.traits & TRAIT_SCHEDULES ? COMMAND_DRIVER : by_default;
    case ROLE_CONFIGURE:
        return slice_starts_with(name, "cmake")   ? role_of_cmake(arena, command)
               : slice_starts_with(name, "meson") ? role_of_meson(command)
                                                  : COMMAND_CONFIGURE;
    case ROLE_LAUNCHER:
        command->is_runner = true;
        return COMMAND_SHELL;
    case ROLE_PROFILER:
        return COMMAND_OPAQUE;
    case ROLE_EMULATOR:
        return COMMAND_PROGRAM;
    case ROLE_COMPILER:
    case ROLE_LINKER:
    case ROLE_ARCHIVER:
        command->known = (KnownProgram){0}; // Its name is not to be trusted.
        break;
    default:
        break;
    }
    if (by_default == COMMAND_PROGRAM && !command->is_script && !command->is_bare_interpreter &&
        reads_like_compiler(arena, command)) {
        return role_of_tool(arena, command, TOOL_OTHER);
    }
    return by_default;
}

static CommandRole find_role(Arena *arena, const OsProgram *program, Command *command)
{
    if (program->file && tool_family(program->file) == TOOL_PROCSTAT) {
        return role_of_tool(arena, command, TOOL_PROCSTAT);
    }
    size_t loaded = tool_index_behind_loader(command->arguments);
    // A loader needs no permission to execute the file, and QEMU takes a bare name for a path.
    const char *word = command->arguments[loaded];
    if (loaded && !is_file(arena, command->folder, word) && !is_program(arena, program, word)) {
        loaded = 0;
    }
    command->is_emulated = loaded && program_emulates_processor(tool_name(command->path));
    command->arguments += loaded;
    command->path = command->arguments[0];
    Slice runner = tool_name(program->interpreter ? program->interpreter : command->path);
    // After `#!/usr/bin/env`, the real interpreter is the process's next program.
    KnownProgram known = program_named(runner);
    ProgramRole role = known.role;
    bool of_shell = role == ROLE_SHELL || (program->interpreter && slice_is(runner, "env"));
    if (!program->interpreter && (of_shell || role == ROLE_INTERPRETER)) {
        size_t script = find_script(arena, program, command, known);
        command->is_bare_interpreter = !script;
        if (script) {
            become_script(command, script);
        }
    }
    return role_by_name(arena, command, of_shell ? COMMAND_SHELL : COMMAND_PROGRAM);
}

// `go build` and `ghc --make` are whole builds, and should say so.
static const char *name_of(Arena *arena, const Command *command)
{
    Slice path = slice_of(command->path);
    const char *name =
        arena_string(arena, command->is_script ? os_path_name(path) : tool_name(path.data));
    if (!(command->known.traits & TRAIT_WHOLE)) {
        return name;
    }
    const char *mode = command_find(command, "--make") ? "--make" : command->known.subcommand;
    name = arena_string(arena, program_without_version(slice_of(name)));
    return mode ? arena_join(arena, name, " ", mode) : name;
}

static const char *copy(Arena *arena, const char *text)
{
    return text ? arena_string(arena, slice_of(text)) : NULL;
}

Command command_read(Arena *arena, const OsProgram *program)
{
    const char **arguments = arena_array(arena, program->arguments.count + 2, sizeof *arguments);
    // The first argument is whatever the caller chose, so the path stands in for it.
    for (size_t i = 0; i < program->arguments.count || i == 0; i++) {
        arguments[i] = copy(arena, i ? program->arguments.items[i] : program->path);
    }
    Command command = {.path = arguments[0],
                       .is_script = program->interpreter != NULL,
                       .arguments = arguments,
                       .folder = copy(arena, program->folder)};
    command.role = find_role(arena, program, &command);
    command.name = name_of(arena, &command);
    if (command.tool && command.tool != command.arguments && command.family == TOOL_OTHER &&
        !is_program(arena, program, *command.tool)) {
        command.tool_name = command.name;
    }
    command.job_name = cargo_name_run(arena, slice_of(command.name), program->environment.items);
    return command;
}

uint64_t command_key(const char *folder, const char *const *arguments)
{
    uint64_t key = hash_add(HASH_START, slice_of(folder));
    for (; arguments && *arguments; arguments++) {
        key = hash_add(key, (Slice){*arguments, strlen(*arguments) + 1});
    }
    return key;
}
