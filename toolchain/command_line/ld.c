// The command line of the GNU linkers, lld, mold and Apple's ld.
#include "toolchain/command_line/families.h"

// Options are listed without their dashes, since the linkers take one or two.
static const char NAME_AN_INPUT[] =
    "T script dT default-script c mri-script version-script dynamic-list retain-symbols-file "
    "export-dynamic-symbol-list just-symbols symbol-ordering-file filelist force_load order_file "
    "exported_symbols_list unexported_symbols_list bundle_loader";
static const char NAME_AN_OUTPUT[] =
    "Map map out-implib output-def why-extract print-archive-stats";
static const char TAKE_ANOTHER_VALUE[] =
    "o output l library L library-path dependency-file A F G I O P R Y a b e f h m u y z Tbss "
    "Tdata Tldata-segment Trodata-segment Ttext Ttext-segment arch architecture assert audit "
    "auxiliary base_file compatibility_version current_version defsym depaudit dynamic-linker "
    "entry error-handling-script exclude-libs export-dynamic-symbol file-alignment filter fini "
    "format framework gpsize hash-style heap ignore-unresolved-symbol image-base init "
    "install_name lto_library major-image-version major-os-version major-subsystem-version "
    "minor-image-version minor-os-version minor-subsystem-version mllvm object_path_lto oformat "
    "plugin plugin-opt require-defined rpath rpath-link section-alignment section-start soname "
    "sort-section spare-dynamic-tags stack subsystem syslibroot sysroot task-link trace-symbol "
    "undefined version-exports-section wrap";

static const char PRINT_REPORTS[] = "M print-map cref t trace verbose print-memory-usage";

typedef struct {
    Arena *arena;
    Invocation *invocation;
    bool only_archives; // After -static or -Bstatic.
} Reading;

// GNU ld takes any start of an option that no other shares.
static bool abbreviates(Slice name, const char *shortest, const char *option)
{
    return slice_starts_with(name, shortest) &&
           slice_equals(name, slice_take(slice_of(option), name.size));
}

static void read_library(Reading *reading, const char *name)
{
    Invocation *invocation = reading->invocation;
    if (name[0] == ':') {
        invocation->input = invocation->input ? invocation->input : name + 1;
    } else if (reading->only_archives) {
        name = arena_join(reading->arena, ":lib", name, ".a");
    }
    words_append(reading->arena, &invocation->libraries, name);
}

static void read_option_with_value(Reading *reading, Slice name, const char *value)
{
    Invocation *invocation = reading->invocation;
    if (list_has("o output", name)) {
        invocation->output = value;
        invocation->alternative_output = NULL;
    } else if (list_has("l library", name)) {
        read_library(reading, value);
    } else if (list_has("L library-path", name)) {
        words_append(reading->arena, &invocation->library_folders, value);
    } else if (slice_is(name, "dependency-file")) {
        invocation->dependency_file = value;
    } else if (list_has("mllvm plugin-opt", name)) {
        gcc_note_llvm_option(invocation, slice_of(value));
    } else if (list_has(NAME_AN_INPUT, name)) {
        words_append(reading->arena, &invocation->inputs, value);
    } else if (list_has(NAME_AN_OUTPUT, name)) {
        invocation_add_output(reading->arena, invocation, value);
    }
}

static void read_flag(Reading *reading, Slice name)
{
    Invocation *invocation = reading->invocation;
    invocation->query |= list_has("version help target-help", name);
    invocation->wants_raw |=
        abbreviates(name, "no-dem", "no-demangle") || slice_is(name, "no_demangle");
    invocation->data_on_stdout |= list_has(PRINT_REPORTS, name);
    // gold's.
    invocation->writes_afresh &= !slice_starts_with(name, "incremental");
    if (list_has("static Bstatic dn non_shared Bdynamic dy call_shared", name)) {
        reading->only_archives = !list_has("Bdynamic dy call_shared", name);
    }
}

// -ofile, -lname, -Lfolder and -Tscript. Long options that start with `o` need two dashes, except
// Apple's and -orphan-handling, and lld's that start with `l` have a hyphen after `lto`.
static bool has_joined_value(Slice word)
{
    return word.size > 2 && strchr("olLT", word.data[1]) &&
           !list_prefix_size("-objc_ -orphan-handling -lto-", word);
}

// Returns whether it took `next` as well.
static bool read_option(Reading *reading, Slice word, const char *next)
{
    Slice value = slice_skip(word, slice_starts_with(word, "--") ? 2 : 1);
    bool has_equals = slice_contains(value, "=");
    Slice name = slice_split(&value, '=');
    if (slice_starts_with(word, "--") && abbreviates(name, "outp", "output")) {
        name = SLICE("output");
    }
    bool takes_value = list_has(TAKE_ANOTHER_VALUE, name) || list_has(NAME_AN_INPUT, name) ||
                       list_has(NAME_AN_OUTPUT, name);
    if (takes_value && (has_equals ? value.size > 0 : next != NULL)) {
        read_option_with_value(reading, name, has_equals ? value.data : next);
        return !has_equals;
    }
    if (!takes_value && has_joined_value(word)) {
        read_option_with_value(reading, slice_take(name, 1), word.data + 2);
    } else {
        read_flag(reading, name);
    }
    return false;
}

void ld_read_words(Arena *arena, Invocation *invocation, const char *const *words)
{
    Reading reading = {.arena = arena, .invocation = invocation};
    for (const char *const *next = words; *next; next++) {
        Slice word = slice_of(*next);
        // clang hands this on to link or lld-link.
        if (slice_is_folded(slice_skip(word, 1), "demangle:no")) {
            invocation->wants_raw = true;
        } else if (!slice_starts_with(word, "-")) {
            invocation_add_input(arena, invocation, *next);
        } else {
            next += read_option(&reading, word, next[1]);
        }
    }
}

Invocation read_ld(Arena *arena, const char *tool, const char *const *arguments)
{
    Invocation invocation = {.kind = ROW_LINK,
                             .output = tool_is_for_windows(tool) ? "a.exe" : "a.out",
                             .links = true,
                             .writes_afresh = true};
    invocation_reserve_inputs(arena, &invocation, arguments);
    ld_read_words(arena, &invocation, arguments);
    for (const char *const *next = arguments; *next; next++) {
        invocation.wants_raw |= strcmp(*next, "-v") == 0;
    }
    invocation.query |= !invocation.inputs.count && !invocation.libraries.count;
    invocation_note_product(&invocation, slice_of(invocation.output));
    invocation_note_product(&invocation, slice_of(invocation.dependency_file));
    return invocation;
}
