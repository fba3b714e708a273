// What differs between two fingerprints.
#include "profiler/model/fingerprints/fingerprint.h"

#include "profiler/support/memory.h"

// ---- Inputs ----

// A file's mark is one more than its version in the earlier job, with this bit once the later job
// is seen to read it too.
#define MATCHED (UINT32_C(1) << 31)

static bool is_same(const FileVersion *a, const FileVersion *b)
{
    return version_is_same(a, b) && a->written_us == b->written_us && a->size == b->size &&
           a->origin == b->origin;
}

void fingerprint_compare_inputs(FileTable *table, const Fingerprint *before,
                                const Fingerprint *after, InputChanges *changes)
{
    const FileVersion *versions = table->versions.items;
    changes->count = 0;
    for (JobInputs old = job_inputs_but_tool(before); job_inputs_next(&old);) {
        table->marks.items[versions[old.version].file] = old.version + 1;
    }
    for (JobInputs now = job_inputs_but_tool(after); job_inputs_next(&now);) {
        uint32_t *mark = &table->marks.items[versions[now.version].file];
        uint32_t old = (*mark & ~MATCHED) - 1;
        *mark |= *mark ? MATCHED : 0;
        if (old == NO_VERSION || !is_same(&versions[old], &versions[now.version])) {
            ARRAY_PUSH(changes, (InputChange){old, now.version});
        }
    }
    for (JobInputs old = job_inputs_but_tool(before); job_inputs_next(&old);) {
        uint32_t *mark = &table->marks.items[versions[old.version].file];
        if (*mark && !(*mark & MATCHED)) {
            ARRAY_PUSH(changes, (InputChange){old.version, NO_VERSION});
        }
        *mark = 0;
    }
}

// ---- Commands ----

// All the items of one name, in each of the two commands.
typedef struct {
    Slice name;
    uint64_t sums[2]; // Of their checks, mixed, so that their order does not count.
    bool is_in[2];
} Tally;

// Removes the items that both start with, and those that both end with: most often all but one.
static void drop_shared_ends(Slice *a, Slice *b)
{
    size_t shorter = a->size < b->size ? a->size : b->size;
    size_t start = 0;
    for (size_t i = 0; i < shorter && a->data[i] == b->data[i]; i++) {
        start = a->data[i] == ' ' ? i + 1 : start;
    }
    size_t end = 0;
    for (size_t i = 1; i <= shorter - start && a->data[a->size - i] == b->data[b->size - i]; i++) {
        end = a->data[a->size - i] == ' ' ? i : end;
    }
    *a = slice_skip(slice_take(*a, a->size - end), start);
    *b = slice_skip(slice_take(*b, b->size - end), start);
}

static bool has_name(Slice command, Slice name)
{
    for (CommandItem item; command_item_next(&command, &item);) {
        if (slice_equals(item.name, name)) {
            return true;
        }
    }
    return false;
}

void fingerprint_compare_commands(const Fingerprint *before, const Fingerprint *after,
                                  OptionChanges *changes)
{
    changes->count = 0;
    Slice commands[] = {before->command, after->command};
    if (slice_equals(commands[0], commands[1])) {
        return;
    }
    drop_shared_ends(&commands[0], &commands[1]);
    TABLE(Tally) tallies = {0};
    for (size_t side = 0; side < COUNT_OF(commands); side++) {
        for (CommandItem item; command_item_next(&commands[side], &item);) {
            Tally *tally = TABLE_AT(&tallies, item.name, (Tally){.name = item.name});
            tally->sums[side] += hash_mix(hash_mix(HASH_START, item.check), 0);
            tally->is_in[side] = true;
        }
    }
    for (size_t i = 0; i < tallies.count; i++) {
        const Tally *own = &tallies.items[i];
        if (own->sums[0] != own->sums[1]) {
            OptionChangeKind kind =
                !own->is_in[0] && !has_name(before->command, own->name)  ? OPTION_ADDED
                : !own->is_in[1] && !has_name(after->command, own->name) ? OPTION_REMOVED
                                                                         : OPTION_CHANGED;
            ARRAY_PUSH(changes, (OptionChange){own->name, kind});
        }
    }
    TABLE_FREE(&tallies);
}

bool fingerprint_tool_changed(const FileTable *table, const Fingerprint *before,
                              const Fingerprint *after)
{
    if (before->program == NO_VERSION || after->program == NO_VERSION) {
        return false;
    }
    const FileVersion *a = &table->versions.items[before->program];
    const FileVersion *b = &table->versions.items[after->program];
    return a->content != CONTENT_UNKNOWN && b->content != CONTENT_UNKNOWN ? a->content != b->content
                                                                          : a->size != b->size;
}
