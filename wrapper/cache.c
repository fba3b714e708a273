// Telling a cache which compiler is behind us, or keeping it from storing that compiler's object.
#include "wrapper/cache.h"

#include "base/format.h"
#include "base/hash.h"
#include "platform/processes.h"
#include "record/append.h"
#include "toolchain/command_line/families.h"
#include "toolchain/programs.h"
#include "wrapper/execute.h"
#include "wrapper/message.h"

#include <inttypes.h>

enum {
    // A script, its subshell and a prefix or two. The search usually ends sooner, at the driver.
    FARTHEST_CACHE = 8,
    // 0.11 is known to leave assembly and preprocessed sources alone, and 0.13 to store them.
    LAST_SCCACHE_THAT_PREPROCESSES_ALL = 11,
};

typedef struct {
    const char *file; // NULL if there is no cache above us.
    Words arguments;
    bool is_parent;
    bool has_command; // Not so for sccache's server.
    Invocation asked; // What the build asked of it; our own invocation if that is unknown.
} Cache;

static Cache find_cache(const ToolCall *call)
{
    OsOrigin origin = {.parent = os_parent_id()};
    for (int i = 0; i < FARTHEST_CACHE && os_process_origin(origin.parent, &origin); i++) {
        ProgramRole role = program_named(tool_name(origin.name)).role;
        if (role_schedules_jobs(role)) {
            break;
        }
        // ccache may go by a compiler's name, so only its file tells.
        OsProcessCommand above;
        if (role == ROLE_SHELL || !os_process_command(call->arena, (uint64_t)origin.id, &above) ||
            !above.file || !(program_named(tool_name(above.file)).traits & TRAIT_CACHE)) {
            continue;
        }
        const char *const *tool =
            above.arguments.items + tool_index_behind_launchers(above.arguments.items);
        CommandLine line = {tool, above.folder ? above.folder : call->folder, NULL};
        Invocation asked = invocation_read(call->arena, call->compiler.family, line);
        return (Cache){.file = above.file,
                       .arguments = above.arguments,
                       .is_parent = i == 0,
                       .has_command = !asked.query,
                       .asked = asked.query ? call->invocation : asked};
    }
    return (Cache){0};
}

// ---- When the cache preprocesses ----

// A line marker for a file that does not exist. The cache hashes the name, and since it cannot
// check such a file later, it never takes its short cut past the preprocessor, and so past us.
static const char *spell_identity(const ToolCall *call)
{
    const Compiler *compiler = &call->compiler;
    Program program = compiler->program;
    if (compiler->tool_index) {
        search_first(call->arena, search_path(call->arena), compiler_file(compiler), &program);
    }
    OsFileInfo info = {0};
    os_path_info(program.path, &info);
    uint64_t choice = hash_add(HASH_START, slice_of(program.path));
    choice = hash_add(choice, slice_of(os_getenv("PROCSTAT_CC")));
    choice = hash_add(choice, slice_of(os_getenv("PROCSTAT_CXX")));
    return arena_format(call->arena,
                        "# 1 \"/procstat-cc/compiler-%" PRIx64 "-%" PRId64 "-%" PRId64 "\"\n",
                        choice, info.size, info.modified_us);
}

static _Noreturn void preprocess_with_identity(const ToolCall *call)
{
    Slice line = slice_of(spell_identity(call));
    OsCommand command = call_command(call);
    OsExit ending;
    OsUsage usage;
    if (os_run(&command, &ending, &usage)) {
        execute_unmeasured(call);
    }
    if (!ending.code && !ending.signal) {
        const char *output = call->invocation.output;
        OsError error = strcmp(output, "-") == 0 ? os_write(os_standard(OS_STDOUT), line)
                                                 : record_append(output, line);
        // When preprocessing fails, a cache looks nothing up.
        ending.code = error != 0;
    }
    os_exit_as(ending);
}

// ---- When it does not ----

static bool keep_text(void *context, OsStream stream, Slice bytes)
{
    (void)stream;
    buffer_append(context, bytes);
    return true;
}

// What the cache prints, or nothing. An answer also proves that it does not just have a cache's
// name.
static Slice ask(const ToolCall *call, const Cache *cache, const char *option, const char *value)
{
    const char *const question[] = {cache->file, option, value, NULL};
    Buffer text = BUFFER_ON(call->arena);
    OsCommand command = {.arguments = question,
                         .capture = OS_CAPTURE_MERGED,
                         .receive = keep_text,
                         .context = &text};
    OsExit ending;
    OsUsage usage;
    os_run(&command, &ending, &usage);
    return slice_trim(buffer_slice(&text));
}

static bool stores_without_preprocessing(const ToolCall *call, const Cache *cache)
{
    if (tool_is(cache->file, "ccache")) {
        Slice depend_mode = ask(call, cache, "-k", "depend_mode");
        return list_has("true false", depend_mode) &&
               (cache->asked.skips_preprocessor || slice_is(depend_mode, "true") ||
                words_contain(cache->arguments, "depend_mode=true"));
    }
    if (!cache->asked.skips_preprocessor) {
        return false;
    }
    Slice version = ask(call, cache, "--version", NULL);
    int64_t minor;
    return !slice_accept(&version, "sccache 0.") ||
           !slice_to_integer(slice_split(&version, '.'), &minor) ||
           minor > LAST_SCCACHE_THAT_PREPROCESSES_ALL;
}

// On Windows nothing can be executed in a process's place, so ccache's second call would look like
// its first. And a script may need an output that is not the cache's.
static bool can_make_ccache_give_up(const ToolCall *call, const Cache *cache)
{
    const char *output = call->invocation.output;
    if (OS_TRAITS.windows_conventions || !tool_is(cache->file, "ccache") ||
        call->invocation.alternative_output ||
        !(cache->is_parent || slice_is(slice_of(cache->asked.output), output))) {
        return false;
    }
    // An object from an earlier build would be taken for this one's.
    OsFileInfo info;
    return os_path_info(output, &info) || (info.kind == OS_FILE_REGULAR && !os_remove(output));
}

static bool may_be_stored_unseen(const Invocation *invocation)
{
    return !invocation->links && !invocation->query && invocation->output &&
           !file_is_standard_stream(invocation->output) &&
           !file_is_null_device(invocation->output) &&
           (invocation->skips_preprocessor || invocation->dependency_file);
}

void cache_guard(ToolCall *call)
{
    const Invocation *invocation = &call->invocation;
    bool matters = !call->compiler.named_by_path && call->compiler.family != TOOL_RUSTC &&
                   (invocation->preprocesses || may_be_stored_unseen(invocation));
    Cache cache = matters ? find_cache(call) : (Cache){0};
    if (!cache.file) {
        return;
    }
    const char *name = arena_string(call->arena, tool_name(cache.file));
    call->launcher_above = name;
    if (invocation->preprocesses) {
        // A cache hands on the build's own `cc -E`, whose text must stay as it is.
        if (!cache.has_command || !cache.asked.preprocesses) {
            preprocess_with_identity(call);
        }
    } else if (stores_without_preprocessing(call, &cache)) {
        if (can_make_ccache_give_up(call, &cache)) {
            os_exit_as((OsExit){0});
        }
        MESSAGE(
            name, " cannot tell which compiler makes ", invocation->output,
            ", and might later serve it for another; put procstat-cc first, as in `procstat-cc ",
            name, " ", call->compiler.name, "`");
        os_exit_as((OsExit){.code = STATUS_CANNOT_RUN});
    }
}
