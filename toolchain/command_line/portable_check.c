// Hashing a text with the start of each absolute path replaced by the landmark that it is near.
#include "toolchain/command_line/portable_check.h"

#include "base/array.h"
#include "base/ascii.h"
#include "base/hash.h"
#include "platform/os.h"
#include "record/content_hash.h"
#include "record/fingerprint_columns.h"
#include "record/tidy_path.h"
#include "toolchain/variables.h"

// To share only one of these with the tree does not make a path a part of it.
static const char SYSTEM_FOLDERS[] =
    "/usr /usr/local /opt /var /tmp /home /Users /mnt /nix /nix/store /private /Volumes";

static Slice tidy_folder(Arena *arena, const char *folder, const char *file)
{
    return path_tidy(arena, slice_of(folder), os_path_folder(slice_of(file)));
}

Landmarks landmarks_of_job(Arena *arena, const char *folder, const char *source, const char *output,
                           const char *const *environment)
{
    bool on_windows = OS_TRAITS.windows_conventions;
    const char *home = variable_in(environment, on_windows ? "USERPROFILE" : "HOME");
    const char *temporary = variable_in(environment, on_windows ? "TEMP" : "TMPDIR");
    return (Landmarks){
        .tree = {tidy_folder(arena, folder, source), tidy_folder(arena, folder, output),
                 tidy_folder(arena, folder, NULL)},
        .home = tidy_folder(arena, home, NULL),
        .temporary = tidy_folder(arena, temporary ? temporary : "/tmp", NULL),
    };
}

static bool is_slash(char c)
{
    return c == '/' || (c == '\\' && OS_TRAITS.windows_conventions);
}

static bool separates_paths(char c)
{
    return c && strchr("=,:; \t\n\"'<>|&()@", c);
}

static bool is_same_letter(char a, char b)
{
    return a == b || (is_slash(a) && is_slash(b)) ||
           (OS_TRAITS.windows_conventions && ascii_to_lower(a) == ascii_to_lower(b));
}

// The size of the deepest folder that is, or holds, both `folder` and the path that starts `text`.
static size_t shared_size(Slice folder, Slice text)
{
    size_t shared = 0;
    for (size_t i = 0; i <= folder.size; i++) {
        bool text_ends = i == text.size || is_slash(text.data[i]) || separates_paths(text.data[i]);
        if (text_ends && (i == folder.size || folder.data[i] == '/')) {
            shared = i;
        }
        if (i == folder.size || i == text.size || !is_same_letter(folder.data[i], text.data[i])) {
            break;
        }
    }
    // A root or a drive is shared by all.
    return shared == 1 || (shared == 2 && folder.data[1] == ':') ? 0 : shared;
}

static bool holds(Slice folder, Slice text)
{
    return folder.size && shared_size(folder, text) == folder.size;
}

// Adds what stands for the start of the path in `text`, and returns the size of that start.
static size_t add_tree_landmark(uint64_t *hash, const Landmarks *landmarks, Slice text)
{
    size_t best = 0;
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(landmarks->tree); i++) {
        size_t shared = shared_size(landmarks->tree[i], text);
        best = shared > size ? i : best;
        size = shared > size ? shared : size;
    }
    Slice folder = landmarks->tree[best];
    Slice shared = slice_take(folder, size);
    if (size && (size == folder.size || (!list_has(SYSTEM_FOLDERS, shared) &&
                                         !slice_equals(shared, landmarks->temporary) &&
                                         !slice_equals(shared, landmarks->home)))) {
        *hash = hash_mix(*hash, best + 1);
        for (size_t i = size; i < folder.size; i++) {
            *hash = folder.data[i] == '/' ? hash_add(*hash, SLICE("/..")) : *hash;
        }
        return size;
    }
    return 0;
}

// The same, and also for a path outside the tree.
static size_t add_landmark(uint64_t *hash, const Landmarks *landmarks, Slice text)
{
    size_t size = add_tree_landmark(hash, landmarks, text);
    if (size) {
        return size;
    }
    if (holds(landmarks->temporary, text)) {
        for (size = landmarks->temporary.size;
             size < text.size && !separates_paths(text.data[size]); size++) {
        }
        return size;
    }
    if (holds(landmarks->home, text)) {
        *hash = hash_add(*hash, SLICE("~"));
        return landmarks->home.size;
    }
    return 0;
}

// As in a shell's command, where -I/src/include is a word among others.
static bool ends_with_short_option(Slice text)
{
    return text.size >= 2 && text.data[text.size - 2] == '-' &&
           ascii_is_letter(text.data[text.size - 1]);
}

static bool starts_with_path(Slice text)
{
    return text.size &&
           (is_slash(*text.data) || (OS_TRAITS.windows_conventions && path_is_absolute(text)));
}

uint8_t portable_check(const Landmarks *landmarks, Slice option, Slice value)
{
    uint8_t check = check_add(0, option);
    for (size_t i = 0; i < value.size;) {
        Slice rest = slice_skip(value, i);
        bool starts_path = starts_with_path(rest) && (!i || separates_paths(value.data[i - 1]) ||
                                                      ends_with_short_option(slice_take(value, i)));
        uint64_t landmark = HASH_START;
        size_t size = starts_path ? add_landmark(&landmark, landmarks, rest) : 0;
        check = check_add_number(check, size ? landmark : (unsigned char)*rest.data);
        i += size ? size : 1;
    }
    return check;
}

uint64_t portable_content(Arena *arena, const char *path, Slice text)
{
    Landmarks landmarks = {0};
    uint64_t hash = HASH_START;
    size_t hashed = 0;
    for (size_t i = 0, gap; (gap = slice_find_byte(slice_skip(text, i), '"')) != SLICE_NOT_FOUND;) {
        i += gap + 1;
        if (!starts_with_path(slice_skip(text, i))) {
            continue;
        }
        if (!landmarks.tree[0].data) {
            landmarks.tree[0] = tidy_folder(arena, NULL, os_real_path(arena, path));
        }
        uint64_t landmark = HASH_START;
        size_t size = add_tree_landmark(&landmark, &landmarks, slice_skip(text, i));
        if (size) {
            hash = hash_mix(hash, content_hash(slice_skip(slice_take(text, i), hashed)));
            hash = hash_mix(hash, landmark);
            hashed = i += size;
        }
    }
    return hashed ? hash_mix(hash, content_hash(slice_skip(text, hashed))) | 1 : CONTENT_UNKNOWN;
}
