// A name is part of a path if a slash joins it to other words, or if it has a file's extension.
#include "demangle/filter/scanner.h"

#include "base/array.h"

enum {
    MAX_FILE_NAME = 255,
};

// Any other suffix marks a compiler's clone of a function, as `.cold` and `.avx2` do.
static const char *const EXTENSIONS[] = {
    "a",     "asm", "bc",  "bin",   "c",    "cc",   "class", "cmi",   "cmo",  "cmx",  "cmxa",
    "cpp",   "csv", "cu",  "cubin", "cxx",  "d",    "dat",   "dll",   "dot",  "dump", "dwo",
    "dylib", "elf", "exe", "gcda",  "gcno", "gch",  "gcov",  "gz",    "h",    "hh",   "hpp",
    "html",  "hxx", "i",   "ii",    "inc",  "java", "json",  "lib",   "ll",   "lo",   "log",
    "m",     "map", "md",  "mir",   "ml",   "mli",  "mm",    "o",     "obj",  "out",  "pch",
    "pcm",   "pdb", "pdf", "png",   "ptx",  "py",   "rlib",  "rmeta", "rs",   "rsp",  "s",
    "sh",    "so",  "su",  "svg",   "tmp",  "txt",  "wasm",  "xml",   "yaml", "yml",
};

static bool is_file_name_byte(char byte)
{
    return word_is_plain(byte) || byte == '.' || byte == '-' || byte == '$';
}

static bool is_slash(char byte)
{
    return byte == '/' || byte == '\\';
}

static bool follows_folder(Slice before)
{
    // LLVM marks the names that it must not decorate in this way.
    if (slice_ends_with(before, "\\01")) {
        return false;
    }
    size_t floor = before.size > MAX_FILE_NAME ? before.size - MAX_FILE_NAME : 0;
    size_t start = before.size;
    while (start > floor && is_file_name_byte(before.data[start - 1])) {
        start--;
    }
    return start > 0 && is_slash(before.data[start - 1]);
}

// A digit after the slash is no folder: gcc numbers the nodes of its call graph as `_Z1fv/12`.
static bool leads_into_folder(Slice rest)
{
    size_t slash = slice_find_byte(rest, '/');
    return slash != SLICE_NOT_FOUND &&
           (slash + 1 == rest.size || !ascii_is_digit(rest.data[slash + 1]));
}

static bool has_extension(Slice word)
{
    if (slice_find_byte(word, '.') == SLICE_NOT_FOUND) {
        return false;
    }
    // Look past a version, as in `.so.1.2`, and past the end of a sentence.
    size_t end = word.size;
    while (end > 0 && (ascii_is_digit(word.data[end - 1]) || word.data[end - 1] == '.' ||
                       word.data[end - 1] == '-')) {
        end--;
    }
    size_t start = end;
    while (start > 0 && end - start < sizeof "dylib" && ascii_is_letter(word.data[start - 1])) {
        start--;
    }
    if (start == 0 || word.data[start - 1] != '.' ||
        (end < word.size && ascii_is_digit(word.data[end]))) {
        return false;
    }
    Slice suffix = slice_between(word.data + start, word.data + end);
    for (size_t i = 0; suffix.size && i < COUNT_OF(EXTENSIONS); i++) {
        if (ascii_to_lower(suffix.data[0]) == EXTENSIONS[i][0] &&
            slice_is_folded(suffix, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

static bool is_path_byte_at(Slice text, size_t at)
{
    return at < text.size && (is_file_name_byte(text.data[at]) || is_slash(text.data[at]));
}

bool path_surrounds(Slice text, size_t start, size_t end)
{
    if (start > 0 && is_path_byte_at(text, start - 1) && follows_folder(slice_take(text, start))) {
        return true;
    }
    size_t path_end = end;
    while (path_end - end < MAX_FILE_NAME && is_path_byte_at(text, path_end)) {
        path_end++;
    }
    return (path_end > end && leads_into_folder(slice_skip(slice_take(text, path_end), end))) ||
           has_extension(slice_between(text.data + start, text.data + path_end));
}
