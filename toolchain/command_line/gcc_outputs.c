// The names that gcc and clang give to files which the command line does not name.
#include "toolchain/command_line/gcc.h"

// gcc keeps a header unit in gcm.cache, under the header's path with commas for `.` and `..`.
static const char *path_in_module_cache(Arena *arena, const char *header)
{
    Slice rest = slice_of(header);
    const char *path = slice_accept(&rest, "/") ? "gcm.cache" : "gcm.cache/,";
    slice_accept(&rest, "./");
    while (rest.size) {
        Slice part = slice_split(&rest, '/');
        path =
            arena_join(arena, path, "/", slice_is(part, "..") ? ",," : arena_string(arena, part));
    }
    return arena_join(arena, path, ".gcm", "");
}

static void name_compiled_header(GccReading *reading)
{
    Arena *arena = reading->arena;
    Invocation *invocation = &reading->invocation;
    const char *header = invocation->source;
    if (reading->makes_header_unit) {
        // clang's name comes first. gcc goes its own way even after -o.
        invocation->output =
            invocation->output ? invocation->output : file_named_after(arena, header, ".pcm");
        invocation->alternative_output = path_in_module_cache(arena, header);
    } else if (!invocation->output) {
        // Newer versions of clang write the second.
        invocation->output = arena_join(arena, header, ".gch", "");
        invocation->alternative_output = arena_join(arena, header, ".pch", "");
    }
}

static void name_output(GccReading *reading, const char *file)
{
    Arena *arena = reading->arena;
    Invocation *invocation = &reading->invocation;
    const char *suffix = !reading->emits_llvm                   ? reading->suffix
                         : reading->stop == STOP_AFTER_OBJECT   ? ".bc"
                         : reading->stop == STOP_AFTER_ASSEMBLY ? ".ll"
                                                                : reading->suffix;
    if (reading->stop >= STOP_AFTER_PREPROCESSING) {
        invocation->output = invocation->output ? invocation->output : "-";
    } else if (reading->stop == STOP_AFTER_CHECKING) {
        invocation->output = NULL;
    } else if (reading->source_is_header &&
               (reading->stop <= STOP_AFTER_ASSEMBLY || reading->stop == STOP_AFTER_MODULE)) {
        name_compiled_header(reading);
    } else if (!invocation->output && suffix) {
        invocation->output = file_named_after(arena, file, suffix);
        for (size_t i = 1; i < reading->sources.count; i++) {
            words_append(arena, &invocation->other_outputs,
                         file_named_after(arena, reading->sources.items[i], suffix));
        }
    } else if (!invocation->output) {
        invocation->output = reading->for_windows ? "a.exe" : "a.out";
    } else if (!suffix && reading->for_windows && !file_suffix(invocation->output).size) {
        invocation->alternative_output = arena_join(arena, invocation->output, ".exe", "");
    }
}

void gcc_name_outputs(GccReading *reading)
{
    Arena *arena = reading->arena;
    Invocation *invocation = &reading->invocation;
    const char *file = invocation->source ? invocation->source : invocation->input;
    if (reading->writes_dependencies && invocation->source && !invocation->dependency_file) {
        invocation->dependency_file =
            invocation->output
                ? file_with_suffix(arena, invocation->output, ".d")
                : arena_join(arena, reading->dump_prefix, file_named_after(arena, file, ".d"), "");
    }
    if (reading->stop == STOP_AFTER_DEPENDENCIES && invocation->dependency_file) {
        invocation->output = invocation->dependency_file;
    }
    if (file) {
        name_output(reading, file);
    }
    if (reading->stop == STOP_AFTER_DEPENDENCIES) {
        invocation->dependency_file = invocation->output;
    }
    if (reading->stop == STOP_AFTER_OBJECT && invocation->output && reading->writes_module) {
        invocation_add_output(arena, invocation,
                              file_with_suffix(arena, invocation->output, ".pcm"));
    }
    if (reading->stop == STOP_AFTER_OBJECT && invocation->output && reading->splits_debug_info) {
        invocation_add_output(arena, invocation,
                              file_with_suffix(arena, invocation->output, ".dwo"));
    }
}
