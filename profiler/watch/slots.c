// Reading -j from drivers' arguments and environments.
#include "profiler/watch/slots.h"

#include "profiler/support/memory.h"
#include "toolchain/program_search.h"
#include "toolchain/variables.h"

enum {
    LARGEST_NINJA_BYTES = 64 << 20, // It has under 1 MiB, but for any debugging information.
};

static int64_t count_in(Slice text, int64_t otherwise)
{
    int64_t count;
    return !slice_to_integer(text, &count) ? otherwise : count ? count : SLOTS_UNLIMITED;
}

// -j may end a group of options that take no value, as in -skj8.
static bool accept_short_option(Slice *word)
{
    if (!slice_accept(word, "-")) {
        return false;
    }
    while (word->size && strchr("Bikrsvw", word->data[0])) {
        *word = slice_skip(*word, 1);
    }
    return slice_accept(word, "j");
}

// The last -j counts. Without a number it means no limit.
static int64_t read_option(const char *const *words, int64_t slots)
{
    for (; *words && strcmp(*words, "--") != 0; words++) {
        Slice value = slice_of(*words);
        if (slice_accept(&value, "--jobs=")) {
            slots = count_in(value, slots);
        } else if (slice_accept(&value, "--jobs") || accept_short_option(&value)) {
            slots =
                value.size ? count_in(value, slots) : count_in(slice_of(words[1]), SLOTS_UNLIMITED);
        }
    }
    return slots;
}

static Slice make_flags(const char *const *environment)
{
    return slice_of(variable_in(environment, "MAKEFLAGS"));
}

static int64_t read_make_flags(const char *const *environment)
{
    Arena arena = memory_arena();
    Words flags = words_split(&arena, make_flags(environment), ' ');
    int64_t slots = flags.count ? read_option(flags.items, 1) : 1;
    arena_free(&arena);
    return slots;
}

static bool has_jobserver(const char *const *environment)
{
    return slice_contains(make_flags(environment), "--jobserver-");
}

// Before 4.2, make hands on a bare -j.
int64_t slots_of_jobserver(const char *const *environment)
{
    int64_t slots = has_jobserver(environment) ? read_make_flags(environment) : OS_UNKNOWN;
    return slots > 1 && slots != SLOTS_UNLIMITED ? slots : OS_UNKNOWN;
}

// Ninja joins a jobserver since 1.13. Its file tells, where asking for its version would run it.
static bool file_mentions_jobserver(const Command *ninja)
{
    Arena arena = memory_arena();
    const char *path = os_path_join(&arena, ninja->folder, ninja->path);
    bool mentions = program_mentions(path, "jobserver", LARGEST_NINJA_BYTES);
    arena_free(&arena);
    return mentions;
}

static bool joins_jobserver(const Command *driver, const char *const *environment)
{
    if (!(driver->known.traits & TRAIT_NINJA)) {
        return driver->known.traits & (TRAIT_MAKE | TRAIT_CARGO) && has_jobserver(environment);
    }
    // Outside Windows it takes only a named pipe, which make has since 4.4.
    const char *kind =
        OS_TRAITS.windows_conventions ? "--jobserver-auth=" : "--jobserver-auth=fifo:";
    return slice_contains(make_flags(environment), kind) && file_mentions_jobserver(driver);
}

// Meson runs `ninja --version` and `ninja -t compdb`, and editors run `cargo metadata`.
static bool only_answers(const Command *driver)
{
    unsigned traits = driver->known.traits;
    const char *questions = traits & TRAIT_NINJA   ? "--version -h -n -t"
                            : traits & TRAIT_CARGO ? "--version -V --help metadata locate-project"
                                                   : "--version --help";
    return command_find(driver, questions);
}

int64_t slots_of_driver(const Command *driver, const char *const *environment, int64_t cores)
{
    unsigned traits = driver->known.traits;
    int64_t by_default = OS_UNKNOWN;
    if (!(traits & TRAIT_TAKES_J) || only_answers(driver)) {
        return OS_UNKNOWN;
    }
    if (joins_jobserver(driver, environment)) {
        by_default = slots_of_jobserver(environment);
    } else if (traits & TRAIT_MAKE) {
        by_default = read_make_flags(environment);
    } else if (traits & TRAIT_NINJA) {
        by_default = cores > 2 ? cores + 2 : cores + 1;
    } else if (traits & TRAIT_CARGO) {
        by_default = count_in(slice_of(variable_in(environment, "CARGO_BUILD_JOBS")), cores);
    }
    return read_option(driver->arguments + 1, by_default);
}
