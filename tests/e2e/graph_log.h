// Writing logs that say what each job waited for, and reading the report's answers.
#ifndef TESTS_E2E_GRAPH_LOG_H
#define TESTS_E2E_GRAPH_LOG_H

#include "base/words.h"
#include "record/timestamp.h"
#include "tests/e2e/procstat_build.h"

#include <inttypes.h>

#define GRAPH_HEADER                                                                               \
    "start,run,kind,tool,output,source,wall_us,status,directory,ancestors,inputs,outputs,held_us," \
    "process,cores,slots,elapsed_us,cpu_us,machine_cpu_us\n"

#define NINJA "ninja:1:0"
#define MAKE "make:1:0"

// Times count from 1970, so that those in the lists can be read. NULL is an empty field.
typedef struct {
    const char *kind;
    const char *output;
    int start_ms;
    int end_ms;
    const char *ancestors;
    const char *inputs;
    const char *outputs;
} GraphJob;

static inline const char *graph_time(Test *t, int time_ms)
{
    Buffer text = {0};
    timestamp_append(&text, (int64_t)time_ms * 1000);
    const char *copy = arena_string(test_arena(t), buffer_slice(&text));
    buffer_free(&text);
    return copy;
}

// A compile's source is named for its output's file: a.c for lib/a.o.
static inline const char *graph_rows(Test *t, const char *run, const GraphJob *jobs, size_t count)
{
    const char *rows = "";
    for (const GraphJob *job = jobs; job < jobs + count; job++) {
        Slice name = os_path_name(slice_of(job->output));
        bool compiles = strcmp(job->kind, "compile") == 0;
        rows = test_format(t, "%s%s,%s,%s,cc,%s,%.*s%s,%" PRId64 ",0,/p,%s,%s,%s,,,,,,,\n", rows,
                           graph_time(t, job->start_ms), run, job->kind, job->output,
                           compiles ? (int)name.size - 1 : 0, name.data, compiles ? "c" : "",
                           (int64_t)(job->end_ms - job->start_ms) * 1000, job->ancestors,
                           job->inputs ? job->inputs : "", job->outputs ? job->outputs : "");
    }
    return rows;
}

// The first and last rows of the run "r". The command itself used no CPU time.
static inline const char *graph_run_rows(Test *t, int cores, int slots, int end_ms, int machine_ms)
{
    return test_format(t,
                       "%s,r,begin,,,,,,/p,,,,,,%d,,,,\n%s,r,end,,,,,0,/p,,,,,,,%d,%d000,0,%d000\n",
                       graph_time(t, 0), cores, graph_time(t, end_ms), slots, end_ms, machine_ms);
}

// Writes log.csv: the rows `more`, and the jobs as the run "r".
#define WRITE_GRAPH(t, jobs, more)                                                                 \
    test_write_file(                                                                               \
        t, "log.csv",                                                                              \
        test_format(t, GRAPH_HEADER "%s%s", more, graph_rows(t, "r", jobs, COUNT_OF(jobs))))

// Writes build.ninja, with the rules `cc`, `ld` and `gen`, and the log of a build by that version
// of Ninja. Each of `lines` is "START_MS END_MS OUTPUT".
static inline void write_ninja_build(Test *t, const char *statements, int version,
                                     const char *const *lines)
{
    test_write_file(t, "build.ninja",
                    test_format(t,
                                "rule cc\n  command = cc -c $in -o $out\n"
                                "rule ld\n  command = : && cc $in -o $out && :\n"
                                "rule gen\n  command = ./gen $out\n%s",
                                statements));
    const char *log = test_format(t, "# ninja log v%d\n", version);
    for (; *lines; lines++) {
        Words words = words_split(test_arena(t), slice_of(*lines), ' ');
        log = test_format(t, "%s%s\t%s\t0\t%s\t1\n", log, words.items[0], words.items[1],
                          words.items[2]);
    }
    test_write_file(t, ".ninja_log", log);
}

// Ninja's, if the test has only that.
static inline const char *graph_log(Test *t)
{
    OsFileInfo info;
    return os_path_info(test_path(t, "log.csv"), &info) ? ".ninja_log" : "log.csv";
}

static inline const char *graph_report(Test *t, const char *format)
{
    Result r = RUN_BUILD(t, "report", graph_log(t), "--format", format);
    CHECK_INT(t, r.status, 0);
    return r.out;
}

// The number after the first `key` in the text, or -1.
static inline int64_t number_after(const char *text, const char *key)
{
    const char *start = strstr(text, key);
    int64_t number = -1;
    if (start) {
        start += strlen(key);
        slice_to_integer((Slice){start, strspn(start, "0123456789")}, &number);
    }
    return number;
}

static inline int64_t predicted_ms(Test *t, int slots)
{
    Result r = RUN_BUILD(t, "report", graph_log(t), "-f", "json", "--predict",
                         test_format(t, "%d", slots));
    CHECK_INT(t, r.status, 0);
    return number_after(r.out, test_format(t, "{\"jobs\": %d, \"span_us\": ", slots)) / 1000;
}

// The names on the critical path, each with a space after it.
static inline const char *path_names(Test *t)
{
    Slice list = slice_of(strstr(graph_report(t, "json"), "\"critical_path\": ["));
    list = slice_split(&list, ']');
    const char *names = "";
    for (size_t at; (at = slice_find(list, "\"name\": \"")) != SLICE_NOT_FOUND;) {
        list = slice_skip(list, at + strlen("\"name\": \""));
        Slice name = slice_split(&list, '"');
        names = test_format(t, "%s%.*s ", names, (int)name.size, name.data);
    }
    return names;
}

#endif
