// The small rules of Rust's manglings: numbers, identifiers, back references, lists and suffixes.
#include "demangle/rust/rust.h"

static uint64_t successor(NameReader *r, uint64_t value)
{
    reader_require(r, value < UINT64_MAX);
    return value + 1;
}

// base-62-number → { digit | lower | upper } `_`
uint64_t rust_base62(NameReader *r)
{
    if (reader_accept(r, '_')) {
        return 0;
    }
    uint64_t value = 0;
    const char *at = r->at;
    for (unsigned digit; at < r->end && (digit = reader_base62_digit(*at)) < READER_BASE; at++) {
        if (value > UINT64_MAX / READER_BASE || value * READER_BASE > UINT64_MAX - digit) {
            break;
        }
        value = value * READER_BASE + digit;
    }
    r->at = at;
    if (!reader_accept(r, '_')) {
        reader_fail(r);
        return 0;
    }
    return successor(r, value);
}

uint64_t rust_tagged_number(NameReader *r, char tag)
{
    return reader_accept(r, tag) ? successor(r, rust_base62(r)) : 0;
}

// undisambiguated-identifier → `u`? decimal-number `_`? bytes
RustIdentifier rust_identifier(NameReader *r)
{
    bool punycode = reader_accept(r, 'u');
    size_t size = reader_count(r);
    reader_accept(r, '_');
    return (RustIdentifier){reader_take(r, size), punycode};
}

void rust_print_identifier(NameReader *r, RustIdentifier identifier)
{
    if (identifier.punycode) {
        rust_print_punycode(r, identifier.text);
    } else {
        reader_print_slice(r, identifier.text);
    }
}

// backref → `B` base-62-number
const char *rust_target(NameReader *r)
{
    size_t here = (size_t)(r->at - 1 - r->start);
    uint64_t target = rust_base62(r);
    reader_require(r, target < here);
    return reader_ok(r) && !r->muted ? r->start + target : NULL;
}

void rust_back_reference(RustParser *p, RustRule rule, RustPlace place)
{
    const char *target = rust_target(&p->reader);
    if (target) {
        ReaderJump jump = reader_jump(&p->reader, target);
        rule(p, place);
        reader_return(&p->reader, jump);
    }
}

size_t rust_list(RustParser *p, RustRule item, RustPlace place, const char *separator)
{
    size_t count = 0;
    while (reader_until(&p->reader, 'E')) {
        if (count++) {
            reader_print(&p->reader, separator);
        }
        item(p, place);
    }
    return count;
}

void rust_tuple(RustParser *p, RustRule member, RustPlace place)
{
    reader_print(&p->reader, "(");
    size_t count = rust_list(p, member, place, ", ");
    reader_print(&p->reader, count == 1 ? ",)" : ")");
}

// ThinLTO's `.llvm.N` is dropped when it comes last. Other suffixes tell copies of a function
// apart.
static Slice without_llvm_number(Slice suffix)
{
    size_t size = suffix.size;
    while (size && reader_is_upper_hex(suffix.data[size - 1])) {
        size--;
    }
    bool numbered = slice_ends_with(slice_take(suffix, size), ".llvm.");
    return numbered ? slice_take(suffix, size - strlen(".llvm.")) : suffix;
}

// vendor-specific-suffix → (`.` | `$`) suffix
void rust_finish(NameReader *r)
{
    reader_print_slice(r, without_llvm_number(reader_take_suffix(r, ".$")));
    reader_finish(r);
}
