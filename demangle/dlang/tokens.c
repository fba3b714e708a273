// D's back references, and the reordering of what has been printed.
#include "demangle/dlang/dlang.h"

enum {
    LETTERS = 26,
    BYTES_MOVED_PER_WORK = 16,
};

// BackRef: `Q` {upper-case-letter} lower-case-letter
// NULL if the reference is ill-formed or leaves the name.
static const char *find_target(NameReader *r)
{
    const char *origin = r->at;
    size_t reach = (size_t)(origin - r->start);
    size_t distance = 0;
    reader_next(r);
    // A leading `A` would be a leading zero.
    while (ascii_is_upper(reader_peek(r)) && distance <= reach && (distance || *r->at != 'A')) {
        distance = distance * LETTERS + (size_t)(reader_next(r) - 'A');
    }
    char last = reader_next(r);
    distance = distance * LETTERS + (size_t)(last - 'a');
    return ascii_is_lower(last) && distance && distance <= reach ? origin - distance : NULL;
}

const char *dlang_back_reference(NameReader *r)
{
    const char *target = find_target(r);
    reader_require(r, target != NULL);
    return reader_ok(r) ? target : NULL;
}

void dlang_follow(NameReader *r, void (*rule)(NameReader *r))
{
    const char *target = dlang_back_reference(r);
    reader_require(r, target && ascii_is_letter(*target));
    if (!r->muted && reader_ok(r)) {
        ReaderJump jump = reader_jump(r, target);
        rule(r);
        reader_return(r, jump);
    }
}

NameReader dlang_resolve(const NameReader *r)
{
    NameReader ahead = *r;
    if (reader_peek(r) == 'Q') {
        const char *target = find_target(&ahead);
        ahead.at = target ? target : ahead.end;
    }
    return ahead;
}

void dlang_swap(NameReader *r, size_t first, size_t middle)
{
    Buffer *out = r->d->out;
    size_t head = middle - first;
    if (head && demangling_spend(r->d, (out->size - first) / BYTES_MOVED_PER_WORK) &&
        buffer_reserve(out, head)) {
        memcpy(out->data + out->size, out->data + first, head);
        memmove(out->data + first, out->data + middle, out->size - first);
    }
}
