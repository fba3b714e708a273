// The role and the name of a command, and the -j of a driver.
#include "profiler/watch/slots.h"
#include "tests/harness/wrapper.h"

static Command read_line(Test *t, const char *line)
{
    Words words = words_split(test_arena(t), slice_of(line), ' ');
    return command_read(test_arena(t),
                        &(OsProgram){.path = words.items[0], .folder = ".", .arguments = words});
}

static void commands_have_roles_and_names(Test *t)
{
    static const struct {
        const char *line;
        CommandRole role;
        const char *name;
    } CASES[] = {
        {"/usr/bin/make -j2", COMMAND_DRIVER, "make"},
        {"cmake --build b", COMMAND_DRIVER, "cmake"},
        {"cmake -B b", COMMAND_CONFIGURE, "cmake"},
        {"cmake -S. -Bb --check-build-system x 0", COMMAND_UTILITY, "cmake"},
        {"cmake -E copy a b", COMMAND_UTILITY, "cmake"},
        {"cmake -E env KEY=1 protoc", COMMAND_SHELL, "cmake"},
        {"cmake -DKEY=1 -P src/Embed.cmake", COMMAND_PROGRAM, "Embed.cmake"},
        {"python3 meson setup b", COMMAND_CONFIGURE, "meson"},
        {"python3 meson compile", COMMAND_DRIVER, "meson"},
        {"python3 -m SCons", COMMAND_DRIVER, "SCons"},
        {"python3 -u -W ignore gen.py x", COMMAND_PROGRAM, "gen.py"},
        {"perl -ne print gen.py", COMMAND_PROGRAM, "perl"},
        {"sh -e configure --key=1", COMMAND_CONFIGURE, "configure"},
        {"bash -ec gen.py", COMMAND_SHELL, "bash"},
        {"sh absent.sh", COMMAND_SHELL, "sh"},
        {"ccache gcc -c a.c", COMMAND_COMPILER, "ccache"},
        {"sccache --start-server", COMMAND_OPAQUE, "sccache"},
        {"./xgcc -c a.c", COMMAND_COMPILER, "xgcc"},
        {"arm-none-eabi-gcc-12 a.o", COMMAND_COMPILER, "arm-none-eabi-gcc-12"},
        {"mips64el-linux-gnu-ar rc a.a", COMMAND_COMPILER, "mips64el-linux-gnu-ar"},
        {"x86_64-linux-gnu-gcc-ar rc a.a", COMMAND_COMPILER, "x86_64-linux-gnu-gcc-ar"},
        {"c99 a.o", COMMAND_COMPILER, "c99"},
        {"our-gcc -c a.c", COMMAND_COMPILER, "our-gcc"},
        {"./idl-to-cc a.idl -o a.cc", COMMAND_PROGRAM, "idl-to-cc"},
        {"./ci-clang-14 release", COMMAND_PROGRAM, "ci-clang-14"},
        {"./list-gold x", COMMAND_PROGRAM, "list-gold"},
        {"sh arm-gcc release", COMMAND_SHELL, "arm-gcc"},
        {"logger gcc -c a.c -o a.o", COMMAND_PROGRAM, "logger"},
        {"nm conftest.o", COMMAND_PROGRAM, "nm"},
        {"perl -S upload -m TOKEN gen.py", COMMAND_PROGRAM, "perl"},
        {"perl -m TOKEN", COMMAND_PROGRAM, "perl"},
        {"python3 absent.py -m TOKEN", COMMAND_PROGRAM, "python3"},
        {"python3 -W ignore -m shop.gen", COMMAND_PROGRAM, "shop.gen"},
        {"python3 -m shop.TOKEN gen.py", COMMAND_PROGRAM, "python3"},
        {"python3 -m shop", COMMAND_PROGRAM, "python3"},
        {"ld-linux-x86-64.so.2 TOKEN", COMMAND_PROGRAM, "ld-linux-x86-64.so.2"},
        {"qemu-aarch64 tablegen TOKEN", COMMAND_PROGRAM, "tablegen"},
        {"Python gen.py", COMMAND_PROGRAM, "gen.py"},
        {"sync -c https://me:TOKEN@host/a.c -o a.o", COMMAND_PROGRAM, "sync"},
        {"ld-linux-x86-64.so.2 --library-path l /usr/bin/gcc -c a.c", COMMAND_COMPILER, "gcc"},
        {"/run/rosetta/rosetta /usr/bin/gcc gcc -c a.c", COMMAND_COMPILER, "gcc"},
        {"qemu-aarch64-static /usr/bin/make", COMMAND_DRIVER, "make"},
        {"zig cc -c a.c", COMMAND_COMPILER, "zig"},
        {"go build ./...", COMMAND_PROGRAM, "go build"},
        {"ghc-9.0.2 -O --make Main", COMMAND_PROGRAM, "ghc --make"},
        {"./test", COMMAND_PROGRAM, "test"},
        {"wc -c a.c", COMMAND_UTILITY, "wc"},
        {"procstat-cc -c a.c", COMMAND_WRAPPER, "procstat-cc"},
    };
    test_write_file(t, "gen.py", "");
    test_write_file(t, "meson", "");
    test_write_file(t, "tablegen", "");
    test_write_file(t, "shop/gen.py", "");
    test_write_file(t, "a.c", "");
    test_write_file(t, "src/Embed.cmake", "");
    test_write_file(t, "arm-gcc", "");
    test_write_file(t, "configure", "");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_context(t, CASES[i].line);
        Command command = read_line(t, CASES[i].line);
        CHECK_INT(t, command.role, CASES[i].role);
        CHECK_TEXT(t, command.name, CASES[i].name);
    }
}

static void an_installed_module_names_its_job(Test *t)
{
    const char *python = program_name(t, "./venv/bin/python3");
    test_install_fake(t, "venv/bin/python3");
    test_write_file(t, "venv/lib/python3.11/site-packages/sphinx/__main__.py", "");
    test_write_file(t, "venv/lib/python3.11/json/tool.py", "");
    const char *const modules[] = {"sphinx", "json.tool", "hunter2"};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        CHECK_TEXT(t, read_line(t, test_format(t, "%s -m %s", python, modules[i])).name,
                   i < 2 ? modules[i] : "python3");
    }
}

static void only_a_program_behind_a_launcher_is_its_tool(Test *t)
{
    test_install_fake(t, "bin/xcc");
    CHECK_TEXT(t, read_line(t, "ccache gcc -c a.c").tool_name, "gcc");
    CHECK_TEXT(t, read_line(t, "ccache bin/xcc -c a.c").tool_name, "xcc");
    CHECK_TEXT(t, read_line(t, "ccache TOKEN -c a.c").tool_name, "ccache");
}

static void programs_are_known_by_name_and_subcommand(Test *t)
{
    static const struct {
        const char *line;
        ProgramRole role;
    } CASES[] = {
        {"ctest -j3", ROLE_TEST_RUNNER},
        {"cargo +nightly --color never test", ROLE_TEST_RUNNER},
        {"cargo build --bin test", ROLE_DRIVER},
        {"meson test", ROLE_TEST_RUNNER},
        {"go test ./...", ROLE_TEST_RUNNER},
        {"Python -m pytest", ROLE_TEST_RUNNER},
        {"Python -c pass", ROLE_INTERPRETER},
        {"ccache-4 gcc -c a.c", ROLE_LAUNCHER},
        {"wine64 a.exe", ROLE_EMULATOR},
        {"./test2", ROLE_UNKNOWN},
        {"cc1", ROLE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_context(t, CASES[i].line);
        CHECK_INT(t, read_line(t, CASES[i].line).known.role, CASES[i].role);
    }
}

static void a_drivers_slots_are_read(Test *t)
{
    static const struct {
        const char *line;
        const char *variable;
        int64_t slots;
    } CASES[] = {
        {"make", NULL, 1},
        {"make -j8 all", NULL, 8},
        {"make -j 8", NULL, 8},
        {"make -skj8", NULL, 8},
        {"make -j2 --jobs=6", NULL, 6},
        {"make -j all", NULL, SLOTS_UNLIMITED},
        {"make -Cjava", NULL, 1},
        {"make", "MAKEFLAGS=s -j4 --jobserver-auth=3,4", 4},
        {"make", "MAKEFLAGS= --jobserver-fds=3,4 -j", OS_UNKNOWN},
        {"ninja --version", NULL, OS_UNKNOWN},
        {"ninja -t compdb", NULL, OS_UNKNOWN},
        {"./new/ninja", "MAKEFLAGS=-j3 --jobserver-auth=fifo:/f", 3},
        {"./new/ninja -j7", "MAKEFLAGS=-j3 --jobserver-auth=fifo:/f", 7},
        {"./old/ninja", "MAKEFLAGS=-j3 --jobserver-auth=fifo:/f", 10},
        {"cargo build", "MAKEFLAGS=-j3 --jobserver-auth=3,4", 3},
        {"ninja", NULL, 10},
        {"ninja -j0", NULL, SLOTS_UNLIMITED},
        {"cargo build", NULL, 8},
        {"cargo test --jobs 3 -- -j9", NULL, 3},
        {"cmake --build b -j4", NULL, OS_UNKNOWN},
    };
    test_write_file(t, "new/ninja", "Ignoring jobserver");
    test_write_file(t, "old/ninja", "ninja: no work to do");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_context(t, CASES[i].line);
        Command driver = read_line(t, CASES[i].line);
        CHECK_INT(t, slots_of_driver(&driver, ARGS(CASES[i].variable), 8), CASES[i].slots);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(commands_have_roles_and_names),
        TEST_CASE(an_installed_module_names_its_job),
        TEST_CASE(only_a_program_behind_a_launcher_is_its_tool),
        TEST_CASE(programs_are_known_by_name_and_subcommand),
        TEST_CASE(a_drivers_slots_are_read),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
