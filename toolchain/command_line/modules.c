// Where gfortran, flang, g++ and clang keep the file of a module.
#include "toolchain/command_line/modules.h"

#include "record/content_hash.h"
#include "toolchain/command_line/families.h"

enum {
    LARGEST_SOURCE_BYTES = 16 << 20,
};

static const char FORTRAN_SUFFIXES[] =
    ".f .for .ftn .fpp .f90 .f95 .f03 .f08 .F .FOR .FTN .FPP .F90 .F95 .F03 .F08";

static Slice read_text(Arena *arena, const char *folder, const char *path)
{
    path = os_path_join(arena, folder, path);
    OsFileInfo info;
    const char *text =
        os_path_info(path, &info) ? NULL : content_load(arena, path, &info, LARGEST_SOURCE_BYTES);
    return (Slice){text, text ? (size_t)info.size : 0};
}

static void add_if_found(Arena *arena, const Invocation *invocation, Words folders,
                         const char *name, Words *files)
{
    const char *path = invocation_find_in(arena, invocation, folders, name);
    if (path) {
        words_append(arena, files, path);
    }
}

static void locate_fortran(Arena *arena, const Invocation *invocation, ModuleNames names,
                           ModuleFiles *files)
{
    Words outputs = invocation_values(arena, invocation, "-J -module-dir");
    Words folders = {0};
    words_append(arena, &folders, "");
    words_append(arena, &folders,
                 arena_string(arena, os_path_folder(slice_of(invocation->source))));
    words_append_all(arena, &folders, invocation_values(arena, invocation, "-I").items);
    words_append_all(arena, &folders, outputs.items);
    for (size_t i = 0; i < names.provided.count; i++) {
        const char *folder = outputs.count ? outputs.items[0] : "";
        words_append(arena, &files->written, os_path_join(arena, folder, names.provided.items[i]));
    }
    for (size_t i = 0; i < names.required.count; i++) {
        if (!words_contain(names.provided, names.required.items[i])) {
            add_if_found(arena, invocation, folders, names.required.items[i], &files->read);
        }
    }
}

static const char *file_of_module(Arena *arena, const char *name, const char *suffix)
{
    char *file = arena_join(arena, name, suffix, "");
    char *colon = strchr(file, ':');
    if (colon) {
        *colon = '-';
    }
    return file;
}

// A mapper's file has lines of a module's name and its file, under the folder that `$root` gives.
static const char *path_for_gcc(Arena *arena, Slice mapper, const char *name)
{
    const char *root = mapper.size ? "" : "gcm.cache";
    while (mapper.size) {
        Slice line = slice_trim(slice_split(&mapper, '\n'));
        Slice key = slice_split(&line, ' ');
        if (slice_is(key, "$root")) {
            root = arena_string(arena, slice_trim(line));
        } else if (slice_is(key, name)) {
            return os_path_join(arena, root, arena_string(arena, slice_trim(line)));
        }
    }
    return os_path_join(arena, root, file_of_module(arena, name, ".gcm"));
}

static void locate_for_gcc(Arena *arena, const Invocation *invocation, ModuleNames names,
                           ModuleFiles *files)
{
    Words mappers = invocation_values(arena, invocation, "-fmodule-mapper=");
    Slice mapper =
        mappers.count ? read_text(arena, invocation->folder, mappers.items[0]) : (Slice){0};
    Words here = {0};
    words_append(arena, &here, "");
    for (size_t i = 0; i < names.provided.count; i++) {
        words_append(arena, &files->written, path_for_gcc(arena, mapper, names.provided.items[i]));
    }
    for (size_t i = 0; i < names.required.count; i++) {
        add_if_found(arena, invocation, here, path_for_gcc(arena, mapper, names.required.items[i]),
                     &files->read);
    }
}

ModuleFiles modules_find(Arena *arena, const Invocation *invocation)
{
    ModuleFiles files = {0};
    if (!invocation->source || invocation->kind == ROW_PREPROCESS) {
        return files;
    }
    // clang's command names all of its modules but these.
    Words prebuilt = invocation_values(arena, invocation, "-fprebuilt-module-path=");
    bool for_gcc = invocation_has(invocation, "-fmodules-ts -fmodules");
    ModuleNames fortran = {0};
    ModuleNames cxx = {0};
    for (size_t i = 0; i < invocation->inputs.count; i++) {
        const char *path = invocation->inputs.items[i];
        if (list_has(FORTRAN_SUFFIXES, file_suffix(path))) {
            modules_scan_fortran(arena, read_text(arena, invocation->folder, path), &fortran);
        } else if ((for_gcc || prebuilt.count) &&
                   (path == invocation->source || file_is_source(path))) {
            modules_scan_cxx(arena, read_text(arena, invocation->folder, path), &cxx);
        }
    }
    if (fortran.provided.count || fortran.required.count) {
        locate_fortran(arena, invocation, fortran, &files);
    }
    if (for_gcc) {
        locate_for_gcc(arena, invocation, cxx, &files);
    }
    for (size_t i = 0; i < cxx.required.count; i++) {
        add_if_found(arena, invocation, prebuilt,
                     file_of_module(arena, cxx.required.items[i], ".pcm"), &files.read);
    }
    return files;
}

const char *gcc_compiled_module(Arena *arena, const char *folder, const char *source)
{
    ModuleNames names = {0};
    modules_scan_cxx(arena, read_text(arena, folder, source), &names);
    return names.provided.count ? path_for_gcc(arena, (Slice){0}, names.provided.items[0]) : NULL;
}
