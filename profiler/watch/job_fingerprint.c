// Telling the recorders of toolchain/files what the watcher sees.
#include "profiler/watch/job_fingerprint.h"

#include "toolchain/files/tool_record.h"

// A script's `sed ... > out.h` is in no argument. What the whole build prints to is not the job's.
static void note_redirections(const Process *process)
{
    WatchedJob *job = process->job;
    const Process *outside = process->parent;
    while (outside && outside->job == job) {
        outside = outside->parent;
    }
    for (OsStream stream = OS_STDIN; stream <= OS_STDOUT; stream++) {
        const char *path = os_trace_stream_path(&job->arena, process->id, stream);
        uint64_t other = outside ? outside->id : os_process_id();
        if (path && !slice_is(slice_of(os_trace_stream_path(&job->arena, other, stream)), path)) {
            generator_record_note_file(&job->generator, path, stream == OS_STDOUT);
        }
    }
}

void job_fingerprint_note_program(const Process *process, const OsProgram *program,
                                  const RunLog *log)
{
    WatchedJob *job = process->job;
    const Command *command = &process->execution->command;
    // libtool runs dozens of programs around each compile, and is no job.
    if (job->kind != JOB_GENERATOR || !log->path ||
        (job->has_others_within && !job->script && command->role != COMMAND_PROGRAM)) {
        return;
    }
    job->generator.files.seen.arena = &job->arena;
    job->generator.files.log = log->path;
    generator_record_note(
        &job->generator,
        (CommandLine){command->arguments, command->folder, program->environment.items},
        command->role == COMMAND_SHELL && command->is_bare_interpreter, !process->is_traced);
    if (command->folder && (command->role == COMMAND_PROGRAM || command->is_script)) {
        const char *path = os_path_join(&job->arena, command->folder, command->path);
        generator_record_note_file(&job->generator, path, false);
    }
    if (process->is_traced && (job->script || job->top != process->execution)) {
        note_redirections(process);
    }
}

void job_fingerprint_record(WatchedJob *job, const Command *command, const RunLog *log, Row *row)
{
    Arena *arena = &job->arena;
    // Sampling shows only the name that a program was called by.
    bool is_bare = !command->is_script && !os_path_folder(slice_of(command->path)).size;
    const char *program =
        is_bare ? job->main->file : os_path_join(arena, command->folder, command->path);
    row->host = slice_of(log->host);
    row->run = slice_of(log->run);
    if (job->kind != JOB_COMPILE) {
        generator_record_finish(&job->generator, program, row);
    } else if (row->kind != ROW_PROBE && command->folder) {
        ToolRecord record = tool_record_begin(arena, &job->invocation, log->path, true);
        if (!row->status.size || slice_is(row->status, "0")) {
            tool_record_read_dependencies(&record, row->usage.start_us);
        }
        tool_record_finish(&record, command->launcher ? NULL : program, job->environment.items,
                           row);
    }
}
