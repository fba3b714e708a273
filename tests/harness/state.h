// The state of the running case, private to the harness.
#ifndef TESTS_HARNESS_STATE_H
#define TESTS_HARNESS_STATE_H

#include "base/words.h"
#include "tests/harness/test.h"

struct Test {
    Arena arena;
    const char *name;
    const char *context;
    const char *skip_reason;
    int failures;
    uint64_t random;
    const char *programs; // The folder of the programs that the project builds.
    const char *scratch;  // Holds `folder`, and the harness's own files beside it.
    const char *folder;
    int files_made;
    Words old_names; // The variables that the case changed, and what each was before.
    Words old_values;
};

// Fails the case if the harness's own call did.
bool test_require(Test *t, OsError error, const char *what);

void test_remove_tree(Arena *arena, const char *path);

#endif
