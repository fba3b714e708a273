// Telling a build tool's goals from its other arguments.
#include "profiler/watch/goals.h"

#include "base/hash.h"
#include "record/fingerprint_columns.h"
#include "toolchain/programs.h"

static bool is_number(Slice word)
{
    int64_t number;
    return slice_to_integer(word, &number);
}

// Whether the option says only how many jobs run, or how much is printed.
static bool changes_no_output(Slice word)
{
    if (slice_accept(&word, "-j") || slice_accept(&word, "-l") || slice_accept(&word, "--jobs=") ||
        slice_accept(&word, "--parallel=")) {
        return !word.size || is_number(word);
    }
    return list_has("--jobs --parallel -k --keep-going -s --silent --quiet -v --verbose --trace "
                    "V=0 V=1 VERBOSE=1",
                    word);
}

static uint64_t add_check_byte(uint64_t hash, Slice value)
{
    return hash_mix(hash, check_add(0, value));
}

static uint64_t add_argument(uint64_t hash, Slice word, Slice previous)
{
    bool is_value =
        slice_starts_with(previous, "-") && !slice_starts_with(word, "-") &&
        !slice_contains(previous, "=") &&
        !list_has("-C -f -t -p --build --target --preset --config --bin --package --", previous);
    if (is_value) {
        return add_check_byte(hash, word);
    }
    // What follows `=`, or the letter of a short option, is a value.
    size_t name_size = slice_starts_with(word, "-") && !slice_starts_with(word, "--") &&
                               !slice_starts_with(word, "-C")
                           ? 2
                           : slice_find_byte(word, '=');
    return add_check_byte(hash_add(hash, slice_take(word, name_size)), slice_skip(word, name_size));
}

GoalsDigest goals_digest(const char *const *command)
{
    ProgramRole role = program_called(command[0], command + 1).role;
    bool is_build_tool = role_schedules_jobs(role) || role == ROLE_CONFIGURE;
    uint64_t hash = hash_add(HASH_START, tool_name(command[0]));
    Slice previous = {0};
    for (size_t i = 1; command[i]; i++) {
        Slice word = slice_of(command[i]);
        if (!is_build_tool) {
            hash = add_check_byte(hash, word);
        } else if (changes_no_output(word) ||
                   (is_number(word) && changes_no_output(slice_of(command[i - 1])))) {
            previous = (Slice){0};
        } else {
            hash = add_argument(hash, word, previous);
            previous = word;
        }
    }
    GoalsDigest digest;
    for (size_t i = 0; i < sizeof digest.letters; i++, hash /= 26) {
        digest.letters[i] = (char)('a' + hash % 26);
    }
    return digest;
}
