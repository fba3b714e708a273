// The names that the programs of a build go by.
#include "toolchain/programs.h"

#include "base/array.h"
#include "base/ascii.h"

enum {
    LONGEST_NAME = 128, // A target of four parts, a tool and a version take about 50.
    PARALLEL_TESTS = TRAIT_SCHEDULES | TRAIT_TAKES_J,
};

// In lower case. The commonest come first, since the wrapper looks here before every compile.
static const struct {
    ProgramRole role;
    ToolFamily family;
    unsigned traits;
    const char *names;
} PROGRAMS[] = {
    {ROLE_COMPILER, TOOL_GCC, TRAIT_TARGETED,
     "cc c++ gcc g++ clang clang++ gfortran gdc gccgo tcc"},
    {ROLE_PROFILER, TOOL_PROCSTAT, 0, "procstat-cc procstat-c++"},
    {ROLE_PROFILER, TOOL_OTHER, 0, "procstat-build"},
    {ROLE_SHELL, TOOL_OTHER, 0, "sh bash dash ash ksh mksh zsh csh tcsh fish cmd"},
    {ROLE_DRIVER, TOOL_OTHER, TRAIT_MAKE | TRAIT_TAKES_J, "make gmake gnumake mingw32-make bmake"},
    {ROLE_DRIVER, TOOL_OTHER, TRAIT_NINJA | TRAIT_TAKES_J, "ninja ninja-build samu"},
    {ROLE_DRIVER, TOOL_OTHER, TRAIT_CARGO | TRAIT_TAKES_J, "cargo"},

    {ROLE_COMPILER, TOOL_GCC, 0,
     "f77 f95 mpif90 mpifort flang flang-new c89 c99 icc icpc icx icpx ifx nvcc nvc nvc++ hipcc "
     "emcc em++ mpicc mpic++ "
     "mpicxx armclang"},
    {ROLE_COMPILER, TOOL_RUSTC, 0, "rustc clippy-driver"},
    {ROLE_COMPILER, TOOL_CL, TRAIT_MICROSOFT, "cl"},
    {ROLE_COMPILER, TOOL_CLANG_CL, 0, "clang-cl"},
    {ROLE_UNKNOWN, TOOL_OTHER, 0, "cc1"}, // gcc's compiler proper, which is not version 1 of cc.

    {ROLE_ARCHIVER, TOOL_AR, TRAIT_TARGETED, "ar"},
    {ROLE_ARCHIVER, TOOL_AR, 0, "emar"},
    {ROLE_ARCHIVER, TOOL_RANLIB, TRAIT_TARGETED, "ranlib"},
    {ROLE_ARCHIVER, TOOL_RANLIB, 0, "emranlib"},
    {ROLE_ARCHIVER, TOOL_LIB, TRAIT_MICROSOFT, "lib llvm-lib"},

    {ROLE_LINKER, TOOL_LD, TRAIT_TARGETED, "ld ld.bfd ld.gold ld.lld ld.mold ld64.lld gold"},
    {ROLE_LINKER, TOOL_LD, 0, "mold"},
    {ROLE_LINKER, TOOL_LINK, TRAIT_MICROSOFT, "link"},
    {ROLE_LINKER, TOOL_LLD_LINK, 0, "lld-link"},

    {ROLE_LAUNCHER, TOOL_LAUNCHER, TRAIT_CACHE, "ccache buildcache"},
    {ROLE_LAUNCHER, TOOL_LAUNCHER, TRAIT_CACHE | TRAIT_DAEMON, "sccache"},
    {ROLE_LAUNCHER, TOOL_LAUNCHER, 0, "distcc icecc"},
    {ROLE_LAUNCHER, TOOL_OTHER, TRAIT_TIME_LIMIT, "timeout gtimeout"},
    {ROLE_LAUNCHER, TOOL_OTHER, 0,
     "env nice ionice nohup time xargs flock setsid stdbuf taskset chrt fakeroot libtool "
     "depcomp compile missing ylwrap tracker"},

    {ROLE_DRIVER, TOOL_OTHER, TRAIT_TAKES_J, "scons scons.py"},
    {ROLE_DRIVER, TOOL_OTHER, 0, "jom nmake msbuild b2 xcodebuild mvn xmake dune"},
    {ROLE_DRIVER, TOOL_OTHER, TRAIT_DAEMON, "bazel bazelisk buck2 gradle gradlew mvnd"},
    {ROLE_UNKNOWN, TOOL_OTHER, TRAIT_WHOLE, "ghc"},
    {ROLE_UNKNOWN, TOOL_OTHER, TRAIT_DAEMON, "docker nix nix-build"},

    {ROLE_CONFIGURE, TOOL_OTHER, 0,
     "configure config.status configure.py configure.sh cmake meson meson.py"},

    {ROLE_TEST_RUNNER, TOOL_OTHER, PARALLEL_TESTS, "ctest prove lit lit.py llvm-lit llvm-lit.py"},
    {ROLE_TEST_RUNNER, TOOL_OTHER, PARALLEL_TESTS | TRAIT_BUILDS, "cargo-nextest"},
    {ROLE_TEST_RUNNER, TOOL_OTHER, 0,
     "test-driver tap-driver.sh pytest py.test unittest nosetests tox nox runtest bats kyua rspec "
     "jest mocha phpunit gtester gtest-parallel"},

    {ROLE_INTERPRETER, TOOL_OTHER, TRAIT_PYTHON, "python pythonw pypy py"},
    {ROLE_INTERPRETER, TOOL_OTHER, 0,
     "perl ruby node nodejs lua luajit php tclsh java guile rscript pwsh powershell"},
    {ROLE_EMULATOR, TOOL_OTHER, 0,
     "wine wine-stable wine-development wine-preloader wine64-preloader wineserver"},

    {ROLE_UTILITY, TOOL_OTHER, 0,
     "[ arch awk basename cat chmod chown cmp comm conhost cp cut date dd diff dirname echo egrep "
     "expr false fgrep find gawk getconf getopt git grep head hostname id install install-sh ln ls "
     "mawk mkdir mktemp mv nproc od paste pkg-config pkgconf printf pwd readlink realpath rm rmdir "
     "sed seq sleep sort stat tail tee test touch tr true tty uname uniq wc which whoami"},
};

// The first argument that is no option can give a program another role.
static const struct {
    const char *names;
    const char *subcommands;
    ProgramRole role;
    unsigned traits;
} SUBCOMMANDS[] = {
    {"cargo", "test t bench nextest", ROLE_TEST_RUNNER, PARALLEL_TESTS | TRAIT_BUILDS},
    {"meson meson.py", "test", ROLE_TEST_RUNNER, TRAIT_SCHEDULES | TRAIT_BUILDS},
    {"meson meson.py", "compile install dist", ROLE_DRIVER, 0},
    {"go", "test", ROLE_TEST_RUNNER, TRAIT_BUILDS | TRAIT_WHOLE},
    {"go", "build install vet", ROLE_UNKNOWN, TRAIT_WHOLE},
    {"zig", "build build-exe build-lib build-obj", ROLE_UNKNOWN, TRAIT_WHOLE},
};

static const char *const ROLE_NAMES[] = {
    [ROLE_UNKNOWN] = "program",         [ROLE_UTILITY] = "utility",   [ROLE_SHELL] = "shell",
    [ROLE_INTERPRETER] = "interpreter", [ROLE_LAUNCHER] = "launcher", [ROLE_EMULATOR] = "emulator",
    [ROLE_COMPILER] = "compiler",       [ROLE_LINKER] = "linker",     [ROLE_ARCHIVER] = "archiver",
    [ROLE_CONFIGURE] = "configure",     [ROLE_DRIVER] = "driver",     [ROLE_TEST_RUNNER] = "tests",
    [ROLE_PROFILER] = "profiler",
};

const char *role_name(ProgramRole role)
{
    return ROLE_NAMES[role];
}

ProgramRole role_named(Slice word)
{
    for (size_t i = 0; i < COUNT_OF(ROLE_NAMES); i++) {
        if (slice_is(word, ROLE_NAMES[i])) {
            return (ProgramRole)i;
        }
    }
    return ROLE_UNKNOWN;
}

// Also `clang19`, `gcc-mp-13` (MacPorts) and `x86_64-w64-mingw32-gcc-12-posix`.
Slice program_without_version(Slice name)
{
    static const char VARIANTS[][8] = {"-posix", "-win32", "-devel", "-mp"};
    for (size_t size = 0; size != name.size;) {
        size = name.size;
        while (name.size &&
               (ascii_is_digit(name.data[name.size - 1]) || name.data[name.size - 1] == '.')) {
            name.size--;
        }
        name.size -= name.size < size && slice_ends_with(name, "-");
        for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
            name.size -= slice_ends_with(name, VARIANTS[i]) ? strlen(VARIANTS[i]) : 0;
        }
    }
    return name;
}

// Looks only at the rows that have all of `traits`.
static bool find(Slice name, unsigned traits, KnownProgram *known)
{
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++) {
        if ((PROGRAMS[i].traits & traits) == traits && list_has(PROGRAMS[i].names, name)) {
            *known = (KnownProgram){.role = PROGRAMS[i].role,
                                    .family = PROGRAMS[i].family,
                                    .traits = PROGRAMS[i].traits};
            return true;
        }
    }
    return false;
}

KnownProgram program_named(Slice name)
{
    KnownProgram known = {0};
    char lower[LONGEST_NAME];
    if (name.size > sizeof lower || slice_find_byte(name, ' ') != SLICE_NOT_FOUND) {
        return known;
    }
    // Windows ignores case, MSBuild calls for CL.exe, and macOS has a Python.
    for (size_t i = 0; i < name.size; i++) {
        lower[i] = (char)ascii_to_lower(name.data[i]);
    }
    name.data = lower;
    if (find(name, 0, &known)) {
        return known;
    }
    Slice bare = program_without_version(name);
    if (bare.size < name.size && find(bare, 0, &known)) {
        // Housekeeping comes in no versions, but projects number their programs: `test2`.
        bool is_housekeeping = known.role == ROLE_UTILITY ||
                               (known.role == ROLE_LAUNCHER && known.family == TOOL_OTHER);
        return is_housekeeping ? (KnownProgram){0} : known;
    }
    size_t dash = slice_find_last_byte(bare, '-');
    if (dash != SLICE_NOT_FOUND && find(slice_skip(bare, dash + 1), TRAIT_TARGETED, &known)) {
        known.prefix_size = dash + 1;
    }
    return known;
}

// These names hold a processor's, so no list has them all.
bool program_loads_another(Slice name)
{
    bool is_dynamic_loader = (slice_starts_with(name, "ld-") || slice_starts_with(name, "ld.so") ||
                              slice_starts_with(name, "ld64.so")) &&
                             slice_contains(name, ".so");
    return is_dynamic_loader || program_emulates_processor(name);
}

bool program_emulates_processor(Slice name)
{
    return list_has("rosetta box64 box86 FEXInterpreter", name) ||
           slice_ends_with(name, "-binfmt-P") ||
           (slice_starts_with(name, "qemu-") && !slice_starts_with(name, "qemu-system"));
}

// Cargo takes a toolchain such as `+nightly`, and a few options with values, before it.
static Slice subcommand_of(const char *const *arguments)
{
    while (*arguments && (**arguments == '-' || **arguments == '+')) {
        arguments += 1 + (arguments[1] && list_has("-C -Z --config --color", slice_of(*arguments)));
    }
    return slice_of(*arguments);
}

KnownProgram program_called(const char *path, const char *const *arguments)
{
    Slice name = tool_name(path);
    KnownProgram known = program_named(name);
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++) {
        if (list_has(SUBCOMMANDS[i].names, name) &&
            list_has(SUBCOMMANDS[i].subcommands, subcommand_of(arguments))) {
            known.subcommand = subcommand_of(arguments).data;
            known.role = SUBCOMMANDS[i].role;
            known.traits |= SUBCOMMANDS[i].traits;
        }
    }
    // With these, CTest configures and builds before it tests.
    for (; slice_is(name, "ctest") && *arguments; arguments++) {
        if (list_has("-S -SP -D -M -T --script --dashboard --test-action --build-and-test",
                     slice_of(*arguments))) {
            known.traits |= TRAIT_BUILDS;
        }
    }
    return known;
}
