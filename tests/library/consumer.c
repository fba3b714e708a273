// Uses the installed library, and has a function with the same name as one inside it.
#include <procstat_demangle.h>

#include <stdio.h>
#include <string.h>

int buffer_grow(void);

int buffer_grow(void)
{
    return 0;
}

static bool expect_text(void *expected, const char *bytes, size_t size)
{
    return size == strlen(expected) && memcmp(bytes, expected, size) == 0;
}

static bool demangles_a_name(void)
{
    const char *name = "_ZN3geo6weightEi";
    ProcstatDemangler *demangler = procstat_demangler_new();
    if (!demangler) {
        return false;
    }
    ProcstatResult result = procstat_demangle(demangler, name, strlen(name), (ProcstatOptions){0});
    bool right = result.status == PROCSTAT_OK && strcmp(result.text, "geo::weight(int)") == 0;
    procstat_demangler_free(demangler);
    return right;
}

static bool filters_a_line(void)
{
    const char *line = "call _ZN3geo6weightEi@plt\n";
    char expected[] = "call geo::weight(int)@plt\n";
    ProcstatFilter *filter =
        procstat_filter_new(PROCSTAT_SYNTAX_TEXT, (ProcstatOptions){0}, expect_text, expected);
    bool right = filter && procstat_filter_feed(filter, line, strlen(line)) &&
                 procstat_filter_finish(filter);
    procstat_filter_free(filter);
    return right;
}

int main(void)
{
    if (!demangles_a_name() || !filters_a_line()) {
        fputs("the installed library gave a wrong result\n", stderr);
        return 1;
    }
    return 0;
}
