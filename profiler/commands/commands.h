// The commands of procstat-build. Each returns the exit status.
#ifndef PROFILER_COMMANDS_COMMANDS_H
#define PROFILER_COMMANDS_COMMANDS_H

#include "profiler/commands/options.h"
#include "profiler/model/load.h"
#include "profiler/output/output.h"

// One use of a command, with what most commands need. `main` frees the arena and the build.
typedef struct {
    const char *command;
    char **arguments; // Those after the command's name. They end with NULL.
    Arena arena;
    LoadRequest load; // Of the latest run, unless the command says otherwise.
    Build build;
    size_t top; // 0 until --top or the command sets it.
    Output out;
    int status; // For a command that ends early: that of an error, unless it was asked for help.
} Query;

// Sets of formats, for query_parse.
enum {
    TEXT_OR_JSON = 1 << FORMAT_TEXT | 1 << FORMAT_JSON,
    TEXT_MARKDOWN_OR_JSON = TEXT_OR_JSON | 1 << FORMAT_MARKDOWN,
    ANY_FORMAT = (1 << FORMAT_COUNT) - 1,
};

// Reads the command's own options, --top, and --format if it has any formats. The operands are the
// logs to load. Returns false if the command should end.
bool query_parse(Query *query, const char *help, unsigned formats, const Option *options,
                 size_t count);

// For a command whose lists are short for people and whole for programs.
size_t query_list_length(const Query *query);

int command_run(Query *query); // Once the build has started, ends the process as that ends.
int command_report(Query *query);
int command_why(Query *query);
int command_check(Query *query);
int command_top(Query *query);
int command_runs(Query *query);
int command_jobs(Query *query);
int command_diff(Query *query);

#endif
