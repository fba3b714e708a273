// The registers of a traced process, on each architecture where this code has been run.
#include "platform/posix/system/linux/trace/trace.h"

#include <elf.h>
#include <errno.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>

#if defined(__x86_64__) && defined(__LP64__)

enum {
    CODE_SEGMENT_32 = 0x23,
    EXECVE_32 = 11,
    CALL_SIZE = 2, // Of `syscall` and of `int $0x80`.
};

// PTRACE_GETREGS gives this layout for 32-bit programs too.
typedef struct user_regs_struct Machine;

static Machine machine_of(const Registers *registers)
{
    Machine machine;
    memcpy(&machine, registers->storage, sizeof machine);
    return machine;
}

bool os_trace_exists(void)
{
    return true;
}

bool registers_read(pid_t pid, Registers *registers)
{
    if (ptrace(PTRACE_GETREGS, pid, NULL, registers->storage) != 0) {
        return false;
    }
    Machine machine = machine_of(registers);
    registers->word_size = machine.cs == CODE_SEGMENT_32 ? 4 : 8;
    registers->stack = machine.rsp;
    return true;
}

bool registers_call_execve(pid_t pid, const Registers *entering, uint64_t path, uint64_t arguments,
                           uint64_t environment)
{
    Machine machine = machine_of(entering);
    if (entering->word_size == 4) {
        machine.orig_rax = EXECVE_32;
        machine.rbx = path;
        machine.rcx = arguments;
    } else {
        machine.orig_rax = SYS_execve;
        machine.rdi = path;
        machine.rsi = arguments;
    }
    machine.rdx = environment;
    return ptrace(PTRACE_SETREGS, pid, NULL, &machine) == 0;
}

OsError registers_undo_execve(pid_t pid, const Registers *entering)
{
    Machine leaving = {0};
    ptrace(PTRACE_GETREGS, pid, NULL, &leaving);
    Machine machine = machine_of(entering);
    machine.rax = machine.orig_rax;
    machine.rip -= CALL_SIZE;
    ptrace(PTRACE_SETREGS, pid, NULL, &machine);
    return -(int32_t)leaving.rax;
}

#elif defined(__aarch64__) && defined(__LP64__) && defined(__AARCH64EL__)

// The kernel lays out x0 to x30, sp, pc and pstate; or for a 32-bit program r0 to r15, cpsr and the
// original r0. In both, the first three hold a system call's arguments, and the first its result.
enum {
    STACK_64 = 31,
    COUNTER_64 = 32,
    STACK_32 = 13,
    COUNTER_32 = 15,
    STATUS_32 = 16,
    COUNT_32 = 18,
    THUMB_STATE = 0x20,
    EXECVE_32 = 11,
};

static uint64_t get(const Registers *registers, size_t index)
{
    uint64_t value = 0;
    size_t size = registers->word_size;
    memcpy(&value, (const char *)registers->storage + index * size, size);
    return value;
}

static void set(Registers *registers, size_t index, uint64_t value)
{
    size_t size = registers->word_size;
    memcpy((char *)registers->storage + index * size, &value, size);
}

// The kernel takes no more than the set holds.
static bool write_set(pid_t pid, long set_name, void *bytes, size_t size)
{
    return ptrace(PTRACE_SETREGSET, pid, set_name, &(struct iovec){bytes, size}) == 0;
}

bool os_trace_exists(void)
{
    return true;
}

bool registers_read(pid_t pid, Registers *registers)
{
    struct iovec space = {registers->storage, sizeof registers->storage};
    if (ptrace(PTRACE_GETREGSET, pid, (long)NT_PRSTATUS, &space) != 0) {
        return false;
    }
    bool narrow = space.iov_len == COUNT_32 * sizeof(uint32_t);
    registers->word_size = narrow ? 4 : 8;
    registers->stack = get(registers, narrow ? STACK_32 : STACK_64);
    return true;
}

bool registers_call_execve(pid_t pid, const Registers *entering, uint64_t path, uint64_t arguments,
                           uint64_t environment)
{
    Registers changed = *entering;
    set(&changed, 0, path);
    set(&changed, 1, arguments);
    set(&changed, 2, environment);
    int number = entering->word_size == 4 ? EXECVE_32 : SYS_execve;
    return write_set(pid, NT_ARM_SYSTEM_CALL, &number, sizeof number) &&
           write_set(pid, NT_PRSTATUS, changed.storage, sizeof changed.storage);
}

OsError registers_undo_execve(pid_t pid, const Registers *entering)
{
    Registers leaving = {0};
    registers_read(pid, &leaving);
    Registers restored = *entering;
    bool narrow = entering->word_size == 4;
    size_t counter = narrow ? COUNTER_32 : COUNTER_64;
    uint64_t call_size = narrow && get(entering, STATUS_32) & THUMB_STATE ? 2 : 4;
    set(&restored, counter, get(entering, counter) - call_size);
    write_set(pid, NT_PRSTATUS, restored.storage, sizeof restored.storage);
    return -(int32_t)get(&leaving, 0);
}

#else

// That includes a 32-bit build for either of the above, which could not trace 64-bit programs.
bool os_trace_exists(void)
{
    return false;
}

bool registers_read(pid_t pid, Registers *registers)
{
    (void)pid;
    (void)registers;
    return false;
}

bool registers_call_execve(pid_t pid, const Registers *entering, uint64_t path, uint64_t arguments,
                           uint64_t environment)
{
    (void)pid;
    (void)entering;
    (void)path;
    (void)arguments;
    (void)environment;
    return false;
}

OsError registers_undo_execve(pid_t pid, const Registers *entering)
{
    (void)pid;
    (void)entering;
    return ENOSYS;
}

#endif
