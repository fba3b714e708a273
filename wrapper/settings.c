// Reading the settings.
#include "wrapper/settings.h"

#include "budget/budget.h"
#include "demangle/procstat_demangle.h"
#include "record/state_folder.h"
#include "toolchain/command_line/families.h"
#include "toolchain/variables.h"

// NULL if unset or empty.
static const char *value_of(Arena *arena, const char *const *given, const char *name)
{
    const char *value = variable_in(given, name);
    value = value ? value : os_getenv(name);
    return value && *value ? arena_string(arena, slice_of(value)) : NULL;
}

void settings_hide_from_clang(void)
{
    os_setenv("CC_PRINT_PROC_STAT", NULL);
    os_setenv("CC_PRINT_PROC_STAT_FILE", NULL);
}

static void complain(Arena *arena, Settings *settings, const char *name, const char *value,
                     const char *choices)
{
    const char *setting = arena_join(arena, name, "=", value);
    words_append(arena, &settings->complaints, arena_join(arena, "ignoring ", setting, choices));
}

static void read_demangle(Arena *arena, const char *const *given, Settings *settings)
{
    Slice value = slice_of(value_of(arena, given, "PROCSTAT_DEMANGLE"));
    settings->demangle = !slice_is(value, "0");
    if (slice_is(value, "short")) {
        settings->demangle_flags = PROCSTAT_SHORT;
    } else if (slice_is(value, "both")) {
        settings->demangle_flags = PROCSTAT_BOTH;
    } else if (slice_is(value, "tidy")) {
        settings->demangle_flags = PROCSTAT_TIDY;
    } else if (value.size && !list_has("0 1", value)) {
        complain(arena, settings, "PROCSTAT_DEMANGLE", value.data,
                 ": use 1, 0, short, tidy or both");
    }
}

static bool read_switch(Arena *arena, const char *const *given, const char *name,
                        Settings *settings)
{
    Slice value = slice_of(value_of(arena, given, name));
    if (value.size && !list_has("0 1", value)) {
        complain(arena, settings, name, value.data, ": use 1 or 0");
    }
    return slice_is(value, "1");
}

static void read_memory(Arena *arena, const char *const *given, Settings *settings)
{
    const char *value = value_of(arena, given, BUDGET_VARIABLE);
    if (value && !budget_parse(value, &settings->memory_kib)) {
        settings->memory_kib = 0;
        complain(arena, settings, BUDGET_VARIABLE, value,
                 ": use a size with its unit, such as 8G or 512M, or auto");
    }
    settings->ledger = value ? value_of(arena, given, BUDGET_FOLDER_VARIABLE) : NULL;
}

// Returns whether the flag was there in either form. The last path wins.
static bool take_report_flags(Words *arguments, const char **path)
{
    bool found = false;
    size_t kept = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        Slice rest = slice_of(arguments->items[i]);
        bool is_flag = kept && slice_accept(&rest, "-fproc-stat-report") &&
                       (rest.size == 0 || rest.data[0] == '=') &&
                       !gcc_option_takes_value(slice_of(arguments->items[i - 1]));
        if (is_flag) {
            found = true;
            *path = rest.size ? rest.data + 1 : *path;
        } else {
            arguments->items[kept++] = arguments->items[i];
        }
    }
    arguments->items[kept] = NULL;
    arguments->count = kept;
    return found;
}

// To clang any value is on. So it is here, but for those that plainly mean off.
static bool means_off(Slice value)
{
    return slice_is(value, "0") || slice_is_folded(value, "no") || slice_is_folded(value, "off") ||
           slice_is_folded(value, "false");
}

static void take_report(Arena *arena, Settings *settings, Words *arguments)
{
    const char *wanted = value_of(arena, NULL, "CC_PRINT_PROC_STAT");
    const char *path = value_of(arena, NULL, "CC_PRINT_PROC_STAT_FILE");
    settings_hide_from_clang();
    bool on = take_report_flags(arguments, &path) || (wanted && !means_off(slice_of(wanted)));
    settings->five_columns = on && path && *path ? path : NULL;
    settings->print_line = on && !settings->five_columns;
}

Settings settings_take(Arena *arena, const char *const *given, Words *arguments)
{
    Settings settings = {0};
    settings.log = value_of(arena, given, "PROCSTAT_LOG");
    settings.run = value_of(arena, given, "PROCSTAT_RUN");
    settings.state = given ? value_of(arena, given, STATE_VARIABLE) : NULL;
    settings.is_trial = variable_in(given, TRIAL_VARIABLE) != NULL;
    if (!given) {
        take_report(arena, &settings, arguments);
    }
    read_memory(arena, given, &settings);
    read_demangle(arena, given, &settings);
    settings.steps = read_switch(arena, given, "PROCSTAT_STEPS", &settings);
    settings.headers = settings.log && read_switch(arena, given, "PROCSTAT_HEADERS", &settings);
    return settings;
}
