// What gcc, collect2, clang and rustc say of a tool that SIGKILL ended.
#include "wrapper/killed_tool.h"

#include "base/array.h"

static const struct {
    const char *message;
    const char *tool; // NULL if the message goes on to name it.
} MESSAGES[] = {
    {"Killed signal terminated program ", NULL},
    {"ld terminated with signal 9 [", "ld"},
    {"unable to execute command: Killed", "unknown"},
    {"failed: signal: 9 (SIGKILL)", "linker"}, // rustc
};

// The message may be quoted within rustc's JSON.
static Slice first_word(Slice text)
{
    size_t size = 0;
    while (size < text.size && text.data[size] > ' ' && !strchr("\\\"", text.data[size])) {
        size++;
    }
    return slice_take(text, size);
}

void killed_tool_watch(KilledTool *killed, Slice diagnostics)
{
    if (!slice_contains(diagnostics, "Killed") && !slice_contains(diagnostics, "SIGKILL")) {
        return;
    }
    for (size_t i = 0; !killed->name[0] && i < COUNT_OF(MESSAGES); i++) {
        size_t at = slice_find(diagnostics, MESSAGES[i].message);
        if (at != SLICE_NOT_FOUND) {
            Slice rest = slice_skip(diagnostics, at + strlen(MESSAGES[i].message));
            Slice tool = MESSAGES[i].tool ? slice_of(MESSAGES[i].tool) : first_word(rest);
            tool = slice_take(tool, sizeof killed->name - 1);
            memcpy(killed->name, tool.data, tool.size);
        }
    }
}
