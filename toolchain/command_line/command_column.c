// Cutting each argument into a name, which is logged, and a value, which is not.
#include "toolchain/command_line/command_column.h"

#include "base/ascii.h"
#include "base/hash.h"
#include "record/fingerprint_columns.h"
#include "toolchain/command_line/families.h"
#include "toolchain/command_line/portable_check.h"
#include "toolchain/variables.h"

#include <stdlib.h>

enum {
    // Later items share one check, so that the column fits in a spreadsheet's cell.
    LONGEST_COLUMN = 24000,
    LONGEST_NAME = 80,
};

// Each list is of options without their first dash or slash.
typedef struct {
    // A name follows these, up to `=` or any other sign: -DAPI_KEY, -fsanitize=, -O2.
    const char *naming_prefixes;
    const char *value_prefixes; // All that follows these is a value.
    const char *whole_options;
    const char *ignored_prefixes;
    bool (*takes_value)(Slice option);
    // Those that the tools' manuals say change what they make.
    const char *compile_variables;
    const char *link_variables;
    bool has_slashes;
} Syntax;

static const Syntax GNU_SYNTAX = {
    .naming_prefixes = "- D U O W f g m no pedantic shared static std",
    .value_prefixes = "idirafter imacros include iquote isysroot isystem specs B F I J L T l u x z",
    .whole_options = "E M MD MM MMD MP S ansi c cpp dynamiclib pg pie pipe pthread r rdynamic s w",
    .ignored_prefixes = "MF MJ MQ MT Wp,-M Wl,--color-diagnostics -color-diagnostics -jobserver "
                        "fansi-escape-codes fcolor-diagnostics fdiagnostics-color "
                        "fdiagnostics-urls fmessage-length fno-color-diagnostics "
                        "fno-diagnostics-color",
    .takes_value = gcc_option_takes_value,
    .compile_variables =
        "CCC_OVERRIDE_OPTIONS COMPILER_PATH CPATH CPLUS_INCLUDE_PATH C_INCLUDE_PATH "
        "GCC_EXEC_PREFIX MACOSX_DEPLOYMENT_TARGET OBJC_INCLUDE_PATH SDKROOT SOURCE_DATE_EPOCH",
    .link_variables = "GNUTARGET LDEMULATION LD_RUN_PATH LIBRARY_PATH",
};

static const Syntax RUSTC_SYNTAX = {
    .naming_prefixes = "- A C D F W Z",
    .value_prefixes = "L l",
    .whole_options = "O g",
    .ignored_prefixes = "-color -diagnostic-width -error-format -json -jobserver",
    .takes_value = rustc_option_takes_value,
    .compile_variables = "MACOSX_DEPLOYMENT_TARGET RUSTC_BOOTSTRAP SDKROOT",
    .link_variables = "LIBRARY_PATH",
};

static const Syntax MICROSOFT_SYNTAX = {
    .naming_prefixes = "D E G M O U W Z arch debug dll f guard incremental machine opt permissive "
                       "std subsystem utf w INCREMENTAL LTCG SUBSYSTEM",
    .value_prefixes = "LIBPATH: libpath: external:I imsvc clang: FI Fd Fp Yc Yu I",
    .whole_options = "LD LDd TC TP bigobj c link nologo showIncludes",
    .ignored_prefixes =
        "diagnostics:color fansi-escape-codes fcolor-diagnostics fdiagnostics-color",
    .takes_value = cl_option_takes_value,
    .compile_variables = "INCLUDE LIBPATH",
    .link_variables = "LIB LINK _LINK_",
    .has_slashes = true,
};

static const Syntax *syntax_of(ToolFamily family)
{
    return family_is_microsoft(family)               ? &MICROSOFT_SYNTAX
           : family == TOOL_RUSTC                    ? &RUSTC_SYNTAX
           : family >= TOOL_GCC && family <= TOOL_LD ? &GNU_SYNTAX
                                                     : NULL;
}

typedef struct {
    Buffer text;
    Landmarks landmarks;
    size_t count;
    uint64_t overflow; // Of the items that did not fit; 0 if there are none.
} Items;

static void add_check(Items *items, Slice name, uint8_t check)
{
    items->count++;
    if (items->text.size < LONGEST_COLUMN) {
        command_item_append(&items->text, (CommandItem){name, check});
    } else {
        items->overflow = hash_mix(hash_add(items->overflow, name), check) | 1;
    }
}

static void add_item(Items *items, Slice name, Slice option, Slice value)
{
    add_check(items, name, portable_check(&items->landmarks, option, value));
}

static Slice finish(Items *items)
{
    if (items->overflow) {
        command_item_append(&items->text, (CommandItem){.check = (uint8_t)(items->overflow >> 56)});
    }
    return buffer_slice(&items->text);
}

static size_t name_size(Slice text)
{
    size_t size = 0;
    for (; size < text.size && size < LONGEST_NAME; size++) {
        char c = text.data[size];
        if (!ascii_is_alphanumeric(c) && c != '_' && c != '-' && c != '+') {
            break;
        }
    }
    return size;
}

// `option` is without its first dash or slash. Returns how much of it may be logged.
static size_t loggable_size(const Syntax *syntax, Slice option)
{
    if (list_has(syntax->whole_options, option)) {
        return option.size;
    }
    size_t size = list_prefix_size(syntax->value_prefixes, option);
    if (size || !list_prefix_size(syntax->naming_prefixes, option)) {
        return size;
    }
    size = name_size(option);
    bool shows_sign = size < option.size && strchr("=:", option.data[size]) &&
                      (*option.data != 'D' || option.data[size] == ':');
    return size + shows_sign;
}

// Its name comes from a table, whether the value is joined to it or is the next argument.
static void add_option(Items *items, const Syntax *syntax, Slice word, Slice value)
{
    if (!value.size) {
        Slice name = slice_take(word, 1 + loggable_size(syntax, slice_skip(word, 1)));
        add_item(items, name, name, slice_skip(word, name.size));
    } else if (word.size == 2 && strchr("CDUZ", word.data[1])) {
        // As in `-D NAME=1` and `-C opt-level=3`.
        const char *joined = arena_join(items->text.arena, word.data, value.data, "");
        add_option(items, syntax, slice_of(joined), (Slice){0});
    } else {
        add_item(items, slice_take(word, 1 + name_size(slice_skip(word, 1))), word, value);
    }
}

static bool names_output(const Invocation *invocation, Slice word)
{
    const char *output = invocation->output;
    if (!output || !slice_ends_with(word, output)) {
        return false;
    }
    Slice option = slice_take(word, word.size - strlen(output));
    return !option.size || list_has("-o --output= /Fo -Fo /Fe -Fe /out: /OUT: -out:", option);
}

typedef struct {
    const char *name; // Without its folder, which may differ between checkouts.
    const char *path;
    size_t place; // Among the inputs and the items.
} PlacedInput;

static int compare_inputs(const void *first, const void *second)
{
    const PlacedInput *a = first;
    const PlacedInput *b = second;
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->path, b->path);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

// The column `files` has the inputs as a set, but a linker takes a symbol from the first that has
// it. So this checks where each stands. Their names serve only to sort them.
static uint8_t check_order(PlacedInput *inputs, size_t count)
{
    qsort(inputs, count, sizeof *inputs, compare_inputs);
    uint8_t check = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_repeat = i && strcmp(inputs[i - 1].path, inputs[i].path) == 0;
        check = check_add_number(check, inputs[i].place * 2 + is_repeat);
    }
    return check;
}

static void add_arguments(Items *items, const Invocation *invocation, const Syntax *syntax)
{
    size_t room = invocation->kind == ROW_LINK || invocation->kind == ROW_ARCHIVE
                      ? invocation->inputs.count
                      : 0;
    PlacedInput *inputs = arena_array(items->text.arena, room, sizeof *inputs);
    size_t count = 0;
    for (const char *const *next = invocation->arguments; next && *next; next++) {
        Slice word = slice_of(*next);
        bool is_file = *next == invocation->source || (**next != '-' && file_is_build_input(*next));
        bool is_option = syntax && word.size > 1 &&
                         (**next == '-' ||
                          (**next == '/' && syntax->has_slashes && !file_is_build_input(*next)));
        Slice value =
            is_option && next[1] && syntax->takes_value(word) ? slice_of(*++next) : (Slice){0};
        if (names_output(invocation, word)) {
            continue;
        }
        if (is_option) {
            if (!list_prefix_size(syntax->ignored_prefixes, slice_skip(word, 1)) &&
                !list_has("-o --output", word)) {
                add_option(items, syntax, word, value);
            }
        } else if (!is_file) {
            add_item(items, (Slice){0}, (Slice){0}, word);
        } else if (count < room) {
            inputs[count] = (PlacedInput){os_path_name(word).data, *next, items->count + count};
            count++;
        }
    }
    if (count) {
        add_check(items, (Slice){0}, check_order(inputs, count));
    }
}

static void add_variable(Items *items, const char *setting)
{
    Slice marked = slice_of(arena_join(items->text.arena, "$", setting, ""));
    add_item(items, slice_take(marked, 1 + name_size(slice_of(setting))), (Slice){0},
             slice_of(setting));
}

static void add_variables(Arena *arena, Items *items, const char *names,
                          const char *const *environment)
{
    for (Slice rest = slice_of(names); rest.size;) {
        const char *name = arena_string(arena, slice_split(&rest, ' '));
        const char *value = variable_in(environment, name);
        if (value) {
            add_variable(items, arena_join(arena, name, "=", value));
        }
    }
}

Slice command_column_of_tool(Arena *arena, const Invocation *invocation,
                             const char *const *environment, Words more_variables)
{
    Items items = {.text = BUFFER_ON(arena),
                   .landmarks = landmarks_of_job(arena, invocation->folder, invocation->source,
                                                 invocation->output, environment)};
    const Syntax *syntax = syntax_of(invocation->family);
    add_arguments(&items, invocation, syntax);
    if (syntax && (invocation->source || invocation->links)) {
        add_variables(arena, &items, syntax->compile_variables, environment);
    }
    if (syntax && invocation->links) {
        add_variables(arena, &items, syntax->link_variables, environment);
    }
    for (size_t i = 0; i < more_variables.count; i++) {
        add_variable(&items, more_variables.items[i]);
    }
    return finish(&items);
}

Slice command_column_of_generator(Arena *arena, CommandLine command)
{
    Items items = {.text = BUFFER_ON(arena),
                   .landmarks =
                       landmarks_of_job(arena, command.folder, NULL, NULL, command.environment)};
    for (const char *const *next = command.arguments; *next; next++) {
        add_item(&items, (Slice){0}, (Slice){0}, slice_of(*next));
    }
    return finish(&items);
}
