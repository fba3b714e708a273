// The arithmetic behind the sums of time traces, and the names under which time is counted.
#include "profiler/analysis/time_trace/coverage.h"
#include "profiler/analysis/time_trace/fitting.h"
#include "profiler/analysis/time_trace/subjects.h"
#include "profiler/analysis/time_trace/sums.h"
#include "tests/harness/test.h"

enum {
    MOMENTS = 4000,
};

static TraceEvent event_of(const char *name, const char *detail, int64_t start_us, int64_t end_us)
{
    return (TraceEvent){slice_of(name), slice_of(detail), start_us, end_us};
}

// ---- Coverage ----

// Compares random intervals, mostly short, with a map of the moments that they cover.
static void check_coverage(Test *t, size_t allowance, bool exact)
{
    CoverageMemory memory = {test_arena(t), allowance};
    Coverage coverage = {0};
    bool covered[MOMENTS] = {false};
    int64_t sum_us = 0;
    int64_t true_sum_us = 0;
    for (uint32_t end = 0; end < MOMENTS; end += test_random(t, 9)) {
        uint32_t length = test_random(t, test_random(t, 60) ? 4 : 600);
        uint32_t start = length < end ? end - length : 0;
        for (uint32_t moment = start; moment < end; moment++) {
            true_sum_us += !covered[moment];
            covered[moment] = true;
        }
        sum_us += coverage_add(&coverage, &memory, start, end);
        CHECK_BETWEEN(t, sum_us, exact ? true_sum_us : true_sum_us / 2, true_sum_us);
    }
    CHECK(t, exact || coverage.capacity <= 16);
    CHECK_INT(t, sum_us + coverage_add(&coverage, &memory, 0, MOMENTS), MOMENTS);
}

static void coverage_counts_each_moment_once(Test *t)
{
    check_coverage(t, SIZE_MAX, true);
}

static void coverage_without_memory_never_counts_too_much(Test *t)
{
    check_coverage(t, 0, false);
}

static void an_interval_that_comes_out_of_order_adds_nothing(Test *t)
{
    CoverageMemory memory = {test_arena(t), SIZE_MAX};
    Coverage coverage = {0};
    CHECK_INT(t, coverage_add(&coverage, &memory, 10, 100), 90);
    CHECK_INT(t, coverage_add(&coverage, &memory, 20, 30), 0);
    CHECK_INT(t, coverage_add(&coverage, &memory, 0, 110), 20);
}

// ---- Subjects ----

static void template_sets_drop_the_arguments(Test *t)
{
    static const char *const NAMES[][2] = {
        {"std::vector<std::pair<int, int>>::push_back", "std::vector<$>::push_back"},
        {"a<int>::b<char>::c", "a<$>::b<$>::c"},
        {"plain", "plain"},
        {"std::operator<<<std::char_traits<char>>", "std::operator<<<$>"},
        {"std::operator<<char, int>", "std::operator<<$>"},
        {"a<int>::operator<<", "a<$>::operator<<"},
        {"a<int>::operator<", "a<$>::operator<"},
        {"a<int>::operator->", "a<$>::operator->"},
        {"std::operator<=><int>", "std::operator<=><$>"},
        {"std::operator>><char>", "std::operator>><$>"},
        {"a<int>::operator()<char>", "a<$>::operator()<$>"},
        {"my_operator<int>::f", "my_operator<$>::f"},
        {"a<(1 > 2), '>', '('>::f", "a<$>::f"},
        {"a<auto (int) -> int>::f", "a<$>::f"},
        {"f<(lambda at a.cpp:3:4)>", "f<$>"},
        {"f(std::vector<int>)::(lambda)::operator()<int>",
         "f(std::vector<$>)::(lambda)::operator()<$>"},
        {"cut<off<int", "cut<$>"},
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Buffer set = {0};
        subject_append_template_set(&set, slice_of(NAMES[i][0]));
        CHECK_TEXT(t, buffer_string(&set), NAMES[i][1]);
        buffer_free(&set);
    }
}

static void passes_count_only_when_they_ran_on_one_function(Test *t)
{
    static const char *const EVENTS[][3] = {
        {"OptFunction", "main.cold", "main.cold"},
        {"GVNPass", "main", "main"},
        {"InlinerPass", "(_Z1fv)", "_Z1fv"},
        {"PassManager<Function>", "?f@@YAXXZ", "?f@@YAXXZ"},
        {"SROAPass", "_Z1fv.specialized.1", "_Z1fv.specialized.1"},
        {"InlinerPass", "(_Z1fv, _Z1gv)", ""},
        {"GlobalOptPass", "a.cpp", ""},
        {"GlobalOptPass", "[module]", ""},
        {"LICMPass", "<unnamed loop>", ""},
        {"RunPass", "Verifier", ""},
        {"CodeGen Function", "f", ""},
        {"OptFunction", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(EVENTS); i++) {
        TraceEvent event = event_of(EVENTS[i][0], EVENTS[i][1], 0, 1);
        Subject subject;
        bool counts = subject_of_event(&event, &subject) && subject.kind == COST_FUNCTION;
        CHECK_INT(t, counts, *EVENTS[i][2] != '\0');
        CHECK_BYTES(t, counts ? subject.name : SLICE(""), slice_of(EVENTS[i][2]));
    }
}

// ---- The sums ----

static TraceSummary summary_of(Test *t, const CostSums *sums)
{
    TraceSummary summary = {0};
    cost_sums_summarize(sums, test_arena(t), 10, &summary);
    return summary;
}

// Each cost as "name total self count;".
static const char *listed(Test *t, const CostSums *sums, CostKind kind)
{
    CostList list = summary_of(t, sums).lists[kind];
    const char *text = "";
    for (size_t i = 0; i < list.count; i++) {
        const Cost *cost = &list.costs[i];
        text = test_format(t, "%s%s %d %d %d;", text, cost->name.data, (int)cost->total_us,
                           (int)cost->self_us, (int)cost->count);
    }
    return text;
}

static void recursion_counts_once_in_either_order(Test *t)
{
    const TraceEvent events[] = {
        event_of("InstantiateClass", "F<1>", 30, 40),
        event_of("InstantiateFunction", "g<int>", 20, 50),
        event_of("InstantiateClass", "F<2>", 10, 70),
        event_of("InstantiateClass", "F<3>", 10, 100),
        event_of("InstantiateClass", "F<1>", 100, 105),
    };
    for (int reversed = 0; reversed < 2; reversed++) {
        CostSums *sums = cost_sums_new();
        for (size_t i = 0; i < COUNT_OF(events); i++) {
            cost_sums_add_event(sums, &events[reversed ? COUNT_OF(events) - 1 - i : i], ".");
        }
        cost_sums_end_trace(sums, "a.cpp");
        CHECK_TEXT(t, listed(t, sums, COST_TEMPLATE),
                   "F<3> 90 30 1;F<2> 60 30 1;g<int> 30 20 1;F<1> 15 15 2;");
        CHECK_TEXT(t, listed(t, sums, COST_TEMPLATE_SET), "F<$> 95 75 4;g<$> 30 20 1;");
        cost_sums_free(sums);
    }
}

static void an_event_may_enclose_more_than_memory_holds(Test *t)
{
    enum {
        CHILDREN = 600000
    };
    CostSums *sums = cost_sums_new();
    for (int64_t i = 0; i < CHILDREN; i++) {
        TraceEvent child = event_of("InstantiateClass", "F<0>", 3 * i, 3 * i + 1);
        cost_sums_add_event(sums, &child, ".");
    }
    TraceEvent parent = event_of("InstantiateClass", "F<1>", 0, INT64_C(3) * CHILDREN);
    cost_sums_add_event(sums, &parent, ".");
    cost_sums_end_trace(sums, "a.cpp");
    CHECK_TEXT(t, listed(t, sums, COST_TEMPLATE),
               "F<1> 1800000 1200000 1;F<0> 600000 600000 600000;");
    CHECK_TEXT(t, listed(t, sums, COST_TEMPLATE_SET), "F<$> 1800000 1800000 600001;");
    cost_sums_free(sums);
}

static void a_function_counts_once_for_each_kept_trace(Test *t)
{
    const TraceEvent events[] = {
        event_of("GVNPass", "_ZN1AC2Ev", 0, 10),
        event_of("PassManager<Function>", "_ZN1AC2Ev", 0, 15),
        event_of("OptFunction", "_ZN1AC1Ev", 20, 25),
    };
    CostSums *sums = cost_sums_new();
    TraceEvent dropped = event_of("OptFunction", "dropped", 30, 40);
    for (int trace = 0; trace < 3; trace++) {
        for (size_t i = 0; i < COUNT_OF(events); i++) {
            cost_sums_add_event(sums, &events[i], ".");
        }
        if (trace == 1) {
            cost_sums_add_event(sums, &dropped, ".");
        }
        cost_sums_end_trace(sums, trace == 1 ? NULL : "a.cpp");
    }
    CHECK_TEXT(t, listed(t, sums, COST_FUNCTION), "A::A() 40 40 2;");
    cost_sums_free(sums);
}

static void templates_and_functions_have_tidy_names(Test *t)
{
    const TraceEvent events[] = {
        event_of("InstantiateClass", "std::vector<int, std::allocator<int>>", 0, 10),
        event_of("OptFunction", "_Z1fSt6vectorIiSaIiEE", 10, 20),
    };
    CostSums *sums = cost_sums_new();
    cost_sums_add_event(sums, &events[0], ".");
    cost_sums_add_event(sums, &events[1], ".");
    cost_sums_end_trace(sums, "a.cpp");
    const Cost *cost = summary_of(t, sums).lists[COST_TEMPLATE].costs;
    CHECK_BYTES(t, cost->name, events[0].detail);
    CHECK_BYTES(t, cost->tidy_name, SLICE("std::vector<int>"));
    cost = summary_of(t, sums).lists[COST_FUNCTION].costs;
    CHECK_BYTES(t, cost->tidy_name, SLICE("f(std::vector<int>)"));
    cost_sums_free(sums);
}

// ---- Includes ----

// A trace in which each header includes the next, and takes `length_us` and a little more.
static void add_nested(CostSums *sums, const char *source, const char *const *headers,
                       int64_t length_us)
{
    for (int64_t i = 0; headers[i]; i++) {
        TraceEvent event = event_of("Source", headers[i], i, length_us + 20 - i);
        cost_sums_add_event(sums, &event, "missing");
    }
    cost_sums_end_trace(sums, source);
}

static const char *file_name(Test *t, const char *path)
{
    return arena_string(test_arena(t), os_path_name(slice_of(path)));
}

static const char *chain_of(Test *t, const CostSums *sums, const char *header)
{
    CostList list = summary_of(t, sums).lists[COST_HEADER];
    const char *text = "";
    for (size_t i = 0; i < list.count; i++) {
        Words chain = list.costs[i].included_through;
        bool wanted = slice_is(os_path_name(list.costs[i].name), header);
        for (size_t k = 0; wanted && k < chain.count; k++) {
            text = test_format(t, "%s%s;", text, file_name(t, chain.items[k]));
        }
    }
    return text;
}

static void a_header_comes_in_through_the_chain_that_cost_most_in_all(Test *t)
{
    CostSums *sums = cost_sums_new();
    add_nested(sums, "a.cpp", ARGS("app.h", "util.h", "big.h"), 600);
    add_nested(sums, "b.cpp", ARGS("app.h", "util.h", "big.h"), 700);
    add_nested(sums, "c.cpp", ARGS("app.h", "util.h", "big.h"), 500);
    add_nested(sums, "d.cpp", ARGS("other.h", "big.h"), 1000);
    add_nested(sums, NULL, ARGS("other.h", "big.h"), 9000);
    add_nested(sums, "e.cpp", ARGS("other.h", "big.h"), 100);
    CHECK_TEXT(t, chain_of(t, sums, "big.h"), "b.cpp;app.h;util.h;");
    CHECK_TEXT(t, chain_of(t, sums, "other.h"), "d.cpp;");
    cost_sums_free(sums);
}

static void a_header_is_not_included_by_the_one_before_it(Test *t)
{
    CostSums *sums = cost_sums_new();
    const TraceEvent events[] = {event_of("Source", "a.h", 0, 10),
                                 event_of("Source", "b.h", 10, 30)};
    cost_sums_add_event(sums, &events[0], "missing");
    cost_sums_add_event(sums, &events[1], "missing");
    cost_sums_end_trace(sums, "a.cpp");
    CHECK_TEXT(t, chain_of(t, sums, "a.h"), "a.cpp;");
    CHECK_TEXT(t, chain_of(t, sums, "b.h"), "a.cpp;");
    cost_sums_free(sums);
}

static void headers_that_include_each_other_give_a_chain_that_ends(Test *t)
{
    CostSums *sums = cost_sums_new();
    add_nested(sums, "a.cpp", ARGS("x.h", "a.h", "b.h"), 100);
    add_nested(sums, "b.cpp", ARGS("y.h", "a.h", "b.h"), 100);
    add_nested(sums, "c.cpp", ARGS("b.h", "a.h"), 150);
    CHECK_TEXT(t, chain_of(t, sums, "a.h"), "b.h;");
    cost_sums_free(sums);
}

static void only_a_header_that_several_jobs_parse_is_worth_precompiling(Test *t)
{
    CostSums *sums = cost_sums_new();
    add_nested(sums, "a.cpp", ARGS("once.h"), 90000);
    add_nested(sums, "b.cpp", ARGS("table.def", "table.def"), 5000);
    add_nested(sums, "c.cpp", ARGS("table.def", "table.def"), 5000);
    CHECK(t, summary_of(t, sums).precompile.name == NULL);
    for (int i = 0; i < 4; i++) {
        add_nested(sums, "d.cpp", ARGS("often.h", "inner.h"), 80);
    }
    add_nested(sums, "e.cpp", ARGS("twice.h"), 230);
    add_nested(sums, "f.cpp", ARGS("twice.h"), 230);
    Precompilable best = summary_of(t, sums).precompile;
    CHECK_TEXT(t, file_name(t, best.name), "often.h");
    CHECK_INT(t, best.jobs, 4);
    CHECK_INT(t, best.total_us, 400);
    CHECK_INT(t, best.saves_us, 300);
    cost_sums_free(sums);
}

// ---- The timeline ----

static void a_header_keeps_its_length_where_events_overlap(Test *t)
{
    TraceEvent events[] = {
        event_of("ParseClass", "before", 10, 22), event_of("Source", "a.h", 20, 60),
        event_of("ParseClass", "after", 58, 70),  event_of("Frontend", "", -5, 120),
        event_of("ExecuteCompiler", "", -5, 120),
    };
    nesting_fit(events, COUNT_OF(events), 100);
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        text = test_format(t, "%s%s %d-%d;", text, events[i].name.data, (int)events[i].start_us,
                           (int)events[i].end_us);
    }
    CHECK_TEXT(
        t, text,
        "ExecuteCompiler 0-100;Frontend 0-100;ParseClass 10-20;Source 20-60;ParseClass 58-60;");
}

static void any_events_come_to_nest(Test *t)
{
    for (int round = 0; round < 200; round++) {
        TraceEvent events[30];
        for (size_t i = 0; i < COUNT_OF(events); i++) {
            uint32_t start = test_random(t, 100);
            events[i] = event_of(test_random(t, 2) ? "Source" : "ParseClass", "", start,
                                 start + test_random(t, 40));
        }
        nesting_fit(events, COUNT_OF(events), 110);
        for (size_t i = 0; i < COUNT_OF(events); i++) {
            CHECK_BETWEEN(t, events[i].end_us, events[i].start_us, 110);
            for (size_t later = i + 1; later < COUNT_OF(events); later++) {
                CHECK(t, events[later].start_us >= events[i].end_us ||
                             (events[later].start_us >= events[i].start_us &&
                              events[later].end_us <= events[i].end_us));
            }
        }
    }
}

static void the_threshold_rises_until_the_events_fit(Test *t)
{
    static const int64_t LENGTHS_US[] = {600, 999, 1000, 7000};
    EventSizes sizes = {{0}};
    for (size_t i = 0; i < COUNT_OF(LENGTHS_US); i++) {
        TraceEvent event = event_of("", "", 5, 5 + LENGTHS_US[i]);
        threshold_add_event(&sizes, &event);
    }
    CHECK_INT(t, threshold_choose_us(&sizes, 400), 0);
    CHECK_INT(t, threshold_choose_us(&sizes, 399), 1000);
    CHECK_INT(t, threshold_choose_us(&sizes, 199), 2000);
    CHECK_INT(t, threshold_choose_us(&sizes, 99), 10000);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(coverage_counts_each_moment_once),
        TEST_CASE(coverage_without_memory_never_counts_too_much),
        TEST_CASE(an_interval_that_comes_out_of_order_adds_nothing),
        TEST_CASE(template_sets_drop_the_arguments),
        TEST_CASE(passes_count_only_when_they_ran_on_one_function),
        TEST_CASE(recursion_counts_once_in_either_order),
        TEST_CASE(an_event_may_enclose_more_than_memory_holds),
        TEST_CASE(a_function_counts_once_for_each_kept_trace),
        TEST_CASE(templates_and_functions_have_tidy_names),
        TEST_CASE(a_header_comes_in_through_the_chain_that_cost_most_in_all),
        TEST_CASE(a_header_is_not_included_by_the_one_before_it),
        TEST_CASE(headers_that_include_each_other_give_a_chain_that_ends),
        TEST_CASE(only_a_header_that_several_jobs_parse_is_worth_precompiling),
        TEST_CASE(a_header_keeps_its_length_where_events_overlap),
        TEST_CASE(any_events_come_to_nest),
        TEST_CASE(the_threshold_rises_until_the_events_fit),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
