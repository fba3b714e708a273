// Demangles the names in a stream, a line at a time.
#include "base/ascii.h"
#include "demangle/scheme.h"

#include <stdlib.h>

struct ProcstatFilter {
    ProcstatOptions options;
    ProcstatSink sink;
    void *context;
    ProcstatDemangler *demangler;
    Buffer line;
};

ProcstatFilter *procstat_filter_new(ProcstatSyntax syntax, ProcstatOptions options,
                                    ProcstatSink sink, void *context)
{
    (void)syntax;
    ProcstatFilter *filter = malloc(sizeof *filter);
    ProcstatDemangler *demangler = procstat_demangler_new();
    if (!filter || !demangler) {
        free(filter);
        procstat_demangler_free(demangler);
        return NULL;
    }
    *filter = (ProcstatFilter){options, sink, context, demangler, {0}};
    return filter;
}

void procstat_filter_free(ProcstatFilter *filter)
{
    if (filter) {
        procstat_demangler_free(filter->demangler);
        buffer_free(&filter->line);
        free(filter);
    }
}

bool procstat_filter_finish(ProcstatFilter *filter)
{
    Slice line = buffer_slice(&filter->line);
    buffer_clear(&filter->line);
    size_t sent = 0;
    for (size_t at = 0; at < line.size; at++) {
        if (at && (ascii_is_alphanumeric(line.data[at - 1]) || line.data[at - 1] == '_')) {
            continue;
        }
        ProcstatResult name =
            procstat_demangle(filter->demangler, line.data + at, line.size - at, filter->options);
        if (name.text && name.consumed) {
            if (!filter->sink(filter->context, line.data + sent, at - sent) ||
                !filter->sink(filter->context, name.text, name.size)) {
                return false;
            }
            sent = at + name.consumed;
            at = sent - 1;
        }
    }
    return sent == line.size || filter->sink(filter->context, line.data + sent, line.size - sent);
}

bool procstat_filter_feed(ProcstatFilter *filter, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        buffer_append_byte(&filter->line, bytes[i]);
        if (bytes[i] == '\n' && !procstat_filter_finish(filter)) {
            return false;
        }
    }
    return true;
}
