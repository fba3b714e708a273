// The registers of a traced process, on each architecture where this code has been run.
#include "platform/posix/system/linux/trace/trace.h"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>

// Each register is given by its index in the kernel's set NT_PRSTATUS.
typedef struct {
    size_t count;
    size_t stack;
    size_t counter;
    size_t arguments[3]; // Of a system call, as are the next two.
    size_t result;
    size_t number; // 0 on ARM, which has that in a set of its own.
    size_t status; // 0 unless there is a Thumb state, in which a system call takes half the size.
    uint64_t call_size;
    int execve;
} RegisterLayout;

enum {
    THUMB_STATE = 0x20,
};

// For 32-bit programs, and for 64-bit ones.
static const RegisterLayout LAYOUTS[2] = {
#if defined(__x86_64__) && defined(__LP64__)
    // ebx ecx edx esi edi ebp eax ds es fs gs orig_eax eip cs eflags esp ss
    {17, 15, 12, {0, 1, 2}, .result = 6, .number = 11, .call_size = 2, .execve = 11},
    // r15 r14 r13 r12 rbp rbx r11 r10 r9 r8 rax rcx rdx rsi rdi orig_rax rip cs eflags rsp, 7 more
    {27, 19, 16, {14, 13, 12}, .result = 10, .number = 15, .call_size = 2, .execve = SYS_execve},
#elif defined(__aarch64__) && defined(__LP64__) && defined(__AARCH64EL__)
    // r0 to r15, cpsr, and the original r0
    {18, 13, 15, {0, 1, 2}, .status = 16, .call_size = 4, .execve = 11},
    // x0 to x30, sp, pc, pstate
    {34, 31, 32, {0, 1, 2}, .call_size = 4, .execve = SYS_execve},
#else
    // That includes a 32-bit build for either of the above, which could not trace 64-bit programs.
    {0},
#endif
};

bool os_trace_exists(void)
{
    return LAYOUTS[0].count > 0;
}

static const RegisterLayout *layout_of(const Registers *registers)
{
    return &LAYOUTS[registers->word_size == 8];
}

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

bool registers_read(pid_t pid, Registers *registers)
{
    struct iovec space = {registers->storage, sizeof registers->storage};
    if (ptrace(PTRACE_GETREGSET, pid, (long)NT_PRSTATUS, &space) != 0) {
        return false;
    }
    registers->word_size = space.iov_len == LAYOUTS[0].count * 4 ? 4 : 8;
    registers->stack = get(registers, layout_of(registers)->stack);
    return true;
}

bool registers_call_execve(pid_t pid, Registers entering, const uint64_t arguments[3])
{
    const RegisterLayout *layout = layout_of(&entering);
    for (size_t i = 0; i < 3; i++) {
        set(&entering, layout->arguments[i], arguments[i]);
    }
    int number = layout->execve;
    if (layout->number) {
        set(&entering, layout->number, (uint64_t)number);
    } else if (!write_set(pid, NT_ARM_SYSTEM_CALL, &number, sizeof number)) {
        return false;
    }
    return write_set(pid, NT_PRSTATUS, entering.storage, sizeof entering.storage);
}

OsError registers_undo_execve(pid_t pid, Registers entering)
{
    const RegisterLayout *layout = layout_of(&entering);
    Registers leaving = {0};
    registers_read(pid, &leaving);
    bool is_thumb = layout->status && get(&entering, layout->status) & THUMB_STATE;
    set(&entering, layout->counter,
        get(&entering, layout->counter) - (layout->call_size >> is_thumb));
    // x86 takes a call's number in the register that then gets its result.
    if (layout->number) {
        set(&entering, layout->result, get(&entering, layout->number));
    }
    write_set(pid, NT_PRSTATUS, entering.storage, sizeof entering.storage);
    return -(int32_t)get(&leaving, layout->result);
}
