// How each kind of cause is told, and its usual remedy.
#include "base/format.h"
#include "profiler/analysis/rebuilds/causes.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"
#include "toolchain/command_line/families.h"

#define ONLY_IF_DIFFERENT                                                                          \
    "Write it to a temporary file, and replace it only if that differs: `cmp -s` before `mv`, "    \
    "or CMake's `configure_file` or `copy_if_different`."

static const struct {
    const char *reason;
    const char *predicate;     // It follows the name.
    const char *before_detail; // Then this and the detail, if there is one.
    const char *remedy;
    bool always_remedy; // Else only where time was wasted.
} KINDS[] = {
    [CAUSE_UNKNOWN] =
        {"unknown", " had to be made again for no known reason", "",
         "A phony prerequisite does this, and so does one that no command names, "
         "such as a folder or the makefile. `make --trace`, `ninja -d explain` or `cargo build -v` "
         "tells which. If it need only exist, put it after a `|` in the rule.",
         true},
    [CAUSE_FAILED] = {"unknown",
                      " failed before it listed its headers, one of which may have changed", "",
                      NULL, false},
    [CAUSE_DELETED] = {"missing", " did not exist", "", NULL, false},
    [CAUSE_NEW_JOB] = {"missing", " had no job before", "", NULL, false},
    [CAUSE_NEVER_MADE] =
        {"missing", " is declared as an output, but is never made", " by ",
         "So it runs in every build. Unless that is meant, declare the file that it really writes.",
         true},
    [CAUSE_ABSENT_INPUT] = {"missing", " does not exist, and is a declared input", " of ",
                            "An input that is missing counts as changed in every build. Make the "
                            "file, or declare it only when it exists.",
                            true},
    [CAUSE_PHONY_INPUT] = {"unknown", " is a phony input, which counts as changed in every build",
                           "", "Depend on real files, or make it order-only.", false},
    [CAUSE_DROPPED_INPUT] = {"command", " is no longer read", "", NULL, false},
    [CAUSE_ADDED_INPUT] = {"changed", " is now read", ", through ", NULL, false},
    [CAUSE_TOUCHED] = {"touched", " was touched, and its content is the same", "",
                       "Have whatever writes it leave it alone unless it differs. After a switch "
                       "of branch and back, ccache avoids the work.",
                       false},
    [CAUSE_REWRITTEN] = {"touched", " was written again with the same content", " by ",
                         ONLY_IF_DIFFERENT, false},
    [CAUSE_FUTURE] = {"touched", " is dated in the future", "",
                      "Every build redoes this until that date. `touch` the file, and check the "
                      "clock of the machine that wrote it.",
                      true},
    [CAUSE_NEWER] = {"newer", " is newer than what was made from it", ", and was written by ",
                     "Unless it was edited, have whatever writes it leave it alone. A folder is "
                     "newer whenever a file is added to it or removed: depend on its files.",
                     false},
    [CAUSE_NEW_COMMAND] = {"command", " was given another command line", "",
                           "Give an option that often changes only to the files that use it.",
                           false},
    [CAUSE_ARGUMENTS] = {"command", " was given other arguments", "", NULL, false},
    [CAUSE_OPTIONS] = {"command", NULL, "",
                       "Give an option that often changes only to the files that use it.", false},
    [CAUSE_TOOL] = {"command", " itself changed", "", NULL, false},
    [CAUSE_OTHER_TOOL] = {"command", " is now used", " in place of ", NULL, false},
    [CAUSE_GENERATED] = {"changed", " was given new content", " by ",
                         "If it holds a time or a revision, put that in one small source file, "
                         "and only a declaration in the header.",
                         false},
    [CAUSE_CHANGED] = {"changed", " changed", "",
                       "The edit made no difference to the wasted jobs. If that is common, split "
                       "the file, or include it in fewer places.",
                       false},
};

const char *cause_reason(const Cause *cause)
{
    return KINDS[cause->kind].reason;
}

const char *cause_clause(Arena *arena, const Cause *cause)
{
    if (cause->kind == CAUSE_OPTIONS) {
        return cause->detail;
    }
    return arena_format(arena, "%s%s%s%s", cause->name, KINDS[cause->kind].predicate,
                        cause->detail ? KINDS[cause->kind].before_detail : "",
                        cause->detail ? cause->detail : "");
}

const char *cause_sentence(Arena *arena, const Cause *cause)
{
    const char *waste = !cause->wasted_count ? ""
                        : cause->wasted_count == cause->count
                            ? ", all wasted"
                            : arena_format(arena, "; %s of them wasted %s",
                                           units_number(arena, cause->wasted_count),
                                           units_time(arena, cause->wasted_us));
    return arena_format(arena, "%s: %s, %s%s.", cause_clause(arena, cause),
                        units_count(arena, cause->count, "job"), units_time(arena, cause->cpu_us),
                        waste);
}

const char *cause_remedy(const Cause *cause)
{
    // The true cause is whatever made its archiver run.
    if (cause->kind == CAUSE_REWRITTEN && slice_is(slice_of(cause->detail), UNSEEN_WRITER) &&
        list_has(".a .lib", file_suffix(cause->name))) {
        return "To follow the chain through an archiver, record with `" PROGRAM_NAME
               " run`, or wrap it too.";
    }
    return cause->wasted_count || KINDS[cause->kind].always_remedy ? KINDS[cause->kind].remedy
                                                                   : NULL;
}
