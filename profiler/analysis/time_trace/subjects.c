// What an event was spent on, and the name under which that is counted.
#include "profiler/analysis/time_trace/subjects.h"

#include "base/ascii.h"
#include "demangle/tidy/cxx_tokens.h"

// ---- Events ----

// "RunPass" is left out: its detail is the name of a pass.
static bool is_pass(Slice name)
{
    return slice_starts_with(name, "PassManager<") ||
           (slice_ends_with(name, "Pass") && !slice_equals(name, SLICE("RunPass")));
}

// A pass names what it ran on, which may also be a module ("a.c", "[module]"), a loop ("<unnamed
// loop>", "loop %1 in function f") or several functions that call each other ("(f, g)").
static bool is_symbol(Slice text)
{
    if (!text.size || memchr(text.data, ' ', text.size) || memchr(text.data, '/', text.size)) {
        return false;
    }
    if (slice_starts_with(text, "_Z") || text.data[0] == '?') {
        return true;
    }
    return (ascii_is_letter(text.data[0]) || text.data[0] == '_') &&
           !memchr(text.data, '.', text.size);
}

static Slice without_parentheses(Slice text)
{
    return slice_ends_with(text, ")") && slice_accept(&text, "(") ? slice_take(text, text.size - 1)
                                                                  : text;
}

bool subject_of_event(const TraceEvent *event, Subject *subject)
{
    Slice name = event->name;
    if (!event->detail.size) {
        return false;
    }
    if (slice_equals(name, SLICE("Source"))) {
        *subject = (Subject){COST_HEADER, event->detail};
        return true;
    }
    if (slice_equals(name, SLICE("InstantiateClass")) ||
        slice_equals(name, SLICE("InstantiateFunction"))) {
        *subject = (Subject){COST_TEMPLATE, event->detail};
        return true;
    }
    *subject = (Subject){COST_FUNCTION, without_parentheses(event->detail)};
    return slice_equals(name, SLICE("OptFunction")) || (is_pass(name) && is_symbol(subject->name));
}

// ---- Template sets ----

// The size of the list that the text starts with, or all of the text if the list has no end.
static size_t argument_list_size(Slice text)
{
    size_t angles = 0;
    size_t parentheses = 0;
    for (size_t i = 0; i < text.size; i += cxx_first_token(slice_skip(text, i)).size) {
        char byte = text.data[i];
        if (byte == '(') {
            parentheses++;
        } else if (parentheses) {
            parentheses -= byte == ')';
        } else if (byte == '<') {
            angles++;
        } else if (byte == '>' && --angles == 0) {
            return i + 1;
        }
    }
    return text.size;
}

void subject_append_template_set(Buffer *out, Slice name)
{
    while (name.size) {
        bool is_list = name.data[0] == '<';
        size_t size = is_list ? argument_list_size(name) : cxx_first_token(name).size;
        buffer_append(out, is_list ? SLICE("<$>") : slice_take(name, size));
        name = slice_skip(name, size);
    }
}
