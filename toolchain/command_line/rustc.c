// rustc's command line.
#include "toolchain/command_line/families.h"

static const char TAKE_A_VALUE[] =
    "-o -l -A -C -D -F -L -W -Z --allow --cap-lints --cfg --check-cfg --codegen --color "
    "--crate-name --crate-type --deny --diagnostic-width --edition --emit --env-set --error-format "
    "--explain --extern --forbid --force-warn --json --out-dir --print --remap-path-prefix "
    "--remap-path-scope --sysroot --target --warn";

// What --emit can ask for. The first that is asked for is the job's output.
typedef enum {
    EMIT_LINK,
    EMIT_OBJECT,
    EMIT_ASSEMBLY,
    EMIT_BITCODE,
    EMIT_IR,
    EMIT_MIR,
    EMIT_METADATA,
    EMIT_DEPENDENCIES,
    EMIT_COUNT,
} Emit;

static const struct {
    const char *name;
    const char *suffix;
} EMITTED[EMIT_COUNT] = {
    {"link", ""},       {"obj", ".o"},   {"asm", ".s"},          {"llvm-bc", ".bc"},
    {"llvm-ir", ".ll"}, {"mir", ".mir"}, {"metadata", ".rmeta"}, {"dep-info", ".d"},
};

typedef struct {
    Arena *arena;
    Invocation invocation;
    const char *crate_name;
    Words crate_types;
    const char *extra_filename;
    const char *out_dir;
    const char *named_output; // From -o.
    Slice target;
    bool is_test;
    bool emits[EMIT_COUNT];
    const char *emitted_paths[EMIT_COUNT]; // Those that --emit itself names.
} Reading;

bool rustc_option_takes_value(Slice option)
{
    return list_has(TAKE_A_VALUE, option);
}

// --emit=link,asm=path
static void read_emit(Reading *reading, Slice list)
{
    while (list.size) {
        Slice path = slice_split(&list, ',');
        Slice name = slice_split(&path, '=');
        for (size_t i = 0; i < EMIT_COUNT; i++) {
            if (slice_is(name, EMITTED[i].name)) {
                reading->emits[i] = true;
                reading->emitted_paths[i] = path.size ? arena_string(reading->arena, path) : NULL;
            }
        }
    }
}

static void read_codegen(Reading *reading, Slice setting)
{
    if (slice_accept(&setting, "extra-filename=") || slice_accept(&setting, "extra_filename=")) {
        reading->extra_filename = setting.size ? setting.data : "";
    } else if (slice_accept(&setting, "llvm-args=") || slice_accept(&setting, "llvm_args=")) {
        gcc_note_llvm_option(&reading->invocation, setting);
    }
    reading->invocation.wants_raw |= slice_contains(setting, "--no-demangle");
}

// --print=what[=file]
static void read_print(Reading *reading, Slice request)
{
    // These two are printed in the course of a build.
    reading->invocation.query |=
        !list_has("link-args native-static-libs", slice_split(&request, '='));
    if (request.size) {
        invocation_add_output(reading->arena, &reading->invocation, request.data);
    } else {
        reading->invocation.data_on_stdout = true;
    }
}

// -l [kind[:modifiers]=]name[:new name]
static void read_library(Reading *reading, Slice text)
{
    Slice kind = slice_contains(text, "=") ? slice_split(&text, '=') : SLICE("");
    const char *name = arena_string(reading->arena, slice_split(&text, ':'));
    if (slice_contains(kind, "+verbatim")) {
        name = arena_join(reading->arena, ":", name, "");
    } else if (slice_starts_with(kind, "static")) {
        name = arena_join(reading->arena, ":lib", name, ".a");
    }
    words_append(reading->arena, &reading->invocation.libraries, name);
}

static void read_option(Reading *reading, Slice option, const char *value)
{
    Arena *arena = reading->arena;
    Invocation *invocation = &reading->invocation;
    Slice text = slice_of(value);
    const char *equals = strchr(value, '=');
    invocation->query |= slice_is(text, "help") && list_has("-C --codegen -W --warn -Z", option);
    if (slice_is(option, "-o")) {
        reading->named_output = value;
    } else if (slice_is(option, "--out-dir")) {
        reading->out_dir = value;
    } else if (slice_is(option, "--crate-name")) {
        reading->crate_name = value;
    } else if (slice_is(option, "--crate-type")) {
        words_append_all(arena, &reading->crate_types, words_split(arena, text, ',').items);
    } else if (slice_is(option, "--target")) {
        reading->target = text;
    } else if (slice_is(option, "--emit")) {
        read_emit(reading, text);
    } else if (slice_is(option, "--extern") && equals) {
        words_append(arena, &invocation->inputs, equals + 1);
    } else if (slice_is(option, "-l")) {
        read_library(reading, text);
    } else if (slice_is(option, "-L")) {
        words_append(arena, &invocation->library_folders, equals ? equals + 1 : value);
    } else if (list_has("-C --codegen", option)) {
        read_codegen(reading, text);
    } else if (slice_is(option, "--error-format")) {
        invocation->wants_raw |= slice_contains(text, "json");
    } else if (slice_is(option, "--print")) {
        read_print(reading, text);
    } else if (slice_is(option, "-Z")) {
        invocation->data_on_stdout |= slice_starts_with(text, "unpretty");
    }
}

static const char *shared_suffix(Slice target)
{
    return target.size == 0                    ? OS_TRAITS.library_suffix
           : slice_contains(target, "windows") ? ".dll"
           : slice_contains(target, "apple")   ? ".dylib"
           : slice_contains(target, "wasm")    ? ".wasm"
                                               : ".so";
}

// The crate's name, which has no hyphens, or the name of a program made from it, which may.
static const char *name_of_crate(const Reading *reading, Slice stem, bool keeps_hyphens)
{
    char *name = arena_string(reading->arena, stem);
    for (char *hyphen; !keeps_hyphens && (hyphen = strchr(name, '-'));) {
        *hyphen = '_';
    }
    return arena_join(reading->arena, name, reading->extra_filename, "");
}

static const char *linked_name(const Reading *reading, Slice type, Slice crate, Slice stem)
{
    Arena *arena = reading->arena;
    const char *shared = shared_suffix(reading->target);
    bool unix_names = !list_has(".dll .wasm", slice_of(shared));
    const char *library = name_of_crate(reading, crate, false);
    if (list_has("lib rlib", type)) {
        return arena_join(arena, "lib", library, ".rlib");
    }
    if (slice_is(type, "staticlib")) {
        return slice_contains(reading->target, "msvc") ? arena_join(arena, library, ".lib", "")
                                                       : arena_join(arena, "lib", library, ".a");
    }
    if (list_has("dylib cdylib proc-macro", type)) {
        return arena_join(arena, unix_names ? "lib" : "", library, shared);
    }
    const char *suffix = unix_names ? "" : strcmp(shared, ".dll") == 0 ? ".exe" : shared;
    return arena_join(arena, name_of_crate(reading, stem, true), suffix, "");
}

static size_t count_unnamed(const Reading *reading)
{
    size_t count = 0;
    for (size_t i = 0; i < EMIT_COUNT; i++) {
        count += reading->emits[i] && !reading->emitted_paths[i];
    }
    return count;
}

// -o names the file if only one needs a name. If several do, it gives their folder and stem.
static const char *emitted_path(const Reading *reading, Emit emit, const char *crate_type)
{
    Arena *arena = reading->arena;
    const char *named = reading->named_output;
    if (reading->emitted_paths[emit] || (named && count_unnamed(reading) == 1)) {
        return reading->emitted_paths[emit] ? reading->emitted_paths[emit] : named;
    }
    const char *source = reading->invocation.source;
    Slice crate = reading->crate_name        ? slice_of(reading->crate_name)
                  : strcmp(source, "-") != 0 ? file_stem(source)
                                             : SLICE("rust_out");
    Slice stem = named ? file_stem(named) : crate;
    const char *name =
        emit == EMIT_LINK
            ? linked_name(reading, slice_of(crate_type), crate, stem)
            : arena_join(arena, emit == EMIT_METADATA ? "lib" : "",
                         name_of_crate(reading, stem, emit != EMIT_METADATA), EMITTED[emit].suffix);
    return os_path_join(
        arena, named ? arena_string(arena, os_path_folder(slice_of(named))) : reading->out_dir,
        name);
}

static void add_output(Reading *reading, Emit emit, const char *crate_type)
{
    Invocation *invocation = &reading->invocation;
    const char *path = emitted_path(reading, emit, crate_type);
    invocation_note_product(invocation, slice_of(path));
    if (emit == EMIT_DEPENDENCIES) {
        invocation->dependency_file = path;
    } else if (invocation->output) {
        words_append(reading->arena, &invocation->other_outputs, path);
    }
    invocation->output = invocation->output ? invocation->output : path;
}

static void name_outputs(Reading *reading)
{
    bool has_emit = false;
    for (size_t i = 0; i < EMIT_COUNT; i++) {
        has_emit |= reading->emits[i];
    }
    reading->emits[EMIT_LINK] |= !has_emit;
    if (reading->is_test || !reading->crate_types.count) {
        reading->crate_types = (Words){0};
        words_append(reading->arena, &reading->crate_types, "bin");
    }
    for (size_t i = 0; reading->emits[EMIT_LINK] && i < reading->crate_types.count; i++) {
        const char *type = reading->crate_types.items[i];
        add_output(reading, EMIT_LINK, type);
        reading->invocation.links |= !list_has("lib rlib staticlib", slice_of(type));
    }
    for (size_t i = EMIT_LINK + 1; i < EMIT_COUNT; i++) {
        if (reading->emits[i]) {
            add_output(reading, (Emit)i, NULL);
        }
    }
}

// Returns whether it took `next` as well.
static bool read_any_option(Reading *reading, const char *word, const char *next)
{
    Slice option = slice_of(word);
    const char *joined = NULL;
    char letter[] = {'-', '\0', '\0'};
    if (word[1] == '-') {
        joined = strchr(word, '=');
        option = joined ? slice_between(word, joined++) : option;
    } else {
        // Options of one letter may share a word, as in -vV.
        word += 1 + strspn(word + 1, "gOv");
        letter[1] = *word;
        option = slice_of(letter);
        joined = *word && word[1] ? word + 1 : NULL;
    }
    reading->invocation.query |= list_has("-V -h --version --help --explain", option);
    reading->is_test |= slice_is(option, "--test");
    if (!list_has(TAKE_A_VALUE, option) || (!joined && !next)) {
        return false;
    }
    read_option(reading, option, joined ? joined : next);
    return !joined;
}

Invocation read_rustc(Arena *arena, const char *const *arguments)
{
    Reading reading = {.arena = arena,
                       .invocation = {.kind = ROW_COMPILE, .writes_afresh = true},
                       .extra_filename = "",
                       .out_dir = ""};
    Invocation *invocation = &reading.invocation;
    for (const char *const *next = arguments; *next; next++) {
        if ((*next)[0] == '-' && (*next)[1]) {
            next += read_any_option(&reading, *next, next[1]);
        } else if (!invocation->source && **next != '+' && !slice_is(tool_name(*next), "rustc")) {
            // rustup takes +toolchain, and clippy-driver is handed rustc's own path.
            invocation->source = *next;
            invocation_add_input(arena, invocation, *next);
        }
    }
    invocation->query |= !invocation->source;
    if (invocation->source) {
        name_outputs(&reading);
    }
    return *invocation;
}
