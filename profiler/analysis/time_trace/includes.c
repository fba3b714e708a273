// A trace does not say who included a header, but the includer's event encloses the header's.
#include "profiler/analysis/time_trace/includes.h"

#include "profiler/support/memory.h"

enum {
    // Memory must not grow with a trace's length. A real one has some hundreds waiting at most.
    MAX_UNENCLOSED = 1 << 16,
};

static void add_to_line(Includes *includes, uint32_t includer, Parse parse)
{
    uint32_t pair[] = {includer, parse.header};
    uint32_t count = includes->pairs.count;
    uint32_t number = names_add(&includes->pairs, (Slice){(const char *)pair, sizeof pair});
    if (number == count) {
        ARRAY_PUSH(&includes->lines, (IncludeLine){.includer = includer, .header = parse.header});
    }
    IncludeLine *line = includes->lines.items + number;
    if (!line->touched) {
        ARRAY_PUSH(&includes->touched, number);
    }
    line->touched = true;
    line->pending_us += parse.end_us - parse.start_us;
}

// Gives the includer the waiting parses that began at `start_us` or later.
static void enclose(Includes *includes, uint32_t includer, int64_t start_us)
{
    const Parse *parses = includes->unenclosed.items;
    size_t count = includes->unenclosed.count;
    for (; count && parses[count - 1].start_us >= start_us; count--) {
        if (parses[count - 1].header != includer) {
            add_to_line(includes, includer, parses[count - 1]);
        }
    }
    includes->unenclosed.count = count;
}

void includes_add(Includes *includes, uint32_t header, int64_t start_us, int64_t end_us)
{
    enclose(includes, header, start_us);
    if (includes->unenclosed.count < MAX_UNENCLOSED) {
        ARRAY_PUSH(&includes->unenclosed, (Parse){header, start_us, end_us});
    }
}

static void keep_line(Includes *includes, IncludeLine *line, const char *source)
{
    line->total_us += line->pending_us;
    if (line->pending_us >= line->longest_us) {
        line->longest_us = line->pending_us;
        line->source = source;
    }
    while (includes->costliest.count <= line->header) {
        ARRAY_PUSH(&includes->costliest, (Includer){.header = NAME_NOT_FOUND});
    }
    Includer *costliest = includes->costliest.items + line->header;
    if (line->total_us >= costliest->total_us) {
        *costliest = (Includer){line->includer, line->source, line->total_us};
    }
}

void includes_end_trace(Includes *includes, const char *source)
{
    enclose(includes, NAME_NOT_FOUND, 0);
    const uint32_t *touched = includes->touched.items;
    for (size_t i = 0; i < includes->touched.count; i++) {
        IncludeLine *line = includes->lines.items + touched[i];
        if (source) {
            keep_line(includes, line, source);
        }
        line->pending_us = 0;
        line->touched = false;
    }
    includes->touched.count = 0;
}

Includer includes_costliest(const Includes *includes, uint32_t header)
{
    return header < includes->costliest.count ? includes->costliest.items[header]
                                              : (Includer){.header = NAME_NOT_FOUND};
}

void includes_free(Includes *includes)
{
    names_free(&includes->pairs);
    ARRAY_FREE(&includes->lines);
    ARRAY_FREE(&includes->costliest);
    ARRAY_FREE(&includes->touched);
    ARRAY_FREE(&includes->unenclosed);
}
