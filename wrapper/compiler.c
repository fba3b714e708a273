// The three ways of naming the compiler: our own name, the first argument, or a variable.
#include "wrapper/compiler.h"

#include "toolchain/command_line/families.h"
#include "toolchain/command_line/response_file.h"
#include "wrapper/launcher.h"
#include "wrapper/message.h"

typedef struct {
    const Chain *chain;
    Words command;
    const char *variable; // The one that stood for the compiler, once one has.
    bool through_link;    // We were called by another name than our own.
    bool names_itself;    // The variable names the wrapper again.
    Program program;      // Set if the first word has been found already.
} Choice;

static void drop_first_word(Choice *choice)
{
    choice->command.items++;
    choice->command.count--;
    choice->command.capacity--;
}

static void prepend(Choice *choice, Words words)
{
    words_append_all(choice->chain->arena, &words, choice->command.items);
    choice->command = words;
    choice->program = (Program){0};
}

// A path with spaces needs no quotes when it stands alone.
static Words split_command(const Chain *chain, const char *text)
{
    Words words = {0};
    Program program;
    if (strchr(text, ' ') && search_in(chain->arena, "", text, &program)) {
        words_append(chain->arena, &words, text);
    } else {
        // On Windows a backslash belongs to the path.
        ResponseSplitter split =
            OS_TRAITS.windows_conventions ? response_split_windows : response_split_gnu;
        split(chain->arena, arena_string(chain->arena, slice_of(text)), strlen(text), &words);
    }
    return words;
}

static bool names_program(Choice *choice, const char *word, bool variable_is_set)
{
    if (!word || !*word || *word == '-' || *word == '@' || file_is_build_input(word)) {
        return false;
    }
    Program program;
    ChainResult result = chain_find(choice->chain, word, &program);
    choice->program = result == CHAIN_FOUND ? program : (Program){0};
    if (result != CHAIN_MISSING) {
        return true;
    }
    // `procstat-cc gcc-99 -c a.c` lacks a compiler, not an input.
    OsFileInfo info;
    bool exists = !os_path_info(word, &info);
    return tool_family(word) != TOOL_OTHER ? !exists || search_has_folder(word)
                                           : !exists && !variable_is_set && !file_suffix(word).size;
}

// Replaces our own name at the head of the command. False if it comes back for ever.
static bool replace_own_name(Choice *choice)
{
    bool is_cxx = slice_ends_with(tool_name(choice->command.items[0]), "++");
    const char *variable = is_cxx ? "PROCSTAT_CXX" : "PROCSTAT_CC";
    Words named = split_command(choice->chain, os_getenv(variable) ? os_getenv(variable) : "");
    drop_first_word(choice);
    if (names_program(choice, choice->command.items[0], named.count > 0)) {
        return true;
    }
    if (choice->variable) {
        return false;
    }
    choice->variable = variable;
    if (named.count == 0) {
        words_append(choice->chain->arena, &named, is_cxx ? "c++" : "cc");
    }
    prepend(choice, named);
    return true;
}

static int explain(const Choice *choice, ChainResult result)
{
    const char *name = choice->command.items[0];
    const char *variable = choice->variable;
    OsFileInfo info;
    if (choice->names_itself) {
        MESSAGE(variable,
                " names procstat-cc itself, which would loop; set it to the real compiler");
    } else if (result == CHAIN_LOOP) {
        MESSAGE("cannot find the real ", os_path_name(slice_of(name)).data,
                ": it leads only back to procstat-cc, in a loop");
    } else if (search_has_folder(name) && !os_path_info(name, &info)) {
        MESSAGE("cannot run ", name, ": it is not an executable file");
        return STATUS_CANNOT_RUN;
    } else {
        MESSAGE("cannot find ", name, search_has_folder(name) ? "" : " on PATH",
                variable ? "; name the compiler in " : "", variable ? variable : "");
    }
    return STATUS_NOT_FOUND;
}

static ChainResult find_program(Choice *choice)
{
    if (tool_family(choice->command.items[0]) != TOOL_PROCSTAT) {
        choice->through_link = true;
        return chain_find_next(choice->chain, &choice->command.items[0], &choice->program);
    }
    while (tool_family(choice->command.items[0]) == TOOL_PROCSTAT) {
        if (!replace_own_name(choice)) {
            choice->names_itself = true;
            return CHAIN_LOOP;
        }
    }
    return choice->program.path
               ? CHAIN_FOUND
               : chain_find(choice->chain, choice->command.items[0], &choice->program);
}

// A driver looks for its parts beside the name that it is called by, so it is given its path: on
// PATH it might find us. Other tools only put that name before their messages, which must not
// change.
static bool keeps_bare_name(const Choice *choice)
{
    const char *name = choice->command.items[0];
    ToolFamily family = tool_family(name);
    if (search_has_folder(name) || slice_contains(slice_of(name), "gcc-")) {
        return false;
    }
    return family == TOOL_AR || family == TOOL_RANLIB || family == TOOL_LD ||
           (family == TOOL_OTHER && !choice->through_link && !choice->variable);
}

// In `ccache procstat-cc -c a.c`, the real compiler is the one that the inner wrapper will choose.
static void identify_tool(const Chain *chain, Compiler *compiler)
{
    launcher_look_behind(chain->arena, compiler);
    compiler->name = tool_logged_name(chain->arena, compiler->command.items, compiler->tool_index);
    if (compiler->tool_index && compiler->family == TOOL_PROCSTAT) {
        Choice inner = {.chain = chain};
        words_append_all(chain->arena, &inner.command,
                         compiler->command.items + compiler->tool_index);
        replace_own_name(&inner);
        size_t index = tool_index_behind_launchers(inner.command.items);
        const char *tool = inner.command.items[index];
        compiler->name = tool_logged_name(chain->arena, inner.command.items, index);
        compiler->tool_index += inner.variable ? 0 : 1 + index;
        compiler->family =
            inner.variable && tool_family(tool) == TOOL_OTHER ? TOOL_GCC : tool_family(tool);
    } else if (compiler->tool_index && compiler->family == TOOL_OTHER &&
               !search_first(chain->arena, search_path(chain->arena), compiler_file(compiler),
                             &(Program){0})) {
        // A word that names no program may be any text.
        compiler->name = os_path_name(slice_of(compiler->command.items[0])).data;
    }
}

int compiler_choose(const Chain *chain, Words arguments, Compiler *compiler)
{
    arguments.items[0] = os_long_name(chain->arena, arguments.items[0]);
    Choice choice = {.chain = chain, .command = arguments};
    ChainResult result = find_program(&choice);
    if (result != CHAIN_FOUND) {
        return explain(&choice, result);
    }
    const char *tool = choice.command.items[tool_index_behind_launchers(choice.command.items)];
    bool named_by_path = !choice.through_link && !choice.variable && search_has_folder(tool);
    if (!keeps_bare_name(&choice)) {
        choice.command.items[0] = choice.program.path;
    }
    *compiler = (Compiler){
        .program = choice.program, .command = choice.command, .named_by_path = named_by_path};
    identify_tool(chain, compiler);
    launcher_hide_wrapper(chain, compiler);
    // Whatever stands for `cc` must take its options.
    if (choice.variable && compiler->family == TOOL_OTHER) {
        compiler->family = TOOL_GCC;
    }
    chain_extend(chain, &choice.program);
    return 0;
}

Compiler compiler_take_as_given(const Chain *chain, const char *path, Words command)
{
    // Without a folder it would be searched for.
    Program program = {.path =
                           search_has_folder(path) ? path : os_path_join(chain->arena, ".", path)};
    Compiler compiler = {.program = program, .command = command, .named_by_path = true};
    identify_tool(chain, &compiler);
    if (compiler.family == TOOL_OTHER && compiler.tool_index == 0) {
        // The first argument may be any title, as after `exec -a`.
        compiler.family = tool_family(path);
        compiler.name = os_path_name(slice_of(path)).data;
    }
    // A script may call the wrapper in turn, and that one must not write a second row. Where it
    // could not find a log, the environment is left exactly as it is.
    if (os_getenv("PROCSTAT_LOG") || os_getenv("PROCSTAT_MEMORY")) {
        chain_extend(chain, NULL);
    }
    return compiler;
}

const char *compiler_file(const Compiler *compiler)
{
    const char *const *word = compiler->command.items + compiler->tool_index;
    return compiler->tool_index && tool_is_part_of_zig(word - 1) ? word[-1] : *word;
}
