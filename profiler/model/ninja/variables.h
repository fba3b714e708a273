// The scopes, rules and variables of a Ninja manifest, and the expansion of text that names them.
#ifndef PROFILER_MODEL_NINJA_VARIABLES_H
#define PROFILER_MODEL_NINJA_VARIABLES_H

#include "profiler/model/ninja/manifest.h"

typedef struct {
    Slice name;
    Slice value; // In a rule, as it was written; elsewhere, expanded.
} NinjaBinding;

// Some of NinjaVariables.bindings.
typedef struct {
    uint32_t first;
    uint32_t count;
} NinjaBlock;

// A node's links are its outputs and then its inputs, each with the explicit ones first.
typedef struct {
    uint32_t scope;
    NinjaBlock own;
    NinjaBlock rule;
    uint32_t explicit_outputs;
    uint32_t first_input;
    uint32_t explicit_inputs;
} NinjaEdge;

typedef enum {
    NINJA_VARIABLE,
    NINJA_RULE,
} NinjaNameKind;

typedef struct {
    Slice value;     // Of a variable.
    NinjaBlock rule; // Of a rule.
} NinjaMeaning;

struct NinjaVariables {
    ARRAY(uint32_t) parents;      // Of each scope. That of the outermost, 0, is DECLARED_NONE.
    TABLE(NinjaMeaning) meanings; // By scope, kind and name.
    ARRAY(NinjaBinding) bindings;
    ARRAY(NinjaEdge) edges; // For each node.
    // A few lines can expand to any size, so each byte and each look-up is paid for from this.
    int64_t work_left;
    const char *problem;
    Buffer key;
    Buffer text;
};

void ninja_define(NinjaVariables *variables, uint32_t scope, NinjaNameKind kind, Slice name,
                  NinjaMeaning meaning);

// In the scope or one around it; or NULL.
const NinjaMeaning *ninja_look_up(NinjaVariables *variables, uint32_t scope, NinjaNameKind kind,
                                  Slice name);

// Each result may be in `variables->text`, and is then valid until the next call.

// Text as it was written, with the variables of a build statement's block and of the scope.
Slice ninja_expand(NinjaVariables *variables, uint32_t scope, NinjaBlock own, Slice text);

// A variable of a node, which may come from its rule.
Slice ninja_evaluate(NinjaVariables *variables, const DeclaredGraph *graph, uint32_t node,
                     Slice name);

void ninja_variables_free(NinjaVariables *variables);

#endif
