// "Variable expansion" and "Evaluation and scoping" in Ninja's manual.
#include "profiler/model/ninja/variables.h"

#include "profiler/model/ninja/tokens.h"

enum {
    LONGEST_VALUE = 64 << 20,
    DEEPEST_RULE_VARIABLE = 16, // A rule has fewer variables, so more is a cycle.
    WORK_OF_LOOK_UP = 8,
};

typedef struct {
    NinjaVariables *variables;
    uint32_t scope;
    NinjaBlock own;
    const DeclaredGraph *graph; // NULL unless it is for a node, whose rule then counts.
    uint32_t node;
    int depth;
} Expansion;

static Slice make_key(NinjaVariables *variables, uint32_t scope, NinjaNameKind kind, Slice name)
{
    uint32_t prefix = scope * 2 + kind;
    buffer_clear(&variables->key);
    buffer_append(&variables->key, BYTES_OF(prefix));
    buffer_append(&variables->key, name);
    return memory_checked(&variables->key);
}

void ninja_define(NinjaVariables *variables, uint32_t scope, NinjaNameKind kind, Slice name,
                  NinjaMeaning meaning)
{
    *TABLE_AT(&variables->meanings, make_key(variables, scope, kind, name), meaning) = meaning;
}

const NinjaMeaning *ninja_look_up(NinjaVariables *variables, uint32_t scope, NinjaNameKind kind,
                                  Slice name)
{
    const NinjaMeaning *meaning = NULL;
    for (; !meaning && scope != DECLARED_NONE; scope = variables->parents.items[scope]) {
        meaning = TABLE_FIND(&variables->meanings, make_key(variables, scope, kind, name));
    }
    return meaning;
}

static bool spend(NinjaVariables *variables, size_t work)
{
    variables->work_left -= (int64_t)work;
    if (!variables->problem && (variables->work_left < 0 || variables->text.size > LONGEST_VALUE)) {
        variables->problem = "its variables expand past the limit";
    }
    return !variables->problem;
}

static void put(NinjaVariables *variables, Slice text)
{
    if (spend(variables, text.size)) {
        buffer_append(&variables->text, text);
    }
}

static const Slice *find_in(NinjaVariables *variables, NinjaBlock block, Slice name)
{
    spend(variables, block.count);
    for (uint32_t i = block.count; i--;) {
        const NinjaBinding *binding = &variables->bindings.items[block.first + i];
        if (slice_equals(binding->name, name)) {
            return &binding->value;
        }
    }
    return NULL;
}

static void put_paths(const Expansion *expansion, uint32_t first, uint32_t count, Slice separator)
{
    const DeclaredGraph *graph = expansion->graph;
    for (uint32_t i = 0; i < count; i++) {
        put(expansion->variables, i ? separator : SLICE(""));
        put(expansion->variables,
            names_text(&graph->files.names,
                       declared_link(graph, expansion->node, first + i)->target));
    }
}

static void put_expanded(Expansion *expansion, Slice text);

static void put_variable(Expansion *expansion, Slice name)
{
    NinjaVariables *variables = expansion->variables;
    const NinjaEdge *edge = expansion->graph ? &variables->edges.items[expansion->node] : NULL;
    const Slice *value;
    if (!spend(variables, WORK_OF_LOOK_UP + name.size)) {
        return;
    }
    if (edge && slice_is(name, "out")) {
        put_paths(expansion, 0, edge->explicit_outputs, SLICE(" "));
    } else if (edge && (slice_is(name, "in") || slice_is(name, "in_newline"))) {
        put_paths(expansion, edge->first_input, edge->explicit_inputs,
                  name.size == 2 ? SLICE(" ") : SLICE("\n"));
    } else if ((value = find_in(variables, expansion->own, name)) != NULL) {
        put(variables, *value);
    } else if (edge && (value = find_in(variables, edge->rule, name)) != NULL) {
        if (++expansion->depth > DEEPEST_RULE_VARIABLE) {
            variables->problem = "a variable of a rule refers to itself";
        }
        put_expanded(expansion, *value);
        expansion->depth--;
    } else {
        const NinjaMeaning *meaning =
            ninja_look_up(variables, expansion->scope, NINJA_VARIABLE, name);
        put(variables, meaning ? meaning->value : SLICE(""));
    }
}

// <escape> ::= "$" ( "$" | " " | ":" | "^" | <newline> { " " } | <name> | "{" <name> "}" )
static Slice put_escape(Expansion *expansion, Slice rest)
{
    Slice name = ninja_name_at(rest, false);
    if (name.size) {
        put_variable(expansion, name);
        return slice_skip(rest, name.size);
    }
    if (ninja_skip_newline(&rest)) {
        while (slice_accept(&rest, " ")) {
        }
        return rest;
    }
    name = ninja_name_at(slice_skip(rest, 1), true);
    Slice after = slice_skip(rest, name.size + 1);
    if (name.size && rest.data[0] == '{' && slice_accept(&after, "}")) {
        put_variable(expansion, name);
        return after;
    }
    if (!rest.size || slice_find_byte(SLICE("$ :^"), rest.data[0]) == SLICE_NOT_FOUND) {
        expansion->variables->problem = "a $ starts no variable";
        return rest;
    }
    put(expansion->variables, rest.data[0] == '^' ? SLICE("\n") : slice_take(rest, 1));
    return slice_skip(rest, 1);
}

static void put_expanded(Expansion *expansion, Slice text)
{
    while (text.size && !expansion->variables->problem) {
        size_t plain = slice_find_byte(text, '$');
        put(expansion->variables, slice_take(text, plain));
        text = plain == SLICE_NOT_FOUND ? SLICE("")
                                        : put_escape(expansion, slice_skip(text, plain + 1));
    }
}

Slice ninja_expand(NinjaVariables *variables, uint32_t scope, NinjaBlock own, Slice text)
{
    if (slice_find_byte(text, '$') == SLICE_NOT_FOUND) {
        return text;
    }
    buffer_clear(&variables->text);
    put_expanded(&(Expansion){.variables = variables, .scope = scope, .own = own}, text);
    return memory_checked(&variables->text);
}

Slice ninja_evaluate(NinjaVariables *variables, const DeclaredGraph *graph, uint32_t node,
                     Slice name)
{
    const NinjaEdge *edge = &variables->edges.items[node];
    buffer_clear(&variables->text);
    put_variable(&(Expansion){variables, edge->scope, edge->own, graph, node, 0}, name);
    return memory_checked(&variables->text);
}

void ninja_variables_free(NinjaVariables *variables)
{
    ARRAY_FREE(&variables->parents);
    TABLE_FREE(&variables->meanings);
    ARRAY_FREE(&variables->bindings);
    ARRAY_FREE(&variables->edges);
    buffer_free(&variables->key);
    buffer_free(&variables->text);
}
