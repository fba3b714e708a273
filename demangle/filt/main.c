// procstat-filt: demangles its arguments, or else standard input.
#include "base/slice.h"
#include "demangle/procstat_demangle.h"

#include <stdio.h>

static bool write_output(void *stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size;
}

static bool filter_input(ProcstatOptions options)
{
    ProcstatFilter *filter =
        procstat_filter_new(PROCSTAT_SYNTAX_TEXT, options, write_output, stdout);
    bool ok = filter != NULL;
    char block[4096];
    for (size_t size; ok && (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        ok = procstat_filter_feed(filter, block, size);
    }
    ok = ok && procstat_filter_finish(filter);
    procstat_filter_free(filter);
    return ok;
}

int main(int argc, char **argv)
{
    ProcstatOptions options = {0};
    int first = 1;
    for (; first < argc && argv[first][0] == '-'; first++) {
        Slice option = slice_of(argv[first]);
        options.flags |= slice_is(option, "-p") ? PROCSTAT_SHORT : 0;
        options.flags |= slice_is(option, "-t") ? PROCSTAT_TYPES : 0;
        options.flags |= slice_is(option, "--hashes") ? PROCSTAT_HASHES : 0;
        if (slice_is(option, "-s") && slice_is(slice_of(argv[++first]), "java")) {
            options.scheme = PROCSTAT_SCHEME_JAVA;
        }
    }
    if (first >= argc) {
        return !filter_input(options);
    }
    ProcstatDemangler *demangler = procstat_demangler_new();
    for (int i = first; demangler && i < argc; i++) {
        ProcstatResult name = procstat_demangle(demangler, argv[i], strlen(argv[i]), options);
        printf("%s%s\n", name.text ? name.text : "", argv[i] + name.consumed);
    }
    procstat_demangler_free(demangler);
    return 0;
}
