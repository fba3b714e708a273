// What a file is, by its name.
#include "toolchain/command_line/families.h"

static const char SOURCES[] =
    ".c .cc .cpp .cxx .C .c++ .cp .CC .CPP .CXX .i .ii .m .mm .M .mi .mii "
    ".s .S .sx .asm .cppm .ccm .cxxm .c++m .ixx .cu .hip .cl .ll .f .for "
    ".ftn .F .FOR .FTN .fpp .FPP .f90 .f95 .f03 .f08 .F90 .F95 .F03 .F08 "
    ".d .go .adb .ads .mod";
static const char HEADERS[] = ".h .hh .hpp .hxx .H .hp .HPP .h++ .tcc";
static const char OBJECTS[] = ".o .obj .a .so .dylib .dll .lib .lo .la .bc .pcm .rlib .res .tbd";
static const char STANDARD_OUTPUT[] = "- /dev/stdout /dev/fd/1 /proc/self/fd/1";
static const char STANDARD_ERROR[] = "/dev/stderr /dev/fd/2 /proc/self/fd/2";

Slice file_suffix(const char *path)
{
    Slice name = os_path_name(slice_of(path));
    return slice_skip(name, slice_find_last_byte(name, '.'));
}

Slice file_stem(const char *path)
{
    Slice name = os_path_name(slice_of(path));
    return slice_take(name, slice_find_last_byte(name, '.'));
}

const char *file_named_after(Arena *arena, const char *path, const char *suffix)
{
    return file_with_suffix(arena, os_path_name(slice_of(path)).data, suffix);
}

const char *file_with_suffix(Arena *arena, const char *path, const char *suffix)
{
    Slice kept = slice_take(slice_of(path), strlen(path) - file_suffix(path).size);
    return arena_join(arena, arena_string(arena, kept), suffix, "");
}

bool file_is_null_device(const char *path)
{
    return slice_is_folded(slice_of(path), OS_TRAITS.null_device) ||
           slice_is(slice_of(path), "/dev/null");
}

bool file_is_standard_stream(const char *path)
{
    return list_has(STANDARD_OUTPUT, slice_of(path)) || list_has(STANDARD_ERROR, slice_of(path));
}

bool file_is_header(const char *path)
{
    return list_has(HEADERS, file_suffix(path));
}

bool file_is_precompiled(const char *path)
{
    return list_has(".gch .pch .gcm .pcm .ifc .mod .smod .rlib .rmeta .so .dylib .dll",
                    file_suffix(path));
}

bool file_is_source(const char *path)
{
    return list_has(SOURCES, file_suffix(path)) || file_is_header(path);
}

bool file_is_build_input(const char *path)
{
    return file_is_source(path) || list_has(OBJECTS, file_suffix(path)) ||
           slice_contains(os_path_name(slice_of(path)), ".so.");
}

void invocation_note_product(Invocation *invocation, Slice path)
{
    invocation->data_on_stdout |= list_has(STANDARD_OUTPUT, path);
    invocation->wants_raw |= list_has(STANDARD_ERROR, path);
}

void invocation_add_output(Arena *arena, Invocation *invocation, const char *path)
{
    invocation_note_product(invocation, slice_of(path));
    words_append(arena, &invocation->other_outputs, path);
}

void invocation_reserve_inputs(Arena *arena, Invocation *invocation, const char *const *arguments)
{
    size_t count = 0;
    for (; *arguments; arguments++) {
        count += **arguments != '-';
    }
    words_reserve(arena, &invocation->inputs, count);
}

void invocation_add_input(Arena *arena, Invocation *invocation, const char *path)
{
    invocation->input = invocation->input ? invocation->input : path;
    words_append(arena, &invocation->inputs, path);
}
