// The standard's class templates that have default arguments or aliases.
#include "demangle/tidy/standard_templates.h"

#include "base/array.h"
#include "demangle/tidy/cxx_tokens.h"

// In these patterns, `$0` and `$1` are the first two arguments, and `#` is the first made const.
#define ALLOCATOR "std::allocator<$0>"
#define PAIR_ALLOCATOR "std::allocator<std::pair<#,$1>>"
#define LESS "std::less<$0>"
#define HASH "std::hash<$0>"
#define EQUAL_TO "std::equal_to<$0>"
#define TRAITS "std::char_traits<$0>"
#define READER "std::istreambuf_iterator<$0>"
#define WRITER "std::ostreambuf_iterator<$0>"

typedef struct {
    const char *name;
    const char *defaults[STANDARD_MAX_ARGUMENTS]; // NULL for an argument that has none.
} Template;

// Each `basic_x` here has the aliases `x` and `wx`.
static const Template TEMPLATES[] = {
    {"basic_string", {NULL, TRAITS, ALLOCATOR}},
    {"basic_string_view", {NULL, TRAITS}},
    {"vector", {NULL, ALLOCATOR}},
    {"deque", {NULL, ALLOCATOR}},
    {"list", {NULL, ALLOCATOR}},
    {"forward_list", {NULL, ALLOCATOR}},
    {"set", {NULL, LESS, ALLOCATOR}},
    {"multiset", {NULL, LESS, ALLOCATOR}},
    {"map", {NULL, NULL, LESS, PAIR_ALLOCATOR}},
    {"multimap", {NULL, NULL, LESS, PAIR_ALLOCATOR}},
    {"unordered_set", {NULL, HASH, EQUAL_TO, ALLOCATOR}},
    {"unordered_multiset", {NULL, HASH, EQUAL_TO, ALLOCATOR}},
    {"unordered_map", {NULL, NULL, HASH, EQUAL_TO, PAIR_ALLOCATOR}},
    {"unordered_multimap", {NULL, NULL, HASH, EQUAL_TO, PAIR_ALLOCATOR}},
    {"flat_set", {NULL, LESS, "std::vector<$0>"}},
    {"flat_multiset", {NULL, LESS, "std::vector<$0>"}},
    {"flat_map", {NULL, NULL, LESS, "std::vector<$0>", "std::vector<$1>"}},
    {"flat_multimap", {NULL, NULL, LESS, "std::vector<$0>", "std::vector<$1>"}},
    {"stack", {NULL, "std::deque<$0>"}},
    {"queue", {NULL, "std::deque<$0>"}},
    {"priority_queue", {NULL, "std::vector<$0>", LESS}},
    {"span", {NULL, "18446744073709551615"}},
    {"unique_ptr", {NULL, "std::default_delete<$0>"}},
    {"basic_ios", {NULL, TRAITS}},
    {"basic_streambuf", {NULL, TRAITS}},
    {"basic_istream", {NULL, TRAITS}},
    {"basic_ostream", {NULL, TRAITS}},
    {"basic_iostream", {NULL, TRAITS}},
    {"basic_filebuf", {NULL, TRAITS}},
    {"basic_ifstream", {NULL, TRAITS}},
    {"basic_ofstream", {NULL, TRAITS}},
    {"basic_fstream", {NULL, TRAITS}},
    {"basic_stringbuf", {NULL, TRAITS, ALLOCATOR}},
    {"basic_istringstream", {NULL, TRAITS, ALLOCATOR}},
    {"basic_ostringstream", {NULL, TRAITS, ALLOCATOR}},
    {"basic_stringstream", {NULL, TRAITS, ALLOCATOR}},
    {"basic_spanbuf", {NULL, TRAITS}},
    {"basic_ispanstream", {NULL, TRAITS}},
    {"basic_ospanstream", {NULL, TRAITS}},
    {"basic_spanstream", {NULL, TRAITS}},
    {"basic_syncbuf", {NULL, TRAITS, ALLOCATOR}},
    {"basic_osyncstream", {NULL, TRAITS, ALLOCATOR}},
    {"istreambuf_iterator", {NULL, TRAITS}},
    {"ostreambuf_iterator", {NULL, TRAITS}},
    {"ostream_iterator", {NULL, "char", "std::char_traits<$1>"}},
    {"num_get", {NULL, READER}},
    {"num_put", {NULL, WRITER}},
    {"money_get", {NULL, READER}},
    {"money_put", {NULL, WRITER}},
    {"time_get", {NULL, READER}},
    {"time_put", {NULL, WRITER}},
    {"basic_regex", {NULL, "std::regex_traits<$0>"}},
    {"match_results", {NULL, "std::allocator<std::sub_match<$0>>"}},
    {"ratio", {NULL, "1"}},
    {"duration", {NULL, "std::ratio<1>"}},
    {"enable_if", {NULL, "void"}},
};

static const struct {
    const char *type;
    const char *prefix;
    bool strings_only; // There is a u16string, but no u16ostream.
} CHARACTERS[] = {
    {"char", "", false},       {"wchar_t", "w", false},   {"char8_t", "u8", true},
    {"char16_t", "u16", true}, {"char32_t", "u32", true},
};

static const struct {
    const char *denominator;
    const char *alias;
} FRACTIONS[] = {{"1000", "milli"}, {"1000000", "micro"}, {"1000000000", "nano"}};

// `__debug` is left out on purpose: mixing debug and normal containers is a cause of link errors.
static const char INLINE_NAMESPACES[] =
    "__cxx11 _V2 __8 __n4861 "  // libstdc++
    "__1 __2 __ndk1 __Cr __fs"; // libc++, with Android's and Chromium's

void standard_skip_inline_namespaces(Slice *text)
{
    for (Slice rest = *text; slice_starts_with(rest, "_"); *text = rest) {
        Slice name = cxx_first_token(rest);
        rest = slice_skip(rest, name.size);
        if (!slice_accept(&rest, "::") || !list_has(INLINE_NAMESPACES, name)) {
            return;
        }
    }
}

static void skip_spaces(Slice *text)
{
    while (slice_accept(text, " ")) {
    }
}

// Takes from both texts the start that they share. Tools differ in their spaces, so none counts.
static void skip_common_start(Slice *a, Slice *b)
{
    for (;;) {
        skip_spaces(a);
        skip_spaces(b);
        if (!a->size || !b->size || a->data[0] != b->data[0]) {
            return;
        }
        *a = slice_skip(*a, 1);
        *b = slice_skip(*b, 1);
    }
}

static bool accept_type(Slice *text, Slice type)
{
    skip_common_start(text, &type);
    return type.size == 0;
}

// `const T`, `T const`, `T* const` or `R (* const)(A)`, or T itself if that is const already.
static bool accept_const_type(Slice *text, Slice type)
{
    bool is_pointer = slice_ends_with(type, "*") || slice_ends_with(type, ")") ||
                      slice_ends_with(type, "__ptr64");
    if (slice_ends_with(type, " const") || slice_ends_with(type, "*const") ||
        (!is_pointer && slice_starts_with(type, "const "))) {
        return accept_type(text, type);
    }
    if (!is_pointer && slice_accept(text, "const ")) {
        return accept_type(text, type);
    }
    skip_common_start(text, &type);
    // `Kconst` is another type.
    return (!type.size || type.data[0] == ')') && !cxx_is_identifier_byte(text->data[-1]) &&
           slice_accept(text, "const") && accept_type(text, type);
}

static bool matches(Slice text, const char *pattern, const Slice *arguments)
{
    bool equal = true;
    for (; equal && *pattern; pattern++) {
        if (*pattern == '$') {
            pattern++;
            equal = accept_type(&text, arguments[*pattern - '0']);
        } else if (*pattern == '#') {
            equal = accept_const_type(&text, arguments[0]);
        } else {
            equal = accept_type(&text, (Slice){pattern, 1});
            if (*pattern == ':') {
                standard_skip_inline_namespaces(&text);
            }
            // A number may have a suffix, as in `1000ul`.
            while (ascii_is_digit(*pattern) &&
                   (slice_accept(&text, "u") || slice_accept(&text, "l"))) {
            }
        }
    }
    return equal && text.size == 0;
}

static const Template *find_template(Slice name)
{
    for (size_t i = 0; i < COUNT_OF(TEMPLATES); i++) {
        if (slice_is(name, TEMPLATES[i].name)) {
            return &TEMPLATES[i];
        }
    }
    return NULL;
}

static UsualSpelling spell_basic(const char *stem, Slice character)
{
    bool is_string = strcmp(stem, "string") == 0 || strcmp(stem, "string_view") == 0;
    for (size_t i = 0; i < COUNT_OF(CHARACTERS); i++) {
        if (slice_is(character, CHARACTERS[i].type) && (is_string || !CHARACTERS[i].strings_only)) {
            return (UsualSpelling){.alias_prefix = CHARACTERS[i].prefix, .alias_stem = stem};
        }
    }
    return (UsualSpelling){.argument_count = 1};
}

static UsualSpelling spell_fraction(const Slice *arguments)
{
    for (size_t i = 0; i < COUNT_OF(FRACTIONS); i++) {
        if (matches(arguments[0], "1", arguments) &&
            matches(arguments[1], FRACTIONS[i].denominator, arguments)) {
            return (UsualSpelling){.alias_prefix = "", .alias_stem = FRACTIONS[i].alias};
        }
    }
    return (UsualSpelling){.argument_count = 2};
}

// Whether the argument at `index` is the default allocator's counterpart in std::pmr. Of the
// templates named basic_x, only strings have an alias there.
static bool is_polymorphic(const Template *known, const Slice *arguments, size_t index)
{
    Slice name = slice_of(known->name);
    Slice pattern = slice_of(known->defaults[index]);
    Slice allocator = arguments[index];
    bool is_standard = slice_accept(&allocator, "std::");
    standard_skip_inline_namespaces(&allocator);
    return is_standard && (slice_is(name, "basic_string") || !slice_starts_with(name, "basic_")) &&
           slice_accept(&pattern, "std::allocator<") &&
           slice_accept(&allocator, "pmr::polymorphic_allocator<") &&
           matches(allocator, pattern.data, arguments);
}

UsualSpelling standard_usual_spelling(Slice name, const Slice *arguments, size_t count)
{
    const Template *known = find_template(name);
    if (!known) {
        return (UsualSpelling){.argument_count = count};
    }
    bool polymorphic = is_polymorphic(known, arguments, count - 1);
    count -= polymorphic;
    while (known->defaults[count - 1] &&
           matches(arguments[count - 1], known->defaults[count - 1], arguments)) {
        count--;
    }
    UsualSpelling spelling = {.argument_count = count};
    if (count == 1 && slice_starts_with(name, "basic_")) {
        spelling = spell_basic(known->name + strlen("basic_"), arguments[0]);
    } else if (count == 2 && slice_is(name, "ratio")) {
        spelling = spell_fraction(arguments);
    }
    spelling.is_polymorphic = polymorphic;
    return spelling;
}
