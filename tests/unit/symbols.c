// Checks every table in tests/symbols. A row is a name, optionally its text with hashes, and its
// default text, with tabs between.
#include "base/words.h"
#include "tests/unit/filtering.h"

#include <stdlib.h>

typedef struct {
    ProcstatOptions options;
    Slice name;
    const char *with_hashes;
    const char *text;
} Symbol;

typedef void (*SymbolCheck)(Test *t, ProcstatDemangler *demangler, const Symbol *symbol);

typedef struct {
    Test *t;
    SymbolCheck check;
    ProcstatDemangler *demangler;
    size_t checked;
} Visit;

static void visit_table(void *context, const char *file, bool is_folder)
{
    Visit *visit = context;
    Test *t = visit->t;
    if (is_folder || !slice_ends_with(slice_of(file), ".tsv")) {
        return;
    }
    bool java = slice_starts_with(slice_of(file), "java");
    ProcstatOptions options = {java ? PROCSTAT_SCHEME_JAVA : PROCSTAT_SCHEME_AUTO, 0};
    Slice rest = test_read_bytes(t, test_source_path(t, test_format(t, "tests/symbols/%s", file)));
    while (rest.size) {
        Slice line = slice_split(&rest, '\n');
        if (line.size == 0 || line.data[0] == '#') {
            continue;
        }
        Words columns = words_split(test_arena(t), line, '\t');
        test_context(t, columns.items[0]);
        if (CHECK_BETWEEN(t, columns.count, 2, 3)) {
            Symbol symbol = {options, slice_of(columns.items[0]), columns.items[1],
                             columns.items[columns.count - 1]};
            visit->check(t, visit->demangler, &symbol);
            visit->checked++;
        }
    }
}

static void for_each_symbol(Test *t, SymbolCheck check)
{
    Visit visit = {t, check, procstat_demangler_new(), 0};
    CHECK_INT(t, os_list_folder(test_source_path(t, "tests/symbols"), visit_table, &visit), 0);
    CHECK(t, visit.checked > 0);
    procstat_demangler_free(visit.demangler);
}

static void check_text(Test *t, ProcstatDemangler *demangler, const Symbol *symbol)
{
    Slice name = symbol->name;
    ProcstatOptions options = symbol->options;
    ProcstatResult result = procstat_demangle(demangler, name.data, name.size, options);
    CHECK_TEXT(t, result.text, symbol->text);
    CHECK_INT(t, result.consumed, name.size);

    options.flags = PROCSTAT_HASHES;
    result = procstat_demangle(demangler, name.data, name.size, options);
    CHECK_TEXT(t, result.text, symbol->with_hashes);

    options.flags = PROCSTAT_SHORT;
    result = procstat_demangle(demangler, name.data, name.size, options);
    CHECK_BETWEEN(t, result.size, 1, strlen(symbol->text));
}

static void every_name_reads_as_its_table_says(Test *t)
{
    for_each_symbol(t, check_text);
}

static void check_truncations(Test *t, ProcstatDemangler *demangler, const Symbol *symbol)
{
    for (size_t size = 1; size < symbol->name.size; size++) {
        // Allocated to fit, so that a sanitizer sees any read past the end.
        char *cut = malloc(size);
        if (!cut) {
            abort();
        }
        memcpy(cut, symbol->name.data, size);
        ProcstatResult result = procstat_demangle(demangler, cut, size, symbol->options);
        CHECK_BETWEEN(t, result.consumed, result.text ? 1 : 0, result.text ? size : 0);
        if (!result.text) {
            Slice text = {cut, size};
            CHECK_BYTES(t, run_filter(t, PROCSTAT_SYNTAX_TEXT, symbol->options, text, 0), text);
        }
        free(cut);
    }
}

static void every_truncation_is_a_shorter_name_or_is_left_as_it_is(Test *t)
{
    for_each_symbol(t, check_truncations);
}

static void check_in_a_message(Test *t, ProcstatDemangler *demangler, const Symbol *symbol)
{
    // Asking for its scheme lets an OCaml module's name, which has no separator, be found too.
    Slice name = symbol->name;
    ProcstatOptions options = symbol->options;
    options.scheme = procstat_demangle(demangler, name.data, name.size, options).scheme;

    Filtered row = {test_format(t, "ld: `%s' calls %s.\n", name.data, name.data),
                    test_format(t, "ld: `%s' calls %s.\n", symbol->text, symbol->text)};
    check_filtered(t, PROCSTAT_SYNTAX_TEXT, options, &row, 1);
}

static void every_name_is_found_in_a_message_however_it_is_cut(Test *t)
{
    for_each_symbol(t, check_in_a_message);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(every_name_reads_as_its_table_says),
        TEST_CASE(every_truncation_is_a_shorter_name_or_is_left_as_it_is),
        TEST_CASE(every_name_is_found_in_a_message_however_it_is_cut),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
