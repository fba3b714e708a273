// Reading -j from drivers' arguments and environments.
#include "profiler/watch/slots.h"

#include "profiler/support/memory.h"
#include "toolchain/variables.h"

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

static int64_t default_of_make(const char *const *environment)
{
    Arena arena = memory_arena();
    Words flags = words_split(&arena, slice_of(variable_in(environment, "MAKEFLAGS")), ' ');
    int64_t slots = flags.count ? read_option(flags.items, 1) : 1;
    arena_free(&arena);
    return slots;
}

int64_t slots_of_driver(const Command *driver, const char *const *environment, int64_t cores)
{
    unsigned traits = driver->known.traits;
    int64_t by_default = OS_UNKNOWN;
    if (!(traits & TRAIT_TAKES_J)) {
        return OS_UNKNOWN;
    }
    if (traits & TRAIT_MAKE) {
        by_default = default_of_make(environment);
    } else if (traits & TRAIT_NINJA) {
        by_default = cores > 2 ? cores + 2 : cores + 1;
    } else if (traits & TRAIT_CARGO) {
        by_default = count_in(slice_of(variable_in(environment, "CARGO_BUILD_JOBS")), cores);
    }
    return read_option(driver->arguments + 1, by_default);
}
