// Options pass by lists of those known to be safe, since many others write files even with -M.
#include "toolchain/command_line/listing.h"

#include "toolchain/command_line/families.h"

// In these lists, a word stands for every option that starts with it.
static const char KEPT[] =
    "-D -U -I -F -A -B -O -m -ansi -arch -std= --std -stdlib -nostd -nobuiltininc -undef "
    "-trigraphs -pthread -include -imacros -isystem -iquote -idirafter -iprefix -iwithprefix "
    "-iwithsysroot -isysroot -iframework -imultilib -imultiarch -cxx-isystem -ivfsoverlay -specs "
    "--specs --sysroot -target --target --gcc-toolchain --gcc-install-dir -gcc-toolchain "
    "-resource-dir -no-canonical-prefixes --driver-mode --no-default-config --define-macro "
    "--undefine-macro --include --imacros -ObjC";

static const char DROPPED[] =
    "-c -S -o -M -W -w -g -v -l -L -T -e -u -z -s -H -pg -pie -pipe -pedantic -no-pie -nolibc "
    "-nodefaultlibs -nostartfiles -rdynamic -rpath -rtlib -framework -Qunused-arguments -Rpass "
    "-Xlinker -Xassembler -mllvm -dumpbase -dumpdir -aux-info -index-store-path -dynamiclib "
    "-install_name -integrated-as -no-integrated-as --output --compile --param --coverage "
    "--serialize-diagnostics --save-temps --pedantic --rtlib --static --shared --write-";

// What follows -f or -fno-, in the options that set a macro or change how text is read.
static const char KEPT_FEATURES[] =
    "pic PIC pie PIE exceptions cxx-exceptions rtti openmp openacc fast-math finite-math-only "
    "math-errno trapping-math signed-zeros associative-math reciprocal-math unsafe-math rounding-"
    "math signaling-nans fp-model excess-precision signed-char unsigned-char short-wchar short-"
    "enums freestanding hosted builtin inline gnu stack-protector sanitize= cf-protection hardened "
    "coroutines concepts contracts reflection char8_t aligned- sized-deallocation threadsafe-"
    "statics ms- declspec blocks objc- abi-version experimental-library input-charset exec-charset "
    "operator-names dollars-in-identifiers weak asynchronous-unwind-tables dwarf2-cfi-asm "
    "canonical-system-headers max-include-depth";

// These change what is read, and cannot be repeated safely.
static const char REFUSED[] =
    "-fmodule -fcxx-modules -fpreprocessed -fdirectives-only -working-directory -wrapper -module-";

static const char LANGUAGES[] = "c c++ objective-c objective-c++ assembler-with-cpp c-header "
                                "c++-header objective-c-header objective-c++-header";
static const char SUFFIXES[] = ".c .cc .cpp .cxx .C .c++ .cp .CC .CPP .CXX .m .mm .M .S .sx";

// -Wp,-D_FORTIFY_SOURCE=2,-MMD,a.d
static bool read_preprocessor_options(Arena *arena, Slice list, HeaderListing *listing)
{
    while (list.size) {
        Slice option = slice_split(&list, ',');
        if (list_has("-MD -MMD -MF -MT -MQ", option)) {
            slice_split(&list, ',');
        } else if (option.size > 2 && list_prefix_size("-D -U -I", option)) {
            words_append(arena, &listing->options,
                         arena_join(arena, "-Wp,", arena_string(arena, option), ""));
        } else if (!slice_is(option, "-MP")) {
            return false;
        }
    }
    return true;
}

static bool read_option(Arena *arena, const char *word, const char *value, HeaderListing *listing)
{
    Slice option = slice_of(word);
    Slice rest = option;
    if (list_prefix_size(REFUSED, option)) {
        return false;
    }
    if (slice_accept(&rest, "-Wp,")) {
        return read_preprocessor_options(arena, rest, listing);
    }
    bool is_kept = list_prefix_size(KEPT, option) > list_prefix_size(DROPPED, option);
    bool is_feature = slice_accept(&rest, "-fno-") || slice_accept(&rest, "-f");
    if (is_kept || (is_feature && list_prefix_size(KEPT_FEATURES, rest))) {
        words_append_all(arena, &listing->options, (const char *[]){word, value, NULL});
        return true;
    }
    return is_feature || list_prefix_size(DROPPED, option);
}

static bool read_input(Arena *arena, const char *path, const char *language, HeaderListing *listing)
{
    bool by_suffix = strcmp(language, "none") == 0;
    if (by_suffix ? list_has(SUFFIXES, file_suffix(path)) || file_is_header(path)
                  : list_has(LANGUAGES, slice_of(language))) {
        words_append(arena, &listing->sources, path);
        words_append(arena, &listing->languages, language);
        return true;
    }
    return by_suffix && !file_is_source(path);
}

bool listing_read(Arena *arena, const char *const *arguments, HeaderListing *listing)
{
    *listing = (HeaderListing){0};
    const char *language = "none";
    bool known = true;
    for (const char *const *next = arguments; known && *next; next++) {
        const char *word = *next;
        const char *value = next[1] && gcc_option_takes_value(slice_of(word)) ? *++next : NULL;
        if (word[0] != '-') {
            known = read_input(arena, word, language, listing);
        } else if (word[1] == 'x') {
            language = value ? value : word + strlen("-x");
        } else {
            known = read_option(arena, word, value, listing);
        }
    }
    words_append_all(arena, &listing->options, (const char *[]){"-M", "-w", NULL});
    return known && listing->sources.count;
}
