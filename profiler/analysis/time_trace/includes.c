// A trace does not say who included a header, but the includer's event encloses the header's.
#include "profiler/analysis/time_trace/includes.h"

#include "profiler/support/memory.h"

enum {
    // Memory must not grow with a trace's length. A real one has some hundreds waiting at most.
    MAX_UNENCLOSED = 1 << 16,
};

typedef struct {
    uint32_t header;
    int64_t start_us;
    int64_t end_us;
} Parse;

// All the sources count as one includer, NAME_NOT_FOUND.
typedef struct {
    uint32_t includer;
    uint32_t header;
    bool touched;
    int64_t pending_us;
    int64_t total_us;
    int64_t longest_us; // In one trace, which was that of `source`.
    const char *source;
} IncludeLine;

static void add_to_line(Includes *includes, uint32_t includer, Parse parse)
{
    uint32_t pair[] = {includer, parse.header};
    uint32_t count = includes->pairs.count;
    uint32_t number = names_add(&includes->pairs, (Slice){(const char *)pair, sizeof pair});
    if (number == count) {
        *(IncludeLine *)memory_push(&includes->lines, sizeof(IncludeLine)) =
            (IncludeLine){.includer = includer, .header = parse.header};
    }
    IncludeLine *line = (IncludeLine *)includes->lines.data + number;
    if (!line->touched) {
        *(uint32_t *)memory_push(&includes->touched, sizeof number) = number;
    }
    line->touched = true;
    line->pending_us += parse.end_us - parse.start_us;
}

// Gives the includer the waiting parses that began at `start_us` or later.
static void enclose(Includes *includes, uint32_t includer, int64_t start_us)
{
    const Parse *parses = (const Parse *)includes->unenclosed.data;
    size_t count = includes->unenclosed.size / sizeof *parses;
    for (; count && parses[count - 1].start_us >= start_us; count--) {
        if (parses[count - 1].header != includer) {
            add_to_line(includes, includer, parses[count - 1]);
        }
    }
    includes->unenclosed.size = count * sizeof *parses;
}

void includes_add(Includes *includes, uint32_t header, int64_t start_us, int64_t end_us)
{
    enclose(includes, header, start_us);
    if (includes->unenclosed.size < MAX_UNENCLOSED * sizeof(Parse)) {
        *(Parse *)memory_push(&includes->unenclosed, sizeof(Parse)) =
            (Parse){header, start_us, end_us};
    }
}

static void keep_line(Includes *includes, IncludeLine *line, const char *source)
{
    line->total_us += line->pending_us;
    if (line->pending_us >= line->longest_us) {
        line->longest_us = line->pending_us;
        line->source = source;
    }
    while (includes->costliest.size / sizeof(Includer) <= line->header) {
        *(Includer *)memory_push(&includes->costliest, sizeof(Includer)) =
            (Includer){.header = NAME_NOT_FOUND};
    }
    Includer *costliest = (Includer *)includes->costliest.data + line->header;
    if (line->total_us >= costliest->total_us) {
        *costliest = (Includer){line->includer, line->source, line->total_us};
    }
}

void includes_end_trace(Includes *includes, const char *source)
{
    enclose(includes, NAME_NOT_FOUND, 0);
    const uint32_t *touched = (const uint32_t *)includes->touched.data;
    for (size_t i = 0; i < includes->touched.size / sizeof *touched; i++) {
        IncludeLine *line = (IncludeLine *)includes->lines.data + touched[i];
        if (source) {
            keep_line(includes, line, source);
        }
        line->pending_us = 0;
        line->touched = false;
    }
    buffer_clear(&includes->touched);
}

Includer includes_costliest(const Includes *includes, uint32_t header)
{
    return header < includes->costliest.size / sizeof(Includer)
               ? ((const Includer *)includes->costliest.data)[header]
               : (Includer){.header = NAME_NOT_FOUND};
}

void includes_free(Includes *includes)
{
    names_free(&includes->pairs);
    buffer_free(&includes->lines);
    buffer_free(&includes->costliest);
    buffer_free(&includes->touched);
    buffer_free(&includes->unenclosed);
}
