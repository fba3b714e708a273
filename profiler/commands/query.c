// The options that the commands share.
#include "profiler/commands/commands.h"

#include "profiler/support/message.h"

enum {
    SHORT_LIST_LENGTH = 10,
};

// The first whose suffix fits a file's name is taken.
static const struct {
    const char *name;
    const char *suffixes[2];
} FORMATS[FORMAT_COUNT] = {
    [FORMAT_TEXT] = {.name = "text"},
    [FORMAT_MARKDOWN] = {"markdown", {".md", ".markdown"}},
    [FORMAT_TRACE] = {"trace", {".trace.json"}},
    [FORMAT_JSON] = {"json", {".json"}},
    [FORMAT_CSV] = {"csv", {".csv"}},
    [FORMAT_HTML] = {"html", {".html", ".htm"}},
};

static Format format_of_file(Slice path)
{
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        for (size_t i = 0; i < COUNT_OF(FORMATS->suffixes) && FORMATS[format].suffixes[i]; i++) {
            if (slice_ends_with_folded(path, FORMATS[format].suffixes[i])) {
                return format;
            }
        }
    }
    return FORMAT_TEXT;
}

static bool choose_by_suffix(Query *query, unsigned formats)
{
    Format format = query->out.format = format_of_file(slice_of(query->out.path));
    if (format != FORMAT_TEXT && !(formats >> format & 1)) {
        message("cannot write %s: %s has no %s format; choose another name, or give --format",
                query->out.path, query->command, FORMATS[format].name);
        return false;
    }
    return true;
}

static bool choose_by_name(Query *query, unsigned formats, const char *name)
{
    const char *names[FORMAT_COUNT];
    Format offered[FORMAT_COUNT];
    size_t count = 0;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        names[count] = FORMATS[format].name;
        offered[count] = format;
        count += formats >> format & 1;
    }
    size_t choice = 0;
    bool known = option_choice("--format", name, names, count, &choice);
    query->out.format = offered[choice];
    return known;
}

bool query_parse(Query *query, const char *help, unsigned formats, const Option *options,
                 size_t count)
{
    const char *top = NULL;
    const char *format = NULL;
    Option *all = arena_array(&query->arena, count + 2, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        all[i] = options[i];
    }
    all[count++] = (Option){"--top", 'n', .value = &top};
    if (formats) {
        all[count++] = (Option){"--format", 'f', .value = &format};
    }
    Syntax syntax = {query->command, help, all, count, false};
    query->load.paths = (const char *const *)query->arguments;
    return options_parse(&syntax, query->arguments, &query->load.path_count, &query->status) &&
           (format ? choose_by_name(query, formats, format) : choose_by_suffix(query, formats)) &&
           option_limit("--top", top, &query->top);
}

size_t query_list_length(const Query *query)
{
    return query->top                         ? query->top
           : query->out.format == FORMAT_JSON ? SIZE_MAX
                                              : SHORT_LIST_LENGTH;
}
