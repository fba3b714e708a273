// Making a process execute another program in place of the one that it has just loaded.
//
// Its first system call is turned into an execve. The arguments and the environment are still on
// its stack, so only the new words are written: just below the list of arguments, which they extend
// at the front. A command line of megabytes therefore needs no more room than a short one.
#include "platform/posix/system/linux/trace/trace.h"

#include <errno.h>
#include <stdlib.h>

struct Replacement {
    Registers entering;
    uint64_t address; // Of `patch` in the process, which starts with the path.
    uint64_t call[3]; // The arguments of execve.
    size_t size;
    char patch[]; // The strings, then pointers to them; and then as much again, for what was there.
};

Replacement *replacement_new(ProgramLists lists, const char *path, Words prefix)
{
    size_t pointers_size = prefix.count * lists.word_size;
    size_t size = strlen(path) + 1 + pointers_size;
    for (size_t i = 0; i < prefix.count; i++) {
        size += strlen(prefix.items[i]) + 1;
    }
    Replacement *replacement = malloc(sizeof *replacement + 2 * size);
    if (!replacement) {
        return NULL;
    }
    uint64_t start = lists.arguments - size;
    *replacement =
        (Replacement){.address = start,
                      .call = {start, lists.arguments - pointers_size, lists.environment},
                      .size = size};
    char *string = stpcpy(replacement->patch, path) + 1;
    char *pointers = replacement->patch + size - pointers_size;
    for (size_t i = 0; i < prefix.count; i++) {
        uint64_t address = start + (uint64_t)(string - replacement->patch);
        memcpy(pointers + i * lists.word_size, &address, lists.word_size);
        string = stpcpy(string, prefix.items[i]) + 1;
    }
    return replacement;
}

static void restore_stack(const Replacement *replacement, pid_t pid)
{
    size_t size = replacement->size;
    tracee_write(pid, replacement->address, (Slice){replacement->patch + size, size});
}

OsError replacement_begin(Replacement *replacement, pid_t pid)
{
    size_t size = replacement->size;
    if (!registers_read(pid, &replacement->entering)) {
        return errno;
    }
    // A new stack has 128 KiB to spare.
    if (tracee_read(pid, replacement->address, replacement->patch + size, size) != size) {
        return E2BIG;
    }
    if (!tracee_write(pid, replacement->address, (Slice){replacement->patch, size}) ||
        !registers_call_execve(pid, replacement->entering, replacement->call)) {
        OsError error = errno;
        restore_stack(replacement, pid);
        return error;
    }
    return 0;
}

OsError replacement_undo(const Replacement *replacement, pid_t pid)
{
    restore_stack(replacement, pid);
    return registers_undo_execve(pid, replacement->entering);
}
