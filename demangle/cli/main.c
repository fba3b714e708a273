// procstat-filt: demangles its arguments, or else standard input.
#include "base/buffer.h"
#include "demangle/cli/options.h"
#include "platform/os.h"

#include <stdlib.h>

enum {
    BLOCK_SIZE = 128 << 10,
};

static void complain(const char *text)
{
    os_write(os_standard(OS_STDERR), slice_of(text));
}

static _Noreturn void fail(const char *what, const char *cause)
{
    complain("procstat-filt: ");
    complain(what);
    complain(cause);
    complain("\n");
    exit(EXIT_FAILURE);
}

static _Noreturn void fail_for_memory(void)
{
    fail("out of memory", "");
}

static void print(Slice text)
{
    OsError error = os_write(os_standard(OS_STDOUT), text);
    // A reader that has had enough, as `head` does, is no news to the user.
    if (error && os_error_is_broken_pipe(error)) {
        exit(EXIT_FAILURE);
    }
    if (error) {
        fail("cannot write to standard output: ", os_error_text(error));
    }
}

static bool print_output(void *context, const char *bytes, size_t size)
{
    (void)context;
    print((Slice){bytes, size});
    return true;
}

static bool gather_output(void *buffer, const char *bytes, size_t size)
{
    buffer_append(buffer, (Slice){bytes, size});
    return true;
}

static ProcstatFilter *new_filter(const FiltCommand *command, ProcstatSink sink, void *context)
{
    ProcstatFilter *filter = procstat_filter_new(command->syntax, command->options, sink, context);
    if (!filter) {
        fail_for_memory();
    }
    return filter;
}

// A read returns what is ready, and the filter answers all of it. So a program that sends a line at
// a time gets its answer at once, and a file is written in large blocks.
static void filter_input(Arena *arena, const FiltCommand *command)
{
    ProcstatFilter *filter = new_filter(command, print_output, NULL);
    char *block = arena_allocate(arena, BLOCK_SIZE);
    size_t size = 0;
    OsError error = 0;
    while ((error = os_read(os_standard(OS_STDIN), block, BLOCK_SIZE, &size)) == 0 && size) {
        if (command->action == ACTION_COPY) {
            print((Slice){block, size});
        } else {
            procstat_filter_feed(filter, block, size);
        }
    }
    procstat_filter_finish(filter);
    procstat_filter_free(filter);
    if (error) {
        fail("cannot read standard input: ", os_error_text(error));
    }
}

// An argument that is not simply one name, such as `_Z1fv@plt`, is read as text.
static void demangle_names(const FiltCommand *command)
{
    Buffer out = {0};
    ProcstatFilter *filter = new_filter(command, gather_output, &out);
    ProcstatDemangler *demangler = procstat_demangler_new();
    if (!demangler) {
        fail_for_memory();
    }
    for (size_t i = 0; i < command->names.count; i++) {
        Slice name = slice_of(command->names.items[i]);
        ProcstatResult result =
            procstat_demangle(demangler, name.data, name.size, command->options);
        if (command->action == ACTION_COPY) {
            buffer_append(&out, name);
        } else if (result.text && result.consumed == name.size) {
            buffer_append(&out, (Slice){result.text, result.size});
        } else {
            procstat_filter_feed(filter, name.data, name.size);
            procstat_filter_finish(filter);
        }
        buffer_append_byte(&out, '\n');
        if (out.failed) {
            fail_for_memory();
        }
        if (out.size >= BLOCK_SIZE || i + 1 == command->names.count) {
            print(buffer_slice(&out));
            buffer_clear(&out);
        }
    }
    procstat_demangler_free(demangler);
    procstat_filter_free(filter);
    buffer_free(&out);
}

int main(int argc, char **argv)
{
    os_start(&argc, &argv);
    Arena arena = {.exhausted = fail_for_memory};
    Words arguments = {0};
    for (int i = 1; i < argc; i++) {
        if (!arguments_append(&arena, &arguments, argv[i])) {
            fail(argv[i], " is too large: give the names on standard input");
        }
    }
    FiltCommand command = options_parse(&arena, arguments);
    if (command.error) {
        fail(command.error, " (see --help)");
    }
    if (command.action == ACTION_HELP) {
        print(slice_of(OPTIONS_HELP));
    } else if (command.action == ACTION_VERSION) {
        print(SLICE("procstat-filt " PROCSTAT_VERSION "\n"));
    } else if (command.names.count) {
        demangle_names(&command);
    } else {
        filter_input(&arena, &command);
    }
    arena_free(&arena);
    return EXIT_SUCCESS;
}
