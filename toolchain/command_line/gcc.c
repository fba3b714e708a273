// The command line of gcc, clang and the drivers that follow them.
#include "toolchain/command_line/gcc.h"

#include "base/array.h"

// Options whose value is the next argument, which may itself look like an option or a source.
static const char TAKE_A_VALUE[] =
    "-o -x -A -B -D -F -G -I -J -L -T -U -b -e -h -l -u -z -Hd -Hf -MF -MJ -MQ -MT -Tbss -Tdata "
    "-Ttext -Xanalyzer -Xassembler -Xclang -Xcompiler -Xcuda-fatbinary -Xcuda-ptxas -Xf -Xflang "
    "-Xlinker -Xpreprocessor -allowable_client -arch -arcmt-migrate-report-output -aux-info "
    "-bundle_loader -ccc-arcmt-migrate -ccc-gcc-name -ccc-install-dir -ccc-objcmt-migrate "
    "-client_name -compatibility_version -current_version -cxx-isystem -darwin-target-variant "
    "-darwin-target-variant-triple -dependency-dot -dependency-file -dsym-dir -dumpbase "
    "-dumpbase-ext -dumpdir -dylib_file -exported_symbols_list -fdebug-compilation-dir "
    "-fexperimental-openacc-macro-override -filelist -fintrinsic-modules-path "
    "-fmodules-user-build-path -force_load -framework -gcc-toolchain -gen-cdb-fragment-path "
    "-hlsl-entry -iapinotes-modules -idirafter -iframework -iframeworkwithsysroot -imacros "
    "-imultiarch -imultilib -include -include-pch -index-store-path -init -install_name -iprefix "
    "-iquote -isysroot -isystem -isystem-after -ivfsoverlay -iwithprefix -iwithprefixbefore "
    "-iwithsysroot -meabi -mllvm -mmlir -module-dependency-dir -module-dir -mthread-model "
    "-order_file -resource-dir -rpath -serialize-diagnostics -specs -stdlib++-isystem -target "
    "-umbrella -undefined -unexported_symbols_list -vfsoverlay -weak_framework -weak_library "
    "-working-directory -wrapper --analyzer-output --assert --config --define-macro --dump "
    "--dumpbase --dumpbase-ext --dumpdir --entry --for-assembler --for-linker --force-link "
    "--imacros --include --include-directory --include-directory-after --include-prefix "
    "--include-with-prefix --include-with-prefix-after --include-with-prefix-before --language "
    "--library-directory --output --param --prefix --serialize-diagnostics --specs --std "
    "--sysroot --undefine-macro";

static const char QUERIES[] =
    "--version --help -help --target-help --help-hidden -### -dumpversion -dumpfullversion "
    "-dumpmachine -dumpspecs -ccc-print-phases -ccc-print-bindings -fdriver-only";

// A fix-it or a patch is source code, to be inserted as it is.
static const char WANT_RAW[] =
    "-v --verbose --no-demangle -fdiagnostics-parseable-fixits -fdiagnostics-generate-patch";

static const struct {
    const char *options;
    const char *suffix;
} STOPS[] = {
    [STOP_AFTER_OBJECT] = {"-c --compile", ".o"},
    [STOP_AFTER_ASSEMBLY] = {"-S --assemble", ".s"},
    [STOP_AFTER_SYNTAX_TREE] = {"-emit-ast", ".ast"},
    [STOP_AFTER_ANALYSIS] = {"--analyze", ".plist"},
    [STOP_AFTER_REWRITING] = {"-rewrite-objc -rewrite-legacy-objc", ".cpp"},
    [STOP_AFTER_CHECKING] = {"-fsyntax-only -verify-pch -module-file-info", NULL},
    [STOP_AFTER_MODULE] = {"--precompile", ".pcm"},
    [STOP_AFTER_PREPROCESSING] = {"-E --preprocess", NULL},
    [STOP_AFTER_DEPENDENCIES] = {"-M -MM --dependencies --user-dependencies", NULL},
};

bool gcc_option_takes_value(Slice option)
{
    return list_has(TAKE_A_VALUE, option) ||
           list_prefix_size("-Xarch_ -Xopenmp-target -Xoffload-linker", option);
}

void gcc_note_clang_option(Invocation *invocation, const char *option)
{
    invocation->data_on_stdout |= strstr(option, "-dump") || strstr(option, "-ast-");
    // It may be the value of the option before, as after `-Xclang -mllvm`.
    invocation->wants_raw |= slice_starts_with(slice_of(option), "-print-");
    invocation_note_product(invocation, slice_of(option));
}

void gcc_note_llvm_option(Invocation *invocation, Slice option)
{
    slice_accept(&option, "-");
    slice_accept(&option, "-");
    invocation->wants_raw |=
        slice_starts_with(option, "print-") || slice_starts_with(option, "debug");
}

static void read_input(GccReading *reading, const char *path)
{
    Invocation *invocation = &reading->invocation;
    bool by_suffix = reading->language.size == 0 || slice_is(reading->language, "none");
    invocation_add_input(reading->arena, invocation, path);
    bool is_source = !by_suffix || file_is_source(path) || strcmp(path, "-") == 0;
    bool is_header =
        by_suffix ? file_is_header(path) : slice_contains(reading->language, "-header");
    // Makefiles often list headers among the inputs, where they decide nothing.
    if (is_source && (!invocation->source || (reading->source_is_header && !is_header))) {
        invocation->source = path;
        reading->source_is_header = is_header;
        invocation->skips_preprocessor = by_suffix
                                             ? list_has(".s .i .ii .mi .mii .ll", file_suffix(path))
                                             : list_has("assembler ir", reading->language) ||
                                                   slice_ends_with(reading->language, "cpp-output");
    }
    if (is_source && !is_header) {
        words_append(reading->arena, &reading->sources, path);
    }
    reading->has_objects = reading->has_objects || (!is_source && file_is_build_input(path));
}

// `tool` is the first letter of linker, preprocessor or assembler.
static void read_passed_word(GccReading *reading, char tool, const char *word)
{
    Slice text = slice_of(word);
    if (tool == 'l' || tool == 'p') {
        words_append(reading->arena,
                     tool == 'l' ? &reading->for_linker : &reading->for_preprocessor, word);
    } else if (tool == 'a' && slice_starts_with(text, "-a") && !slice_contains(text, "=")) {
        reading->invocation.data_on_stdout = true; // A listing.
    }
}

// -Wl,a,b and its like.
static void read_passed_options(GccReading *reading, char tool, Slice list)
{
    Words words = words_split(reading->arena, list, ',');
    for (size_t i = 0; i < words.count; i++) {
        read_passed_word(reading, tool, words.items[i]);
    }
}

static void read_option_with_value(GccReading *reading, Slice option, const char *value)
{
    Arena *arena = reading->arena;
    Invocation *invocation = &reading->invocation;
    if (list_has("-o --output", option)) {
        invocation->output = value;
    } else if (list_has("-x --language", option)) {
        reading->language = slice_of(value);
        reading->makes_header_unit |=
            list_has("c++-user-header c++-system-header c++-header-unit-header", reading->language);
    } else if (slice_is(option, "-MF")) {
        invocation->dependency_file = value;
    } else if (list_has("-MJ -aux-info -fmodule-output -fdeps-file", option)) {
        invocation_add_output(arena, invocation, value);
    } else if (list_has("-include --include -imacros --imacros -include-pch", option)) {
        words_append(arena, &invocation->inputs, value);
    } else if (slice_is(option, "-fmodule-file")) {
        words_append(arena, &invocation->inputs,
                     strchr(value, '=') ? strchr(value, '=') + 1 : value);
    } else if (list_has("-Xlinker -Xpreprocessor -Xassembler", option)) {
        read_passed_word(reading, option.data[2], value);
    } else if (list_has("--for-linker --for-assembler", option)) {
        read_passed_word(reading, option.data[6], value);
    } else if (list_has("-l -L -T -filelist -force_load --library-directory", option)) {
        read_passed_word(reading, 'l', option.data[1] == '-' ? "-L" : arena_string(arena, option));
        read_passed_word(reading, 'l', value);
    } else if (slice_is(option, "-Xclang")) {
        gcc_note_clang_option(invocation, value);
        // As CMake gives it: -Xclang -include-pch -Xclang FILE.
        if (value[0] != '-' && slice_is(file_suffix(value), ".pch")) {
            words_append(arena, &invocation->inputs, value);
        }
    } else if (slice_is(option, "-mllvm")) {
        gcc_note_llvm_option(invocation, slice_of(value));
    } else if (list_has("-target --target", option)) {
        reading->for_windows = strstr(value, "windows") || strstr(value, "mingw");
    } else if (list_has("-dumpdir --dumpdir", option)) {
        reading->dump_prefix = value;
    } else if (slice_is(option, "-working-directory")) {
        invocation->folder = value;
    } else if (slice_is(option, "-wrapper")) {
        invocation->has_own_wrapper = true;
    } else if (!slice_is(option, "-I")) {
        // Any other file that goes to a standard stream, such as that of --serialize-diagnostics.
        invocation_note_product(invocation, slice_of(value));
    }
}

// -ofile, --output=file and their like.
static bool read_joined_option(GccReading *reading, Slice option)
{
    static const char NAMES[] =
        "-o -x -l -L -T -MF -MJ --output= --language= --include= --for-linker= "
        "--library-directory= "
        "--target= -fmodule-output= -fdeps-file= -fmodule-file= -mllvm= -working-directory=";
    size_t size = list_prefix_size(NAMES, option);
    // The last are clang's only other options that start with `o`.
    if (!size || size == option.size || slice_is(option, "-object") ||
        list_prefix_size("-object-file-name -objcmt-", option)) {
        return false;
    }
    Slice name = slice_take(option, size - (option.data[size - 1] == '='));
    read_option_with_value(reading, name, option.data + size);
    return true;
}

// Options that start with -f, and perhaps have a value after an equals sign.
static void read_feature(GccReading *reading, Slice option)
{
    Invocation *invocation = &reading->invocation;
    Slice value = option;
    Slice name = slice_split(&value, '=');
    if (list_has("-fdiagnostics-format -fdiagnostics-set-output", name)) {
        invocation->wants_raw |=
            slice_starts_with(value, "json") || slice_starts_with(value, "sarif");
    } else if (slice_starts_with(name, "-fdump-") || slice_starts_with(name, "-fopt-info")) {
        invocation_note_product(invocation, slice_is(value, "stdout") ? SLICE("-") : value);
        invocation->wants_raw |= slice_is(value, "stderr") && slice_starts_with(name, "-fdump-");
    } else {
        invocation_note_product(invocation, value); // As of -ftime-trace=FILE.
    }
    reading->makes_header_unit |= list_has("-fmodule-header -fmodules-ts", name);
    invocation->makes_only_module |= slice_is(option, "-fmodule-only");
    reading->writes_module |= slice_is(option, "-fmodule-output");
}

// gcc takes any start of a long option that no other shares, and refuses those that are shared.
static Slice in_full(const char *word)
{
    static const char OPTIONS[] =
        "--assemble --compile --dependencies --preprocess --user-dependencies --verbose --version "
        "--write-dependencies --write-user-dependencies";
    const char *found = word[1] == '-' && word[2] ? strstr(OPTIONS, word) : NULL;
    return found ? (Slice){found, strcspn(found, " ")} : slice_of(word);
}

static void read_flag(GccReading *reading, const char *word)
{
    Invocation *invocation = &reading->invocation;
    Slice option = in_full(word);
    for (size_t stop = (size_t)reading->stop + 1; stop < COUNT_OF(STOPS); stop++) {
        if (list_has(STOPS[stop].options, option)) {
            reading->stop = (GccStop)stop;
            reading->suffix = STOPS[stop].suffix;
        }
    }
    invocation->query |=
        list_has(QUERIES, option) || list_prefix_size("-print- --print- --help=", option);
    invocation->wants_raw |= list_has(WANT_RAW, option);
    invocation->pipes |= list_has("-pipe --pipe", option);
    reading->makes_archive |= slice_is(option, "--emit-static-lib");
    reading->emits_llvm |= slice_is(option, "-emit-llvm");
    reading->lists_settings |= list_has("-dM -v", option);
    reading->writes_dependencies |=
        list_has("-MD -MMD --write-dependencies --write-user-dependencies", option);
    reading->splits_debug_info |= slice_is(option, "-gsplit-dwarf");
    if (word[1] == 'f') {
        read_feature(reading, option);
    } else if (slice_is(option, "-static")) {
        read_passed_word(reading, 'l', word);
    }
}

// There, -MD and -MMD take the file as their value.
static void read_preprocessor_words(GccReading *reading)
{
    const Words *words = &reading->for_preprocessor;
    for (size_t i = 0; i + 1 < words->count; i++) {
        if (list_has("-MD -MMD -MF", slice_of(words->items[i]))) {
            reading->invocation.dependency_file = words->items[++i];
        }
    }
}

static Invocation conclude(GccReading *reading)
{
    Invocation *invocation = &reading->invocation;
    if (reading->source_is_header && reading->has_objects) {
        reading->source_is_header = false;
        invocation->source = NULL;
    }
    invocation->source_count = reading->sources.count;
    invocation->links = reading->stop == STOP_AFTER_LINKING && !reading->source_is_header;
    read_preprocessor_words(reading);
    gcc_name_outputs(reading);
    if (invocation->links && reading->for_linker.count) {
        ld_read_words(reading->arena, invocation, reading->for_linker.items);
        if (invocation->input && !invocation->output) {
            gcc_name_outputs(reading);
        }
    }
    // Libraries alone can make a program, but `gcc -lm` only tries the driver.
    invocation->query |= !invocation->input &&
                         !(invocation->links && reading->for_linker.count && invocation->output);
    invocation_note_product(invocation, slice_of(invocation->output));
    invocation_note_product(invocation, slice_of(invocation->dependency_file));

    invocation->kind = invocation->links ? (reading->makes_archive ? ROW_ARCHIVE : ROW_LINK)
                       : reading->stop >= STOP_AFTER_PREPROCESSING ? ROW_PREPROCESS
                                                                   : ROW_COMPILE;
    // How Meson and Kbuild learn what the compiler is: `cc -E -dM -`, or `echo __GNUC__ | cc -E -`.
    if (invocation->kind == ROW_PREPROCESS && slice_is(slice_of(invocation->input), "-") &&
        (reading->lists_settings || slice_is(slice_of(invocation->output), "-"))) {
        invocation->kind = ROW_PROBE;
    }
    return *invocation;
}

// Most of a command is macros, folders, warnings and the like, which say nothing that we need.
static bool is_plain_setting(Slice option)
{
    return strchr("DIUWOm", option.data[1]) && !slice_is(option, "-module-file-info") &&
           !slice_starts_with(option, "-mllvm=");
}

Invocation read_gcc(Arena *arena, const char *tool, const char *const *arguments)
{
    GccReading reading = {
        .arena = arena,
        .invocation.writes_afresh = true,
        .dump_prefix = "",
        .for_windows = tool_is_for_windows(tool),
    };
    invocation_reserve_inputs(arena, &reading.invocation, arguments);
    for (const char *const *next = arguments; *next; next++) {
        Slice word = slice_of(*next);
        if (word.size < 2 || word.data[0] != '-') {
            read_input(&reading, *next);
        } else if (next[1] && gcc_option_takes_value(word)) {
            read_option_with_value(&reading, word, *++next);
        } else if (word.size > 4 && word.data[1] == 'W' && word.data[3] == ',') {
            read_passed_options(&reading, word.data[2], slice_skip(word, 4));
        } else if (!is_plain_setting(word) && !read_joined_option(&reading, word)) {
            read_flag(&reading, *next);
        }
    }
    return conclude(&reading);
}
