// The command line of cl and clang-cl. Options start with / or -, and their case matters.
#include "toolchain/command_line/families.h"

#include "base/array.h"
#include "toolchain/command_line/response_file.h"

// Options whose value may be the next argument. So may that of `/Fo:` and its like.
static const char TAKE_A_VALUE[] =
    "AI D F FI FU I Tc Tp U o wd we wo analyze:log analyze:plugin analyze:ruleset "
    "analyze:rulesetdirectory diasdkdir experimental:log external:I headerUnit headerUnit:angle "
    "headerUnit:quote ifcMap ifcOutput ifcSearchDir imsvc reference scanDependencies "
    "sourceDependencies sourceDependencies:directives stdIfcDir vctoolsdir vctoolsversion "
    "winsdkdir winsdkversion winsysroot Xclang Xcuda-ptxas Xflang darwin-target-variant meabi "
    "mllvm mmlir mthread-model resource-dir target vfsoverlay x";

// Options that a path may follow at once, so that `/Fo/tmp/a.obj` is no file in a folder `/Fo`.
static const char JOIN_A_PATH[] =
    "AI FI FR FU Fa Fd Fe Fi Fm Fo Fp Fr I Tc Tp Yc Yu imsvc winsysroot";

static const char QUERIES[] = "? help HELP -help -version ### dumpmachine dumpversion";
static const char WRITE_DEPENDENCIES[] =
    "scanDependencies sourceDependencies sourceDependencies:directives";

// In rising order of precedence, as cl has it: with /P, even /E writes to a file.
typedef enum {
    STOP_AFTER_LINKING,
    STOP_AFTER_OBJECT,
    STOP_AFTER_ANALYSIS,
    STOP_AFTER_MODULE,
    STOP_AFTER_CHECKING,
    STOP_AT_STANDARD_OUTPUT,
    STOP_AT_PREPROCESSED_FILE,
} Stop;

static const char *const STOP_OPTIONS[] = {
    [STOP_AFTER_OBJECT] = "c",           [STOP_AFTER_ANALYSIS] = "-analyze",
    [STOP_AFTER_MODULE] = "-precompile", [STOP_AFTER_CHECKING] = "Zs fsyntax-only",
    [STOP_AT_STANDARD_OUTPUT] = "E EP",  [STOP_AT_PREPROCESSED_FILE] = "P",
};

typedef struct {
    Arena *arena;
    Invocation invocation;
    Stop stop;
    bool all_are_sources; // /TC or /TP.
    bool makes_library;   // /LD.
    // Each names a file or, with a final separator, a folder.
    const char *object;
    const char *program;
    const char *preprocessed;
    const char *precompiled_header; // From /Fp. /Yc writes it, and /Yu reads it.
    bool creates_header;
    bool shares_database; // With /Zi, cl updates a program database that other compiles share.
    Words sources;
    Words for_linker;
    Words for_driver; // From /clang:, which clang-cl hands to the gcc-style driver within it.
} Reading;

static bool is_option(const char *word)
{
    if (word[0] != '/') {
        return word[0] == '-' && word[1];
    }
    // An absolute path, as POSIX spells one. Only options have these in their first part.
    Slice rest = slice_of(word + 1);
    Slice first_part = slice_take(rest, slice_find_byte(rest, '/'));
    if (!file_is_build_input(word) || slice_contains(first_part, ":") ||
        slice_contains(first_part, "=") || list_prefix_size(JOIN_A_PATH, rest)) {
        return true;
    }
    // `/oa.obj`, but not `/opt/a.obj`.
    return word[1] == 'o' && first_part.size == rest.size && !file_is_source(word);
}

// Suffixes have no case here.
static bool has_source_suffix(const char *path)
{
    Slice suffix = file_suffix(path);
    return file_is_source(path) || slice_is_folded(suffix, ".cpp") ||
           slice_is_folded(suffix, ".cxx") || slice_is_folded(suffix, ".cc");
}

static void read_input(Reading *reading, const char *path, bool is_source)
{
    Invocation *invocation = &reading->invocation;
    invocation_add_input(reading->arena, invocation, path);
    if (is_source || has_source_suffix(path) || strcmp(path, "-") == 0) {
        invocation->source = invocation->source ? invocation->source : path;
        words_append(reading->arena, &reading->sources, path);
    }
}

static void read_option_with_value(Reading *reading, Slice name, const char *value)
{
    if (list_has("Fo o", name)) {
        reading->object = value;
    }
    if (list_has("Fe o", name)) {
        reading->program = value;
    } else if (slice_is(name, "Fi")) {
        reading->preprocessed = value;
    } else if (list_has("Tc Tp", name)) {
        read_input(reading, value, true);
    } else if (list_has(WRITE_DEPENDENCIES, name)) {
        invocation_note_product(&reading->invocation, slice_of(value));
    } else if (slice_is(name, "Fp")) {
        reading->precompiled_header = value;
    } else if (slice_is(name, "FI")) {
        words_append(reading->arena, &reading->invocation.inputs, value);
    } else if (slice_is(name, "clang")) {
        words_append(reading->arena, &reading->for_driver, value);
    } else if (slice_is(name, "mllvm")) {
        gcc_note_llvm_option(&reading->invocation, slice_of(value));
    } else if (slice_is(name, "Xclang")) {
        gcc_note_clang_option(&reading->invocation, value);
    }
}

// /Fofile, /Fo:file, /Tcfile, /ofile and /scanDependencies-.
static bool read_joined_option(Reading *reading, Slice option)
{
    static const char NAMES[] = "Fo Fe Fi Fp FI clang Tc Tp o scanDependencies "
                                "sourceDependencies sourceDependencies:directives";
    size_t size = list_prefix_size(NAMES, option);
    if (!size || size == option.size || list_prefix_size("openmp options:", option)) {
        return false;
    }
    read_option_with_value(reading, slice_take(option, size),
                           option.data + size + (option.data[size] == ':'));
    return true;
}

static void read_flag(Reading *reading, Slice option)
{
    Invocation *invocation = &reading->invocation;
    for (size_t stop = (size_t)reading->stop + 1; stop < COUNT_OF(STOP_OPTIONS); stop++) {
        reading->stop = list_has(STOP_OPTIONS[stop], option) ? (Stop)stop : reading->stop;
    }
    reading->all_are_sources |= list_has("TC TP", option);
    reading->makes_library |= list_has("LD LDd", option);
    invocation->query |= list_has(QUERIES, option) || list_prefix_size("print- -print-", option);
    reading->creates_header |= slice_starts_with(option, "Yc");
    reading->shares_database |= list_has("Zi ZI", option);
    invocation->wants_raw |= list_has("v fdiagnostics-parseable-fixits", option) ||
                             slice_starts_with(option, "fdiagnostics-format=sarif");
}

// Returns the last word that it took.
static const char *const *read_option(Reading *reading, const char *const *next)
{
    Slice option = slice_of(*next + 1);
    bool colon_parts_value = option.size == 3 && option.data[0] == 'F' && option.data[2] == ':';
    if (slice_is(option, "link")) {
        // What follows is the linker's, to the end of the command or of the response file's line.
        while (next[1] && strcmp(next[1], RESPONSE_LINE_END) != 0) {
            words_append(reading->arena, &reading->for_linker, *++next);
        }
    } else if (next[1] && (colon_parts_value || list_has(TAKE_A_VALUE, option))) {
        read_option_with_value(reading, colon_parts_value ? slice_take(option, 2) : option,
                               *++next);
    } else if (!read_joined_option(reading, option)) {
        read_flag(reading, option);
    }
    return next;
}

// The tool completes a name that is missing, is a folder's or lacks a suffix.
static const char *complete_name(Arena *arena, const char *name, const char *input,
                                 const char *suffix)
{
    Slice given = slice_of(name);
    if (!given.size || slice_ends_with(given, "\\") || slice_ends_with(given, "/")) {
        return arena_join(arena, name ? name : "", file_named_after(arena, input, suffix), "");
    }
    return file_suffix(name).size ? name : arena_join(arena, name, suffix, "");
}

static const char *choose_output(Arena *arena, const Reading *reading)
{
    const Invocation *invocation = &reading->invocation;
    const char *source = invocation->source ? invocation->source : invocation->input;
    switch (reading->stop) {
    case STOP_AT_PREPROCESSED_FILE:
        return complete_name(arena, reading->preprocessed, source, ".i");
    case STOP_AT_STANDARD_OUTPUT:
        return "-";
    case STOP_AFTER_CHECKING:
        return NULL;
    case STOP_AFTER_MODULE:
        return file_named_after(arena, source, ".pcm");
    case STOP_AFTER_ANALYSIS:
        return file_named_after(arena, source, ".plist");
    case STOP_AFTER_OBJECT:
        return complete_name(arena, reading->object, source, ".obj");
    default:
        return invocation->output ? invocation->output
                                  : complete_name(arena, reading->program, invocation->input,
                                                  reading->makes_library ? ".dll" : ".exe");
    }
}

// The words of /clang: may stop the driver earlier, or name its output or a dependency file.
static void read_driver_words(Arena *arena, Reading *reading)
{
    Invocation *invocation = &reading->invocation;
    bool names_output = false;
    for (size_t i = 0; i < reading->for_driver.count; i++) {
        names_output |= slice_starts_with(slice_of(reading->for_driver.items[i]), "-o");
    }
    words_append(arena, &reading->for_driver, invocation->source);
    Invocation driver = read_gcc(arena, "clang", reading->for_driver.items);
    invocation->dependency_file = driver.dependency_file;
    invocation->data_on_stdout |= driver.data_on_stdout;
    invocation->wants_raw |= driver.wants_raw;
    if (driver.kind == ROW_PREPROCESS && slice_is(slice_of(driver.output), "-")) {
        reading->stop = STOP_AT_STANDARD_OUTPUT;
    } else if (!driver.links && reading->stop == STOP_AFTER_LINKING) {
        reading->stop = STOP_AFTER_OBJECT;
    }
    if (names_output) {
        reading->object = driver.output;
    }
}

static void list_other_files(Arena *arena, Reading *reading)
{
    Invocation *invocation = &reading->invocation;
    for (size_t i = 1; reading->stop == STOP_AFTER_OBJECT && i < reading->sources.count; i++) {
        words_append(arena, &invocation->other_outputs,
                     complete_name(arena, reading->object, reading->sources.items[i], ".obj"));
    }
    if (reading->precompiled_header) {
        words_append(arena,
                     reading->creates_header ? &invocation->other_outputs : &invocation->inputs,
                     reading->precompiled_header);
    }
}

static Invocation conclude(Arena *arena, Reading *reading, ToolFamily family)
{
    Invocation *invocation = &reading->invocation;
    if (reading->for_driver.count && invocation->source) {
        read_driver_words(arena, reading);
    }
    invocation->links = reading->stop == STOP_AFTER_LINKING;
    for (size_t i = 0; invocation->links && i < reading->for_linker.count; i++) {
        link_note_word(arena, invocation, reading->for_linker.items[i]);
    }
    list_other_files(arena, reading);
    // link may update its last output.
    invocation->writes_afresh =
        !invocation->links && (family == TOOL_CLANG_CL || !reading->shares_database);
    if (reading->all_are_sources && !invocation->source) {
        invocation->source = invocation->input;
    }
    invocation->query |= !invocation->input;
    invocation->output = invocation->input ? choose_output(arena, reading) : NULL;
    invocation_note_product(invocation, slice_of(invocation->output));
    invocation->kind = invocation->links                          ? ROW_LINK
                       : reading->stop >= STOP_AT_STANDARD_OUTPUT ? ROW_PREPROCESS
                                                                  : ROW_COMPILE;
    // clang-cl may run link.exe.
    invocation->diagnoses_on_stdout = family == TOOL_CL || invocation->links;
    return *invocation;
}

Invocation read_cl(Arena *arena, ToolFamily family, const char *const *arguments)
{
    Reading reading = {.arena = arena};
    bool only_inputs = false;
    for (const char *const *next = arguments; *next; next++) {
        if (!**next || strcmp(*next, RESPONSE_LINE_END) == 0) {
            continue;
        }
        if (only_inputs || !is_option(*next)) {
            read_input(&reading, *next, false);
        } else if (strcmp(*next, "--") == 0) {
            only_inputs = true;
        } else {
            next = read_option(&reading, next);
        }
    }
    return conclude(arena, &reading, family);
}

bool cl_option_takes_value(Slice option)
{
    return list_has(TAKE_A_VALUE, slice_skip(option, 1));
}
