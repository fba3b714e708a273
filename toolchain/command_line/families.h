// One reader for each family of tools, and what they share.
#ifndef TOOLCHAIN_COMMAND_LINE_FAMILIES_H
#define TOOLCHAIN_COMMAND_LINE_FAMILIES_H

#include "toolchain/command_line/invocation.h"

// Each is given the arguments with response files expanded, ending with NULL.
Invocation read_gcc(Arena *arena, const char *tool, const char *const *arguments);
Invocation read_nvcc(Arena *arena, const char *const *arguments);
Invocation read_ar(Arena *arena, const char *const *arguments);
Invocation read_ranlib(Arena *arena, const char *const *arguments);
Invocation read_ld(Arena *arena, const char *tool, const char *const *arguments);
Invocation read_rustc(Arena *arena, const char *const *arguments);
Invocation read_cl(Arena *arena, ToolFamily family, const char *const *arguments);
Invocation read_link(Arena *arena, ToolFamily family, const char *const *arguments);
Invocation read_lib(Arena *arena, const char *const *arguments);
Invocation read_other(Arena *arena, const char *tool, const char *const *arguments);

// Whether the arguments tell clang to be its own compiler or assembler proper, and not a driver.
bool is_clangs_inner_tool(const char *const *arguments);

// The size of the longest of the list's words that `text` starts with, or 0.
size_t list_prefix_size(const char *list, Slice text);

// Whether the next argument is this option's value, to a gcc-style driver, to rustc and to cl.
bool gcc_option_takes_value(Slice option);
bool rustc_option_takes_value(Slice option);
bool cl_option_takes_value(Slice option);

// Notes what the value of -Xclang says about standard output.
void gcc_note_clang_option(Invocation *invocation, const char *option);

// Notes whether the value of -mllvm asks for IR or other text that must stay as it is.
void gcc_note_llvm_option(Invocation *invocation, Slice option);

// What to call a rustc that Cargo runs, or NULL if it is none.
const char *cargo_name_compile(Arena *arena, const char *const *arguments,
                               const char *const *environment);

// Where gcc puts the module that `source` declares, or NULL if it declares none.
const char *gcc_compiled_module(Arena *arena, const char *folder, const char *source);

// Adds what a linker's words say, whether they are its own or a driver hands them on.
void ld_read_words(Arena *arena, Invocation *invocation, const char *const *words);

// The same for one word of link's command line.
void link_note_word(Arena *arena, Invocation *invocation, const char *text);

// Whether a build system is only trying the compiler out.
bool probe_matches(Arena *arena, const Invocation *invocation, const char *const *environment);

// The suffix of a file's name with its full stop, or nothing; and the name without it.
Slice file_suffix(const char *path);
Slice file_stem(const char *path);

// `src/a.c` becomes `a.o` by the first, and `src/a.o` by the second.
const char *file_named_after(Arena *arena, const char *path, const char *suffix);
const char *file_with_suffix(Arena *arena, const char *path, const char *suffix);

// False if there is no such file. `folder` may be NULL.
bool file_info_in(Arena *arena, const char *folder, const char *path, OsFileInfo *info);

bool file_is_null_device(const char *path);
bool file_is_standard_stream(const char *path);

// Whether the suffix is that of a source file for a gcc-style driver.
bool file_is_source(const char *path);
bool file_is_header(const char *path);

// Whether it is that of a precompiled header, a compiled module or a crate.
bool file_is_precompiled(const char *path);

// Whether it is that of a source, an object or a library.
bool file_is_build_input(const char *path);

// Notes that the tool writes a product to `path`, which may be one of its own streams.
void invocation_note_product(Invocation *invocation, Slice path);

// Notes such a product, and lists it among the other outputs.
void invocation_add_output(Arena *arena, Invocation *invocation, const char *path);

// Makes room to list all the arguments as inputs. The kernel counts our peak memory into the
// tool's, and a list that grew step by step would take four times as much.
void invocation_reserve_inputs(Arena *arena, Invocation *invocation, const char *const *arguments);

// Lists a source, an object or an archive among the inputs.
void invocation_add_input(Arena *arena, Invocation *invocation, const char *path);

#endif
