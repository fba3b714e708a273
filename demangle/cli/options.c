// Reads options as getopt_long does: bundled, abbreviated, and before or after the names.
#include "demangle/cli/options.h"

#include "base/array.h"

const char OPTIONS_HELP[] =
    "Usage: procstat-filt [OPTION]... [NAME]...\n"
    "Demangle each NAME, or else the names in standard input.\n"
    "Reads C++ (Itanium and Microsoft), Rust, OCaml, D and Java.\n"
    "\n"
    "  -p, --no-params            leave out parameter lists and return types\n"
    "      --tidy                 spell C++'s standard types as people write them\n"
    "      --both                 follow each name with its mangled form, in brackets\n"
    "      --hashes               keep Rust's hashes, OCaml's stamps and MSVC's .resume\n"
    "  -t, --types                also read bare C++ types, such as PKc\n"
    "  -s, --format=SCHEME        auto (all but Java), itanium, microsoft, rust, ocaml,\n"
    "                             dlang, java or none\n"
    "  -_, --strip-underscore     expect the underscore that Mach-O puts before names\n"
    "  -n, --no-strip-underscore  do not expect it (by default, either is read)\n"
    "      --json                 the input is JSON: keep it valid\n"
    "      --yaml                 the input is YAML: keep it valid\n"
    "  -i, -r, -R                 accepted, as c++filt has them, and ignored\n"
    "  @FILE                      read more arguments from FILE\n"
    "  -h, --help                 show this help\n"
    "  -v, --version              show the version\n";

typedef enum {
    EFFECT_NONE,
    EFFECT_FLAG,
    EFFECT_UNDERSCORE,
    EFFECT_SCHEME,
    EFFECT_SYNTAX,
    EFFECT_ACTION,
} Effect;

typedef struct {
    char letter;
    const char *name;
    Effect effect;
    unsigned value;
} FiltOption;

static const FiltOption OPTIONS[] = {
    {'p', "no-params", EFFECT_FLAG, PROCSTAT_SHORT},
    {0, "tidy", EFFECT_FLAG, PROCSTAT_TIDY},
    {0, "both", EFFECT_FLAG, PROCSTAT_BOTH},
    {0, "hashes", EFFECT_FLAG, PROCSTAT_HASHES},
    {'t', "types", EFFECT_FLAG, PROCSTAT_TYPES},
    {0, "t", EFFECT_FLAG, PROCSTAT_TYPES}, // c++filt takes this abbreviation.
    {'s', "format", EFFECT_SCHEME, 0},
    {'_', "strip-underscore", EFFECT_UNDERSCORE, PROCSTAT_STRIP_UNDERSCORE},
    {'n', "no-strip-underscore", EFFECT_UNDERSCORE, PROCSTAT_KEEP_UNDERSCORE},
    {0, "no-strip-underscores", EFFECT_UNDERSCORE, PROCSTAT_KEEP_UNDERSCORE},
    {0, "json", EFFECT_SYNTAX, PROCSTAT_SYNTAX_JSON},
    {0, "yaml", EFFECT_SYNTAX, PROCSTAT_SYNTAX_YAML},
    // Names are always spelled as `c++filt -i` spells them, and the limits always hold.
    {'i', "no-verbose", EFFECT_NONE, 0},
    {'R', "recurse-limit", EFFECT_NONE, 0},
    {0, "recursion-limit", EFFECT_NONE, 0},
    {'r', "no-recurse-limit", EFFECT_NONE, 0},
    {0, "no-recursion-limit", EFFECT_NONE, 0},
    {'h', "help", EFFECT_ACTION, ACTION_HELP},
    {'v', "version", EFFECT_ACTION, ACTION_VERSION},
};

static const struct {
    const char *name;
    ProcstatScheme scheme;
} SCHEME_NAMES[] = {
    {"auto", PROCSTAT_SCHEME_AUTO},
    {"itanium", PROCSTAT_SCHEME_ITANIUM},
    {"gnu-v3", PROCSTAT_SCHEME_ITANIUM},
    {"gnu", PROCSTAT_SCHEME_ITANIUM},
    {"microsoft", PROCSTAT_SCHEME_MICROSOFT},
    {"msvc", PROCSTAT_SCHEME_MICROSOFT},
    {"rust", PROCSTAT_SCHEME_RUST},
    {"ocaml", PROCSTAT_SCHEME_OCAML},
    {"dlang", PROCSTAT_SCHEME_D},
    {"d", PROCSTAT_SCHEME_D},
    {"java", PROCSTAT_SCHEME_JAVA},
    {"none", PROCSTAT_SCHEME_AUTO},
};

typedef struct {
    Arena *arena;
    Words arguments;
    size_t next;
    FiltCommand command;
} Parser;

static void fail(Parser *parser, const char *before, Slice culprit, const char *after)
{
    parser->command.error =
        arena_join(parser->arena, before, arena_string(parser->arena, culprit), after);
}

// `name` is NULL if the scheme is in the next argument.
static void choose_scheme(Parser *parser, const char *name)
{
    FiltCommand *command = &parser->command;
    if (!name && parser->next == parser->arguments.count) {
        command->error = "-s and --format need the name of a scheme";
        return;
    }
    Slice wanted = slice_of(name ? name : parser->arguments.items[parser->next++]);
    for (size_t i = 0; i < COUNT_OF(SCHEME_NAMES); i++) {
        if (slice_is_folded(wanted, SCHEME_NAMES[i].name)) {
            command->options.scheme = SCHEME_NAMES[i].scheme;
            command->action = slice_is_folded(wanted, "none") ? ACTION_COPY : ACTION_DEMANGLE;
            return;
        }
    }
    fail(parser, "unknown scheme '", wanted,
         "': choose auto, itanium, microsoft, rust, ocaml, dlang, java or none");
}

static void apply(Parser *parser, const FiltOption *option, const char *value)
{
    FiltCommand *command = &parser->command;
    switch (option->effect) {
    case EFFECT_NONE:
        break;
    case EFFECT_FLAG:
        command->options.flags |= option->value;
        break;
    case EFFECT_UNDERSCORE:
        command->options.flags &= ~(unsigned)(PROCSTAT_STRIP_UNDERSCORE | PROCSTAT_KEEP_UNDERSCORE);
        command->options.flags |= option->value;
        break;
    case EFFECT_SCHEME:
        choose_scheme(parser, value);
        break;
    case EFFECT_SYNTAX:
        if (command->syntax != PROCSTAT_SYNTAX_TEXT &&
            command->syntax != (ProcstatSyntax)option->value) {
            command->error = "choose one of --json and --yaml";
        }
        command->syntax = (ProcstatSyntax)option->value;
        break;
    case EFFECT_ACTION:
        command->action = (Action)option->value;
        break;
    }
}

// The option that `name` spells or abbreviates. Synonyms do not make an abbreviation ambiguous.
static const FiltOption *find_long_option(Parser *parser, Slice name)
{
    const FiltOption *found = NULL;
    for (const FiltOption *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (name.size == strlen(option->name) && slice_starts_with(name, option->name)) {
            return option;
        }
    }
    for (const FiltOption *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (!slice_equals(slice_take(slice_of(option->name), name.size), name)) {
            continue;
        }
        if (found && (found->effect != option->effect || found->value != option->value)) {
            fail(parser, "ambiguous option '--", name, "'");
            return NULL;
        }
        found = option;
    }
    if (!found) {
        fail(parser, "unknown option '--", name, "'");
    }
    return found;
}

static void parse_long_option(Parser *parser, const char *text)
{
    const char *equals = strchr(text, '=');
    Slice name = equals ? slice_between(text, equals) : slice_of(text);
    const FiltOption *option = find_long_option(parser, name);
    if (option && equals && option->effect != EFFECT_SCHEME) {
        fail(parser, "option '--", name, "' takes no value");
    } else if (option) {
        apply(parser, option, equals ? equals + 1 : NULL);
    }
}

static bool is_done(const Parser *parser)
{
    const FiltCommand *command = &parser->command;
    return command->error || command->action == ACTION_HELP || command->action == ACTION_VERSION;
}

static void parse_short_options(Parser *parser, const char *letters)
{
    for (; *letters && !is_done(parser); letters++) {
        const FiltOption *option = OPTIONS;
        while (option < OPTIONS + COUNT_OF(OPTIONS) && option->letter != *letters) {
            option++;
        }
        if (option == OPTIONS + COUNT_OF(OPTIONS)) {
            fail(parser, "unknown option '-", (Slice){letters, 1}, "'");
            return;
        }
        apply(parser, option, letters[1] ? letters + 1 : NULL);
        if (option->effect == EFFECT_SCHEME) {
            return;
        }
    }
}

FiltCommand options_parse(Arena *arena, Words arguments)
{
    Parser parser = {.arena = arena, .arguments = arguments};
    FiltCommand *command = &parser.command;
    bool only_names = false;
    while (parser.next < arguments.count && !is_done(&parser)) {
        const char *argument = arguments.items[parser.next++];
        if (only_names || argument[0] != '-' || argument[1] == '\0') {
            words_append(arena, &command->names, argument);
        } else if (argument[1] != '-') {
            parse_short_options(&parser, argument + 1);
        } else if (argument[2] == '\0') {
            only_names = true;
        } else {
            parse_long_option(&parser, argument + 2);
        }
    }
    if (!is_done(&parser) && command->syntax != PROCSTAT_SYNTAX_TEXT && command->names.count) {
        fail(&parser, "--json and --yaml read standard input: try '< ",
             slice_of(command->names.items[0]), "'");
    }
    return *command;
}
