// Telling from a program's file whether it would work while traced.
#include "platform/posix/system/linux/trace/trace.h"

#include "base/array.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/xattr.h>
#include <unistd.h>

// A field of an ELF structure that starts at `at`, in a file of either word size.
#define ELF_FIELD(file, at, type, field)                                                           \
    (elf_is_wide(file) ? number_at(file, (at) + offsetof(Elf64_##type, field),                     \
                                   sizeof(((Elf64_##type *)NULL)->field))                          \
                       : number_at(file, (at) + offsetof(Elf32_##type, field),                     \
                                   sizeof(((Elf32_##type *)NULL)->field)))

static Slice part_at(Slice file, uint64_t offset, uint64_t size)
{
    bool inside = offset <= file.size && size <= file.size - offset;
    return inside ? (Slice){file.data + offset, (size_t)size} : (Slice){0};
}

// Little-endian, as every architecture that traces is. 0 if it is outside the file.
static uint64_t number_at(Slice file, uint64_t offset, size_t size)
{
    uint64_t number = 0;
    Slice bytes = part_at(file, offset, size);
    if (bytes.size) {
        memcpy(&number, bytes.data, bytes.size);
    }
    return number;
}

static bool elf_is_wide(Slice file)
{
    return file.data[EI_CLASS] == ELFCLASS64;
}

static uint64_t section_header(Slice file, uint64_t index)
{
    return ELF_FIELD(file, 0, Ehdr, e_shoff) + index * ELF_FIELD(file, 0, Ehdr, e_shentsize);
}

static Slice section_contents(Slice file, uint64_t header)
{
    return part_at(file, ELF_FIELD(file, header, Shdr, sh_offset),
                   ELF_FIELD(file, header, Shdr, sh_size));
}

// Where the header of the section with that name is, or 0.
static uint64_t find_section(Slice file, const char *wanted)
{
    Slice names =
        section_contents(file, section_header(file, ELF_FIELD(file, 0, Ehdr, e_shstrndx)));
    for (uint64_t i = 0; i < ELF_FIELD(file, 0, Ehdr, e_shnum); i++) {
        uint64_t header = section_header(file, i);
        Slice name = slice_skip(names, (size_t)ELF_FIELD(file, header, Shdr, sh_name));
        if (slice_is(slice_split(&name, '\0'), wanted)) {
            return header;
        }
    }
    return 0;
}

// Several times as fast as slice_contains, which matters for megabytes.
static bool holds(Slice text, const char *part)
{
    return text.size && memmem(text.data, text.size, part, strlen(part));
}

static bool names_sanitizer_library(Slice text)
{
    static const char *const LIBRARIES[] = {"libasan.so", "liblsan.so", "libhwasan.so",
                                            "libclang_rt.asan", "libclang_rt.hwasan"};
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        if (holds(text, LIBRARIES[i])) {
            return true;
        }
    }
    return false;
}

// `name` runs on to the end of its table.
static bool is_of_sanitizer_or_tracer(Slice name)
{
    // __lsan_is_turned_off is all that gcc's static runtimes show.
    static const char SYMBOLS[] =
        "__asan_init __hwasan_init __lsan_init __lsan_is_turned_off ptrace";
    // A table can hold 50,000 names, and nearly all differ by their second byte.
    return (slice_starts_with(name, "__") || slice_starts_with(name, "pt")) &&
           list_has(SYMBOLS, slice_split(&name, '\0'));
}

// The dynamic symbols survive `strip`. The others are read only for a static program, since they
// can be very many.
static bool symbols_show_tracing(Slice file)
{
    uint64_t table = find_section(file, ".dynsym");
    if (!table || section_contents(file, table).size <= sizeof(Elf64_Sym)) {
        table = find_section(file, ".symtab");
    }
    if (!table) {
        return false;
    }
    Slice names =
        section_contents(file, section_header(file, ELF_FIELD(file, table, Shdr, sh_link)));
    size_t step = elf_is_wide(file) ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
    uint64_t first = ELF_FIELD(file, table, Shdr, sh_offset);
    uint64_t end = first + section_contents(file, table).size;
    for (uint64_t at = first; at < end; at += step) {
        if (is_of_sanitizer_or_tracer(
                slice_skip(names, (size_t)ELF_FIELD(file, at, Sym, st_name)))) {
            return true;
        }
    }
    return names_sanitizer_library(names);
}

// doctest and Catch2 read this field of /proc/self/status, and then break into the debugger. This
// program reads it too, which tells even if it is static and stripped.
static bool looks_for_debugger(Slice file)
{
    uint64_t constants = find_section(file, ".rodata");
    return constants && holds(section_contents(file, constants), "TracerPid:");
}

static bool is_privileged(const char *link, const struct stat *file)
{
    mode_t set_group = S_ISGID | S_IXGRP;
    return (file->st_mode & S_ISUID && file->st_uid != geteuid()) ||
           ((file->st_mode & set_group) == set_group && file->st_gid != getegid()) ||
           getxattr(link, "security.capability", NULL, 0) > 0;
}

static OsHazard hazard_of_file(const char *link, const struct stat *file)
{
    if (is_privileged(link, file)) {
        return OS_HAZARD_PRIVILEGED;
    }
    int descriptor = open(link, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return OS_HAZARD_NONE;
    }
    // A running program's file cannot be cut short under us.
    size_t size = (size_t)file->st_size;
    void *contents = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (contents == MAP_FAILED) {
        return OS_HAZARD_NONE;
    }
    Slice bytes = {contents, size};
    bool notices = symbols_show_tracing(bytes) || looks_for_debugger(bytes);
    munmap(contents, size);
    return notices ? OS_HAZARD_NOTICES : OS_HAZARD_NONE;
}

static bool preloads_sanitizer(Words environment)
{
    for (size_t i = 0; i < environment.count; i++) {
        const char *entry = environment.items[i];
        if (entry[0] == 'L' && slice_starts_with(slice_of(entry), "LD_PRELOAD=")) {
            return names_sanitizer_library(slice_of(entry));
        }
    }
    return false;
}

void hazard_examine(HazardCache *cache, const char *link, const struct stat *file,
                    OsProgram *program)
{
    OsIdentity identity = file_info_from_stat(file).identity;
    KnownFile *known = &cache->files[identity.number % COUNT_OF(cache->files)];
    if (!os_identity_equals(known->identity, identity) ||
        known->changed.tv_sec != file->st_ctim.tv_sec ||
        known->changed.tv_nsec != file->st_ctim.tv_nsec) {
        free(known->path);
        *known =
            (KnownFile){identity, file->st_ctim, hazard_of_file(link, file), realpath(link, NULL)};
    }
    program->file = known->path;
    bool is_preloaded = !known->hazard && preloads_sanitizer(program->environment);
    program->hazard = is_preloaded ? OS_HAZARD_NOTICES : known->hazard;
}
