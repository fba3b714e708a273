// Whole symbols: functions, variables, thunks, and the tables and helpers that compilers add.
#include "demangle/microsoft/microsoft.h"

#include "base/array.h"
#include "base/ascii.h"

enum {
    MD5_DIGITS = 32,
    CLASSES_PER_ACCESS = 4, // The thunk is the last.
};

static Node *new_symbol(Parser *p, const char *prefix, const Node *name, const Node *type)
{
    Node *symbol = new_node(p, NODE_SYMBOL, slice_of(prefix));
    symbol->first = name;
    symbol->second = type;
    return symbol;
}

// `fields` has a letter for each offset: s if it is signed, u if it is not.
static Node *parse_offsets(Parser *p, const char *text, const Node *name, const char *fields)
{
    List offsets = {0};
    for (; *fields; fields++) {
        list_push(p, &offsets, microsoft_parse_offset(p, *fields == 's'));
    }
    return new_list_phrase(p, text, name, offsets);
}

typedef enum {
    CALL_FREE,
    CALL_MEMBER,
    CALL_THUNK, // It adjusts `this` by a fixed offset.
} Call;

// Each row serves two letters from A on: the second marked a far function in 16-bit code.
static const struct {
    const char *prefix;
    Call call;
} FUNCTION_CLASSES[] = {
    {"private: ", CALL_MEMBER},
    {"private: static ", CALL_FREE},
    {"private: virtual ", CALL_MEMBER},
    {"[thunk]: private: virtual ", CALL_THUNK},
    {"protected: ", CALL_MEMBER},
    {"protected: static ", CALL_FREE},
    {"protected: virtual ", CALL_MEMBER},
    {"[thunk]: protected: virtual ", CALL_THUNK},
    {"public: ", CALL_MEMBER},
    {"public: static ", CALL_FREE},
    {"public: virtual ", CALL_MEMBER},
    {"[thunk]: public: virtual ", CALL_THUNK},
    {"", CALL_FREE},
};

// <vtordisp-thunk> ::= $ <access> <offset>{2} <function-type>
//                  ::= $R <access> <offset>{4} <function-type>
static Node *parse_vtordisp_thunk(Parser *p, const Node *name)
{
    bool extended = accept(p, 'R');
    size_t access = (size_t)(next(p) - '0') / 2;
    if (access >= COUNT_OF(FUNCTION_CLASSES) / CLASSES_PER_ACCESS) {
        return invalid(p);
    }
    name = extended ? parse_offsets(p, "%1`vtordispex{%*}'", name, "sssu")
                    : parse_offsets(p, "%1`vtordisp{%*}'", name, "su");
    size_t thunk = (access + 1) * CLASSES_PER_ACCESS - 1;
    return new_symbol(p, FUNCTION_CLASSES[thunk].prefix, name,
                      microsoft_parse_function_type(p, true));
}

// <signature> ::= <function-class> [<offset>] <function-type> | <vtordisp-thunk>
static Node *parse_signature(Parser *p, const Node *name)
{
    if (accept(p, '$')) {
        return parse_vtordisp_thunk(p, name);
    }
    if (!ascii_is_upper(peek(p))) {
        return invalid(p);
    }
    size_t row = (size_t)(next(p) - 'A') / 2;
    Call call = FUNCTION_CLASSES[row].call;
    if (call == CALL_THUNK) {
        name = parse_offsets(p, "%1`adjustor{%*}'", name, "u");
    }
    const Node *type = microsoft_parse_function_type(p, call != CALL_FREE);
    return new_symbol(p, FUNCTION_CLASSES[row].prefix, name, type);
}

// <function> ::= 9 | [$$J0] [$$F | $$H | $$h] <signature>
// 9 and $$J0 mean C linkage. The others mark managed code and Arm64EC, and are not shown.
static Node *parse_function(Parser *p, const Node *name)
{
    if (accept(p, '9')) {
        return new_symbol(p, "extern \"C\" ", name, NULL);
    }
    bool c_linkage = accept_string(p, "$$J0");
    if (!accept_string(p, "$$F") && !accept_string(p, "$$H")) {
        accept_string(p, "$$h");
    }
    Node *function = parse_signature(p, name);
    if (c_linkage && ok(p)) {
        const char *prefix = arena_join(p->in.d->arena, function->text.data, "extern \"C\" ", "");
        function->text = slice_of(prefix);
        return prefix ? function : fail(p, PROCSTAT_NO_MEMORY);
    }
    return function;
}

static bool looking_at_variable(const Parser *p)
{
    return peek(p) >= '0' && peek(p) <= '4';
}

// <variable> ::= (0 | 1 | 2 | 3 | 4) <variable-type>
// 3 is a global and 4 a local static.
static Node *parse_variable(Parser *p, const Node *name)
{
    static const char *const PREFIXES[] = {
        "private: static ", "protected: static ", "public: static ", "", "",
    };
    const char *prefix = PREFIXES[next(p) - '0'];
    return new_symbol(p, prefix, name, microsoft_parse_variable_type(p));
}

// Only what follows a template's name tells a variable's from a function's, and their back
// references differ. The name of a variable template is therefore read twice.
static SymbolName parse_declared_name(Parser *p)
{
    const char *start = p->in.at;
    size_t name_count = p->references->name_count;
    size_t parameter_count = p->references->parameter_count;
    SymbolName name = microsoft_parse_symbol_name(p, false);
    if (!name.is_template || !looking_at_variable(p) ||
        !demangling_spend(p->in.d, (size_t)(p->in.at - start))) {
        return name;
    }
    reader_seek(&p->in, start);
    p->references->name_count = name_count;
    p->references->parameter_count = parameter_count;
    return microsoft_parse_symbol_name(p, true);
}

// <declaration> ::= <symbol-name> (<variable> | <function>)
static Node *parse_declaration(Parser *p)
{
    SymbolName name = parse_declared_name(p);
    Node *symbol = looking_at_variable(p) ? parse_variable(p, name.qualified)
                                          : parse_function(p, name.qualified);
    if (name.is_conversion && ok(p)) {
        const Node *type = symbol->second;
        if (!type || type->kind != NODE_FUNCTION || !type->first) {
            return invalid(p);
        }
        name.last->node = new_phrase(p, "%1 %2", name.last->node, type->first);
    }
    return symbol;
}

// <table> ::= <scopes> (6 | 7) <qualifiers> <qualified-name>* @
// The names are the path to the base class that the table serves.
static Node *parse_table(Parser *p, const char *title)
{
    static const char *const PREFIXES[] = {"", "const ", "volatile ", "const volatile "};
    const Node *name = microsoft_parse_scopes(p, new_text(p, title));
    if (!accept(p, '6')) {
        expect(p, '7');
    }
    const char *prefix = PREFIXES[microsoft_parse_qualifiers(p)];
    const Node *path = NULL;
    while (list_continues(p)) {
        const Node *base = microsoft_parse_qualified_name(p);
        path = path ? new_phrase(p, "%1's `%2", path, base) : base;
    }
    return new_symbol(p, prefix, path ? new_phrase(p, "%1{for `%2'}", name, path) : name, NULL);
}

// <vcall-thunk> ::= <scopes> $B <integer> A <convention>
static Node *parse_vcall_thunk(Parser *p, const char *title)
{
    const Node *name = microsoft_parse_scopes(p, new_text(p, title));
    expect(p, '$');
    expect(p, 'B');
    name = new_phrase(p, "%1{%2, {flat}}", name, microsoft_parse_integer(p));
    expect(p, 'A');
    const Node *convention = new_node(p, NODE_TEXT, microsoft_parse_convention(p));
    return new_symbol(p, "[thunk]: ", name, convention);
}

// Whether a <number> follows, where one is optional and ends the symbol.
static bool looking_at_number(const Parser *p)
{
    size_t size = 0;
    while (ascii_is_upper(peek_at(p, size))) {
        size++;
    }
    return size ? peek_at(p, size) == '@' : ascii_is_digit(peek(p));
}

// <guard> ::= <scopes> (4IA | 5) [<number>]
static Node *parse_guard(Parser *p, const char *title)
{
    Node *name = microsoft_parse_scopes(p, new_text(p, title));
    if (!accept_string(p, "4IA")) {
        expect(p, '5');
    }
    return looking_at_number(p) ? new_phrase(p, "%1{%2}", name, microsoft_parse_integer(p)) : name;
}

Node *microsoft_parse_described_type(Parser *p, const char *title)
{
    Node *descriptor = new_node(p, NODE_TYPE_DESCRIPTOR, SLICE(""));
    descriptor->first = new_text(p, title);
    descriptor->second = microsoft_parse_result_type(p);
    return descriptor;
}

// <type-descriptor-name> ::= . <result-type>
Node *microsoft_parse_type_descriptor_name(Parser *p)
{
    // Only a union, struct, class or enum: text as short as ".?AD" could be anything.
    if (peek_at(p, 2) < 'T' || peek_at(p, 2) > 'W') {
        return invalid(p);
    }
    return microsoft_parse_described_type(p, "`RTTI Type Descriptor Name'");
}

// <type-descriptor> ::= <result-type> @8
static Node *parse_type_descriptor(Parser *p, const char *title)
{
    Node *descriptor = microsoft_parse_described_type(p, title);
    return accept_string(p, "@8") ? descriptor : invalid(p);
}

// <class-record> ::= <scopes> 8
static Node *parse_class_record(Parser *p, const Node *title)
{
    Node *name = microsoft_parse_scopes(p, title);
    expect(p, '8');
    return name;
}

static Node *parse_hierarchy_record(Parser *p, const char *title)
{
    return parse_class_record(p, new_text(p, title));
}

// <base-descriptor> ::= <offset>{4} <class-record>
static Node *parse_base_descriptor(Parser *p, const char *title)
{
    return parse_class_record(p, parse_offsets(p, title, NULL, "usuu"));
}

// <initialiser> ::= <symbol-name> <function> | ? <symbol-name> <variable> @@ <function>
// Older Clang wrote the second form as <symbol-name> <variable> @ <function>.
static Node *parse_initialiser(Parser *p, const char *title)
{
    bool whole_symbol = !looking_at(p, "?$") && accept(p, '?');
    const Node *name = microsoft_parse_symbol_name(p, true).qualified;
    const Node *subject;
    if (looking_at_variable(p)) {
        subject = new_phrase(p, "`%1'", parse_variable(p, name), NULL);
        expect(p, '@');
        if (whole_symbol) {
            expect(p, '@');
        }
    } else {
        subject = whole_symbol ? invalid(p) : new_phrase(p, "'%1'", name, NULL);
    }
    return parse_function(p, new_phrase(p, title, subject, NULL));
}

// <parameter-object> ::= <value> @
static Node *parse_parameter_object(Parser *p, const char *title)
{
    Node *object = new_phrase(p, title, microsoft_parse_value(p), NULL);
    expect(p, '@');
    return object;
}

// The symbols that start with ??_ and have a grammar of their own.
static const struct {
    const char *code;
    Node *(*parse)(Parser *p, const char *title);
    const char *title;
} SPECIAL_SYMBOLS[] = {
    {"?_7", parse_table, "`vftable'"},
    {"?_8", parse_table, "`vbtable'"},
    {"?_9", parse_vcall_thunk, "`vcall'"},
    {"?_B", parse_guard, "`local static guard'"},
    {"?_R0", parse_type_descriptor, "`RTTI Type Descriptor'"},
    {"?_R1", parse_base_descriptor, "`RTTI Base Class Descriptor at (%*)'"},
    {"?_R2", parse_hierarchy_record, "`RTTI Base Class Array'"},
    {"?_R3", parse_hierarchy_record, "`RTTI Class Hierarchy Descriptor'"},
    {"?_R4", parse_table, "`RTTI Complete Object Locator'"},
    {"?_S", parse_table, "`local vftable'"},
    {"?__E", parse_initialiser, "`dynamic initializer for %1'"},
    {"?__F", parse_initialiser, "`dynamic atexit destructor for %1'"},
    {"?__J", parse_guard, "`local static thread guard'"},
    {"?__N", parse_parameter_object, "`template parameter object for %1'"},
};

// <hashed-symbol> ::= ??@ <hexadecimal digit>{32} @ [??_R4@]
// It stands for a name that was too long, and can only be shown as it is.
static Node *parse_hashed_symbol(Parser *p, const char *start)
{
    for (int i = 0; i < MD5_DIGITS; i++) {
        if (ascii_hex_value(next(p)) < 0) {
            return invalid(p);
        }
    }
    expect(p, '@');
    accept_string(p, "??_R4@");
    return new_node(p, NODE_TEXT, slice_between(start, p->in.at));
}

// The compiler pastes in the function's name as it stands, so its back references count from its
// own start. The name of a C function is a bare word.
static const Node *parse_funclet_parent(Parser *p)
{
    if (peek(p) != '?') {
        return new_node(p, NODE_TEXT, reader_take_some(&p->in, microsoft_is_identifier_byte));
    }
    BackReferences inner;
    inner.name_count = inner.parameter_count = 0;
    BackReferences *outer = p->references;
    p->references = &inner;
    const Node *function = microsoft_parse_symbol(p);
    p->references = outer;
    return function;
}

// Reads (`kind` | `other_kind`) <digit>+ `after`, and returns what precedes `after`. NULL, with
// nothing read, if something else is next.
static inline const Node *accept_label(Parser *p, const char *kind, const char *other_kind,
                                       const char *after)
{
    const char *start = p->in.at;
    if (accept_string(p, kind) || accept_string(p, other_kind)) {
        reader_take_while(&p->in, ascii_is_digit);
        const Node *label = new_node(p, NODE_TEXT, slice_between(start, p->in.at));
        if (accept_string(p, after)) {
            return label;
        }
        reader_seek(&p->in, start);
    }
    return NULL;
}

// <handler> ::= ? (filt | fin) $ <digit>+ @0@ <symbol-name>
// <funclet> ::= ? (dtor | catch) $ <digit>+ @?0? (<symbol> | <word>) [. <suffix>] @4HA
// A handler is an __except filter or a __finally block. A funclet unwinds a frame or catches an
// exception, and is spelled as a static int of its function. NULL if this is neither.
static Node *parse_handler(Parser *p)
{
    const Node *label = accept_label(p, "filt$", "fin$", "@0@");
    if (label) {
        return new_phrase(p, "`%1'::%2", microsoft_parse_symbol_name(p, false).qualified, label);
    }
    label = accept_label(p, "dtor$", "catch$", "@?0?");
    if (!label) {
        return NULL;
    }
    const Node *function = microsoft_parse_part_suffix(p, parse_funclet_parent(p));
    return accept_string(p, "@4HA") ? new_phrase(p, "int `%1'::`1'::%2", function, label)
                                    : invalid(p);
}

// <symbol> ::= ? <declaration> | <special-symbol> | <string-literal> | <hashed-symbol>
//          ::= <handler> | <funclet>
static Node *parse_symbol(Parser *p)
{
    const char *start = p->in.at;
    expect(p, '?');
    if (looking_at(p, "?_")) {
        if (accept_string(p, "?_C@_")) {
            return microsoft_parse_string_literal(p);
        }
        for (size_t i = 0; i < COUNT_OF(SPECIAL_SYMBOLS); i++) {
            if (accept_string(p, SPECIAL_SYMBOLS[i].code)) {
                return SPECIAL_SYMBOLS[i].parse(p, SPECIAL_SYMBOLS[i].title);
            }
        }
    }
    if (accept_string(p, "?@")) {
        return parse_hashed_symbol(p, start);
    }
    Node *handler = parse_handler(p);
    return handler ? handler : parse_declaration(p);
}

Node *microsoft_parse_symbol(Parser *p)
{
    return enter(p) ? leave(p, parse_symbol(p)) : invalid(p);
}
