// Naming Cargo's jobs by their packages, since their files' names are mostly hashes.
#include "toolchain/command_line/families.h"

#include "base/ascii.h"
#include "platform/os.h"
#include "toolchain/programs.h"
#include "toolchain/variables.h"

// Whether Cargo has unpacked a package or checked out a repository there. A user's own folders may
// have these names, and a copy may have the mark, but hardly both.
static bool is_download(Arena *arena, Slice folder)
{
    Slice store = os_path_folder(os_path_folder(folder));
    Slice kind = os_path_name(os_path_folder(store));
    return ((slice_is(kind, "registry") && slice_is(os_path_name(store), "src")) ||
            (slice_is(kind, "git") && slice_is(os_path_name(store), "checkouts"))) &&
           file_info_in(arena, arena_string(arena, folder), ".cargo-ok", &(OsFileInfo){0});
}

// By its folder, since that is all that a build script's run shows.
bool cargo_is_third_party(Arena *arena, const char *const *environment)
{
    const char *folder = variable_in(environment, "CARGO_MANIFEST_DIR");
    for (Slice above = slice_of(folder); os_path_name(above).size; above = os_path_folder(above)) {
        if (is_download(arena, above)) {
            return true;
        }
    }
    return folder && file_info_in(arena, folder, ".cargo-checksum.json", &(OsFileInfo){0});
}

// A third party's package has its version, because a build may hold several of them.
static const char *name_with(Arena *arena, const char *const *environment, const char *part)
{
    const char *name = variable_in(environment, "CARGO_PKG_NAME");
    const char *version = variable_in(environment, "CARGO_PKG_VERSION");
    if (!name) {
        return NULL;
    }
    if (version && cargo_is_third_party(arena, environment)) {
        name = arena_join(arena, name, " ", version);
    }
    return part ? arena_join(arena, name, " (", arena_join(arena, part, ")", "")) : name;
}

const char *cargo_name_compile(Arena *arena, const char *const *arguments,
                               const char *const *environment)
{
    // A rustc that a build script runs has the package's variables, but not this one.
    const char *crate = variable_in(environment, "CARGO_CRATE_NAME");
    const char *program = variable_in(environment, "CARGO_BIN_NAME");
    if (!crate) {
        return NULL;
    }
    if (slice_starts_with(slice_of(crate), "build_script_")) {
        return name_with(arena, environment, "build script");
    }
    const char *part = program ? arena_join(arena, "bin ", program, "") : NULL;
    bool only_checks = false;
    for (; *arguments; arguments++) {
        Slice word = slice_of(*arguments);
        only_checks |= slice_starts_with(word, "--emit=") && !slice_contains(word, "link");
        if (slice_is(word, "--test")) {
            part = arena_join(arena, "test ", program ? "bin " : "", program ? program : crate);
        }
    }
    if (only_checks) {
        part = arena_join(arena, "check", part ? " " : "", part ? part : "");
    }
    return name_with(arena, environment, part);
}

// A crate's name has `_` where its package's has `-`.
static bool is_crate_of(Slice crate, Slice package)
{
    bool is_same = crate.size == package.size;
    for (size_t i = 0; is_same && i < crate.size; i++) {
        is_same = crate.data[i] == (package.data[i] == '-' ? '_' : package.data[i]);
    }
    return is_same;
}

const char *cargo_name_run(Arena *arena, Slice program, const char *const *environment)
{
    enum {
        HASH_DIGITS = 16,
    };
    if (program_is_build_script(program)) {
        return name_with(arena, environment, "build script run");
    }
    // A test's program is its crate's name and a hash.
    Slice crate = slice_split(&program, '-');
    size_t digits = 0;
    while (digits < program.size && ascii_hex_value(program.data[digits]) >= 0) {
        digits++;
    }
    if (digits != HASH_DIGITS || digits != program.size) {
        return NULL;
    }
    bool is_main = is_crate_of(crate, slice_of(variable_in(environment, "CARGO_PKG_NAME")));
    return name_with(arena, environment,
                     is_main ? "test run"
                             : arena_join(arena, "test ", arena_string(arena, crate), " run"));
}
