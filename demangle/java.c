// Java's native method names (the JNI specification, "Resolving Native Method Names"), and the
// names that perf gives to compiled methods, which hold descriptors (the JVM specification, 4.3).
#include "base/utf8.h"
#include "demangle/reader.h"

enum {
    UNIT_DIGITS = 4,
};

// Beyond Java's own letters, these are what Kotlin and Scala put in the names of their methods.
static bool is_name_character(int c)
{
    return word_is_plain(c) || c == '$' || c == '-' || (unsigned char)c >= 0x80;
}

// The JVM ends a hidden class's name with `.0x…`, `/0x…` or `+0x…`.
static bool is_class_character(int c)
{
    return is_name_character(c) || c == '/' || c == '.' || c == '+';
}

static void print_dotted(NameReader *r, Slice name)
{
    reader_require(r, name.size > 0);
    for (size_t i = 0; i < name.size; i++) {
        reader_print_byte(r, (char)(name.data[i] == '/' ? '.' : name.data[i]));
    }
}

// ClassType: `L` ClassName `;`
static void class_type(NameReader *r)
{
    reader_expect(r, 'L');
    print_dotted(r, reader_take_while(r, is_class_character));
    reader_expect(r, ';');
}

// FieldType: BaseType | ClassType | `[` FieldType
static void field_type(NameReader *r)
{
    static CodeTable BASE_TYPES = {
        ['B'] = "byte", ['C'] = "char", ['D'] = "double", ['F'] = "float",
        ['I'] = "int",  ['J'] = "long", ['S'] = "short",  ['Z'] = "boolean",
    };
    size_t dimensions = 0;
    while (reader_accept(r, '[')) {
        dimensions++;
    }
    const char *base = reader_accept_code(r, BASE_TYPES);
    if (base) {
        reader_print(r, base);
    } else {
        class_type(r);
    }
    for (; dimensions; dimensions--) {
        reader_print(r, "[]");
    }
}

// {FieldType}, up to a `)` or the end.
static void parameters(NameReader *r)
{
    int is_short = (r->d->flags & PROCSTAT_SHORT) != 0;
    r->muted += is_short;
    reader_print(r, "(");
    for (const char *separator = ""; r->at < r->end && *r->at != ')'; separator = ", ") {
        reader_print(r, separator);
        field_type(r);
    }
    reader_print(r, ")");
    r->muted -= is_short;
}

// Method: ClassType (Name | `<init>` | `<clinit>`) `(` {FieldType} `)`
static void method(NameReader *r)
{
    class_type(r);
    const char *name = r->at;
    if (!reader_accept_string(r, "<init>") && !reader_accept_string(r, "<clinit>")) {
        reader_take_some(r, is_name_character);
        reader_print(r, ".");
    }
    reader_print_slice(r, slice_between(name, r->at));
    reader_expect(r, '(');
    parameters(r);
    reader_expect(r, ')');
}

// ReturnType: FieldType | `V`
static void return_type(NameReader *r)
{
    if (reader_accept(r, 'V')) {
        reader_print(r, "void");
    } else {
        field_type(r);
    }
    reader_print(r, " ");
}

// Descriptor: Method ReturnType
static void descriptor(NameReader *r)
{
    // The return type comes last and is printed first.
    NameReader again = *r;
    r->muted = 1;
    method(r);
    r->muted = (r->d->flags & PROCSTAT_SHORT) != 0;
    return_type(r);
    if (reader_ok(r)) {
        method(&again);
    }
}

static uint32_t utf16_unit(NameReader *r)
{
    NameReader digits = reader_over(r->d, reader_take(r, UNIT_DIGITS));
    Slice hex = reader_take_while(&digits, reader_is_lower_hex);
    reader_require(r, hex.size == UNIT_DIGITS);
    return (uint32_t)reader_hex_value(hex);
}

// The character after a `_0`, which takes a second escape if it is outside the basic plane.
static uint32_t escaped_character(NameReader *r)
{
    uint32_t code = utf16_unit(r);
    if (!utf8_is_scalar(code)) {
        reader_require(r, reader_accept_string(r, "_0"));
        code = utf8_from_surrogates(code, utf16_unit(r));
    }
    reader_require(r, code != 0);
    return code;
}

// The character that a `_` and what follows it stand for.
static uint32_t escape(NameReader *r)
{
    static CodeTable ESCAPES = {['1'] = "_", ['2'] = ";", ['3'] = "["};
    if (reader_accept(r, '0')) {
        return escaped_character(r);
    }
    const char *escaped = reader_accept_code(r, ESCAPES);
    reader_require(r, escaped || !ascii_is_digit(reader_peek(r)));
    return escaped ? (uint32_t)escaped[0] : '/';
}

// Before 0, 1 or 2, a `__` is a separator and an escape.
static bool at_parameters(const NameReader *r)
{
    Slice rest = reader_rest(r);
    return slice_accept(&rest, "__") && !(rest.size && rest.data[0] >= '0' && rest.data[0] <= '2');
}

// Undoes JNI's escapes, up to the parameters if `stop_at_parameters`. The result is in the arena.
static Slice unescape(NameReader *r, bool stop_at_parameters)
{
    Buffer *out = r->d->out;
    size_t mark = out->size;
    while (r->at < r->end && !(stop_at_parameters && at_parameters(r))) {
        char c = reader_next(r);
        utf8_append(out, c == '_' ? escape(r) : (uint32_t)c);
    }
    Slice text = slice_skip(buffer_slice(out), mark);
    const char *copy = arena_string(r->d->arena, text);
    out->size = mark;
    if (!copy || out->failed) {
        demangling_fail(r->d, PROCSTAT_NO_MEMORY);
        return SLICE("");
    }
    return (Slice){copy, text.size};
}

// NativeName: `Java_` ClassName `_` Name [`__` {FieldType}]
static void native_name(Demangling *d, Slice word)
{
    NameReader r = reader_over(d, word);
    Slice name = unescape(&r, true);
    reader_require(&r, slice_contains(name, "/") && !slice_starts_with(name, "/") &&
                           !slice_ends_with(name, "/"));
    NameReader check = reader_over(d, name);
    reader_require(&r, reader_take_while(&check, is_class_character).size == name.size);
    print_dotted(&r, name);
    if (reader_accept_string(&r, "__")) {
        NameReader types = reader_over(d, unescape(&r, false));
        parameters(&types);
        reader_require(&r, types.at == types.end);
    }
}

void java_demangle(Demangling *d)
{
    NameReader r = reader_over(d, d->input);
    if (reader_accept_string(&r, "Java_")) {
        native_name(d, reader_take_while(&r, word_is_plain));
    } else if (reader_peek(&r) == 'L') {
        descriptor(&r);
    } else {
        demangling_fail(d, PROCSTAT_NOT_MANGLED);
    }
    reader_finish(&r);
}
