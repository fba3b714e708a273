// D's template instances and their arguments.
#include "demangle/dlang/dlang.h"

enum {
    MAX_COUNT_DIGITS = 5,
};

bool dlang_at_template(const NameReader *r)
{
    Slice rest = reader_rest(r);
    return slice_accept(&rest, "__") && rest.size > 1 &&
           (rest.data[0] == 'T' || rest.data[0] == 'U') &&
           (ascii_is_digit(rest.data[1]) || rest.data[1] == 'Q');
}

// Whether a counted argument of `size` bytes could start `text`: a name's length, that name and
// perhaps more, and after them the next argument or the end of the list.
static bool could_be_counted(Slice text, size_t digits, int64_t size)
{
    int64_t first = 0;
    return slice_to_integer(slice_take(text, digits), &first) && text.data[0] != '0' &&
           first + (int64_t)digits <= size && size < (int64_t)text.size &&
           strchr("HSTVXZ", text.data[size]);
}

// Before 2.077, a symbol argument had a length, whose digits run into those of the symbol's first
// name: `S213std5stdio…` is 21 bytes that start with `3std`. Returns how many digits are the
// length's, or 0 if there is none.
static size_t symbol_length_digits(const NameReader *r)
{
    NameReader ahead = *r;
    Slice digits = reader_take_while(&ahead, ascii_is_digit);
    if (slice_starts_with(reader_rest(&ahead), "_D")) {
        return digits.size;
    }
    for (size_t count = 1; count < digits.size && count <= MAX_COUNT_DIGITS; count++) {
        int64_t size = 0;
        if (digits.size - count <= MAX_COUNT_DIGITS &&
            slice_to_integer(slice_take(digits, count), &size) &&
            could_be_counted(slice_skip(reader_rest(r), count), digits.size - count, size)) {
            return count;
        }
    }
    return 0;
}

// `S` (QualifiedName | MangledName)
static void symbol_argument(NameReader *r, bool counted)
{
    if (counted) {
        reader_take(r, symbol_length_digits(r));
    }
    if (slice_starts_with(reader_rest(r), "_D")) {
        dlang_inner_symbol(r);
    } else {
        dlang_qualified_name(r);
    }
}

static bool is_visible(int c)
{
    return (unsigned char)c > ' ';
}

// `X` Number ExternallyMangledName
static void external_argument(NameReader *r)
{
    NameReader name = reader_over(r->d, reader_take(r, reader_count(r)));
    reader_print_slice(r, reader_take_while(&name, is_visible));
    reader_require(r, name.at == name.end);
}

// TemplateArg: [`H`] (`T` Type | `V` Type Value | `S` QualifiedName | `X` Number Name)
static void argument(NameReader *r, bool counted)
{
    reader_accept(r, 'H');
    switch (reader_next(r)) {
    case 'T':
        dlang_type(r);
        break;
    case 'V':
        dlang_typed_value(r);
        break;
    case 'S':
        symbol_argument(r, counted);
        break;
    case 'X':
        external_argument(r);
        break;
    default:
        reader_fail(r);
    }
}

// TemplateInstanceName: (`__T` | `__U`) LName {TemplateArg} `Z`
void dlang_template_instance(NameReader *r, bool counted)
{
    reader_take(r, strlen("__T"));
    dlang_identifier(r);
    reader_print(r, "!(");
    for (const char *separator = ""; reader_until(r, 'Z'); separator = ", ") {
        reader_print(r, separator);
        argument(r, counted);
    }
    reader_print(r, ")");
}
