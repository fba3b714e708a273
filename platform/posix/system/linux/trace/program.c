// Reading what a process has just executed from its new stack.
//
// From the stack pointer up, the kernel has put the number of arguments, pointers to them, a null,
// pointers to the environment, a null, the auxiliary vector, and then all the strings. One read of
// that costs far less than the four files of /proc that hold the same.
#include "platform/posix/system/linux/trace/trace.h"

#include <elf.h>

enum {
    FIRST_READ_SIZE = 32768, // Enough for most programs.
    // An interpreter may be a script itself, to a depth of 5, and each adds at most two arguments.
    INTERPRETER_WORDS_LIMIT = 10,
};

typedef struct {
    Slice bytes; // A NUL follows them.
    uint64_t address;
    size_t word_size;
    size_t cursor;
} Stack;

static Slice read_to_top(Arena *arena, pid_t pid, uint64_t address)
{
    for (size_t capacity = FIRST_READ_SIZE;; capacity *= 8) {
        char *bytes = arena_allocate(arena, capacity + 1);
        size_t size = tracee_read(pid, address, bytes, capacity);
        // Linux allows 6 MiB of arguments at most. Another mapping may follow the stack.
        if (size < capacity || capacity > (size_t)FIRST_READ_SIZE * 64) {
            bytes[size] = '\0';
            return (Slice){bytes, size};
        }
    }
}

// 0 at the end.
static uint64_t next_word(Stack *stack)
{
    uint64_t word = 0;
    if (stack->cursor + stack->word_size <= stack->bytes.size) {
        memcpy(&word, stack->bytes.data + stack->cursor, stack->word_size);
        stack->cursor += stack->word_size;
    }
    return word;
}

static const char *string_at(const Stack *stack, uint64_t address)
{
    uint64_t offset = address - stack->address;
    return offset < stack->bytes.size ? stack->bytes.data + offset : "";
}

static Words next_strings(Arena *arena, Stack *stack)
{
    Words strings = {0};
    for (uint64_t address; (address = next_word(stack));) {
        words_append(arena, &strings, string_at(stack, address));
    }
    return strings;
}

static const char *next_executed_path(Stack *stack)
{
    for (uint64_t type; (type = next_word(stack)) != AT_NULL;) {
        uint64_t value = next_word(stack);
        if (type == AT_EXECFN) {
            return string_at(stack, value);
        }
    }
    return "";
}

// Where `path` is among the first arguments, as it is when the kernel runs an interpreter; or
// SIZE_MAX.
static size_t place_of_path(Words arguments, const char *path)
{
    for (size_t i = 1; i < arguments.count && i <= INTERPRETER_WORDS_LIMIT; i++) {
        if (strcmp(arguments.items[i], path) == 0) {
            return i;
        }
    }
    return SIZE_MAX;
}

// The name by which we reach a file that the process calls `path`.
static const char *path_from_here(Arena *arena, pid_t pid, const char *path)
{
    char space[64];
    const char *start = path[0] == '/' ? "root" : "cwd/";
    return arena_join(arena, linux_process_file(&BUFFER_IN(space), pid, start), path, "");
}

// Gives the program as its parent asked for it, where the kernel has run an interpreter instead.
static void look_past_interpreter(Arena *arena, pid_t pid, const struct stat *running,
                                  OsProgram *program, ProgramLists *lists)
{
    size_t place = place_of_path(program->arguments, program->path);
    if (place >= program->arguments.count) {
        return;
    }
    const char *asked_for = path_from_here(arena, pid, program->path);
    struct stat file;
    if (stat(asked_for, &file) != 0 ||
        (file.st_dev == running->st_dev && file.st_ino == running->st_ino)) {
        return;
    }
    char space[2];
    if (!slice_is(linux_read(asked_for, space, sizeof space), "#!")) {
        // An emulator that binfmt_misc chose, which lays out the arguments in its own way.
        program->path = program->arguments.items[0];
        return;
    }
    program->interpreter = program->arguments.items[0];
    program->arguments.items += place;
    program->arguments.count -= place;
    program->arguments.capacity -= place;
    lists->arguments += place * lists->word_size;
}

// A path that still means this program after another exec, and that nobody looks for on PATH.
static const char *lasting_path(Arena *arena, const char *link, const OsProgram *program)
{
    Slice path = slice_of(program->path);
    bool transient = slice_starts_with(path, "/dev/fd/") || slice_starts_with(path, "/proc/");
    const char *target = transient && !program->interpreter ? os_link_target(arena, link) : NULL;
    if (target) {
        return target;
    }
    return strchr(program->path, '/') ? program->path : arena_join(arena, "./", program->path, "");
}

static void describe_unreadable(Arena *arena, pid_t pid, OsProgram *program)
{
    char space[32];
    const char *name =
        arena_string(arena, slice_trim(linux_process_read(pid, "comm", space, sizeof space)));
    *program = (OsProgram){.path = name, .hazard = OS_HAZARD_UNREADABLE};
    words_append(arena, &program->arguments, name);
}

bool program_read(Arena *arena, HazardCache *cache, pid_t pid, OsProgram *program,
                  ProgramLists *lists)
{
    char space[64];
    const char *link = linux_process_file(&BUFFER_IN(space), pid, "exe");
    Registers registers;
    if (!registers_read(pid, &registers)) {
        return false;
    }
    Stack stack = {read_to_top(arena, pid, registers.stack), registers.stack, registers.word_size,
                   registers.word_size};
    *program = (OsProgram){0};
    *lists = (ProgramLists){stack.word_size, stack.address + stack.cursor, 0};
    program->arguments = next_strings(arena, &stack);
    lists->environment = stack.address + stack.cursor;
    program->environment = next_strings(arena, &stack);
    program->path = next_executed_path(&stack);

    struct stat running;
    if (!program->path[0] || stat(link, &running) != 0) {
        describe_unreadable(arena, pid, program);
        return registers_read(pid, &registers); // A killed process cannot be read either.
    }
    hazard_examine(cache, link, &running, program);
    look_past_interpreter(arena, pid, &running, program, lists);
    program->path = lasting_path(arena, link, program);
    return true;
}
