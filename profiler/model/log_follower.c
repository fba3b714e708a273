// Loading a log piece by piece, each piece as a build of its own.
#include "profiler/model/log_follower.h"

#include "profiler/model/collector.h"
#include "profiler/model/roots.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

static void on_row(void *context, const LogRow *row)
{
    collector_add(context, row);
}

static const char *load(LogFollower *follower, Build *build)
{
    const Run *run = follower->run;
    *build = (Build){.arena = memory_arena(), .log_count = 1};
    LoadRequest request = {.run = run ? run->id : RUN_ALL};
    Collector collector = {.build = build, .request = &request};
    collector_start_log(&collector, follower->path);
    if (run) {
        collector_add(&collector, &(LogRow){.row = *run->begin});
    }
    LogVerdict verdict;
    OsError error = record_read_on(follower->reader, follower->file,
                                   &(LogVisitor){.row = on_row, .context = &collector}, &verdict);
    collector_end_log(&collector);
    collector_finish(&collector);
    return error                                          ? os_error_text(error)
           : verdict != LOG_FOUND && verdict != LOG_EMPTY ? "it is not a build log"
                                                          : NULL;
}

static const Run *choose_run(const Build *build, const char *id)
{
    const Run *chosen = NULL;
    for (size_t i = 0; i < build->run_count; i++) {
        const Run *run = &build->runs[i];
        if (run->begin && (id ? strcmp(run->id, id) == 0
                              : !chosen || chosen->state != RUN_GOING || run->state == RUN_GOING)) {
            chosen = run;
        }
    }
    return chosen;
}

const char *log_follower_open(LogFollower *follower, const char *path, const char *id)
{
    *follower = (LogFollower){.path = path, .file = OS_NO_FILE};
    OsFileInfo info;
    OsError error = os_path_info(path, &info);
    if (!error && info.kind != OS_FILE_REGULAR) {
        return "only a file can be followed";
    }
    error = error ? error : os_open(path, OS_OPEN_READ, &follower->file);
    if (error) {
        return os_error_text(error);
    }
    follower->reader = record_reader_new();
    if (!follower->reader) {
        memory_exhausted();
    }
    const char *problem = load(follower, &follower->history);
    follower->run = choose_run(&follower->history, id);
    return problem;
}

void log_follower_close(LogFollower *follower)
{
    if (follower->reader) {
        os_close(follower->file);
    }
    free(follower->reader);
    build_free(&follower->history);
    build_free(&follower->added);
}

const Run *log_follower_read(LogFollower *follower)
{
    build_free(&follower->added);
    load(follower, &follower->added);
    roots_widen_to(&follower->added, &follower->history);
    return build_latest(&follower->added);
}
