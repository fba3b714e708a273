// Tidy names: the standard library's types as people write them.
#include "demangle/tidy/tidy.h"
#include "tests/unit/filtering.h"
#include "tests/unit/scheme_checks.h"

static const ProcstatOptions TIDY = {PROCSTAT_SCHEME_AUTO, PROCSTAT_TIDY};

#define CHECK_ROWS(t, syntax, rows) check_filtered(t, syntax, TIDY, rows, COUNT_OF(rows))
#define CHECK_TEXTS(t, rows) CHECK_ROWS(t, PROCSTAT_SYNTAX_TEXT, rows)

#define GNU_STRING "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"
#define LLVM_STRING                                                                                \
    "std::__1::basic_string<char, std::__1::char_traits<char>, std::__1::allocator<char>>"
#define LINK_EXE_STRING                                                                            \
    "class std::basic_string<char,struct std::char_traits<char>,class std::allocator<char> >"
#define INT_VECTOR "std::vector<int, std::allocator<int> >"

static void one_function_reads_the_same_from_each_library(Test *t)
{
    static const Reading ROWS[] = {
        {"_ZN3app2goERSt3mapINSt7__cxx1112basic_stringIcSt11char_"
         "traitsIcESaIcEEESt6vectorIiSaIiEESt4lessIS6_ESaISt4pairIKS6_S9_EEE",
         "", "app::go(std::map<std::string, std::vector<int>>&)"},
        {"_ZN3app2goERNSt3__13mapINS0_12basic_stringIcNS0_11char_traitsIcEENS0_9allocatorIcEEEENS0_"
         "6vectorIiNS5_IiEEEENS0_4lessIS7_EENS5_INS0_4pairIKS7_SA_EEEEEE",
         "", "app::go(std::map<std::string, std::vector<int>>&)"},
        {"?go@app@@YAXAEAV?$map@V?$basic_string@DU?$char_traits@D@std@@V?$allocator@D@2@@std@@V?$"
         "vector@HV?$allocator@H@std@@@2@U?$less@V?$basic_string@DU?$char_traits@D@std@@V?$"
         "allocator@D@2@@std@@@2@V?$allocator@U?$pair@$$CBV?$basic_string@DU?$char_traits@D@std@@V?"
         "$allocator@D@2@@std@@V?$vector@HV?$allocator@H@std@@@2@@std@@@2@@std@@@Z",
         "", "void __cdecl app::go(std::map<std::string, std::vector<int>> &)"},
    };
    check_readings(t, TIDY, ROWS, COUNT_OF(ROWS));
}

static void names_that_a_tool_has_demangled_are_tidied(Test *t)
{
    static const Filtered ROWS[] = {
        {"ld: undefined reference to `go(std::map<" GNU_STRING ", " INT_VECTOR
         ", std::less<" GNU_STRING " >, std::allocator<std::pair<" GNU_STRING " const, " INT_VECTOR
         " > > >&)'\n",
         "ld: undefined reference to `go(std::map<std::__cxx11::string, std::vector<int>>&)'\n"},
        {"undefined symbol: f(" LLVM_STRING " const&)\n",
         "undefined symbol: f(std::__1::string const&)\n"},
        {"\"void __cdecl f(class std::set<" LINK_EXE_STRING ",struct std::less<" LINK_EXE_STRING
         " >,class std::allocator<" LINK_EXE_STRING " > > &)\" (?x@@3HA)",
         "\"void __cdecl f(std::set<std::string> &)\" (?x@@3HA)"},
        {"\xe2\x80\x98\033[01m\033[Kstd::__cxx11::list<std::__cxx11::basic_string<char> >\033[m",
         "\xe2\x80\x98\033[01m\033[Kstd::list<std::string>\033[m"},
        {"std::vector<\033[32m\033[Kstd::basic_string<char>\033[m>",
         "std::vector<\033[32m\033[Kstd::string\033[m>"},
        {"_Z1fSt6vectorIiSaIiEE and " INT_VECTOR ".", "f(std::vector<int>) and std::vector<int>."},
    };
    CHECK_TEXTS(t, ROWS);
}

static void defaults_go_and_aliases_come(Test *t)
{
    static const Filtered ROWS[] = {
        {"std::unique_ptr<A [], std::default_delete<A []> >", "std::unique_ptr<A []>"},
        {"std::map<std::basic_string<char, std::char_traits<char>, "
         "std::pmr::polymorphic_allocator<char> >, A, C, std::pmr::polymorphic_allocator<std::pair<"
         "std::basic_string<char, std::char_traits<char>, std::pmr::polymorphic_allocator<char> > "
         "const, A> > >::clear()",
         "std::pmr::map<std::pmr::string, A, C>::clear()"},
        {"std::stack<A, std::deque<A, std::allocator<A>>>", "std::stack<A>"},
        {"std::priority_queue<int, " INT_VECTOR ", std::less<int> >", "std::priority_queue<int>"},
        {"std::unordered_map<A, B, std::hash<A>, std::equal_to<A>, std::allocator<std::pair<const "
         "A, B>>>",
         "std::unordered_map<A, B>"},
        {"std::map<char const*, B, std::less<char const*>, std::allocator<std::pair<char const* "
         "const, B>>>",
         "std::map<char const*, B>"},
        {"std::map<void (*)(), B, std::less<void (*)()>, std::allocator<std::pair<void (* "
         "const)(), B>>>",
         "std::map<void (*)(), B>"},
        {"std::map<A const, B, std::less<A const>, std::allocator<std::pair<A const, B>>>",
         "std::map<A const, B>"},
        {"std::basic_ostream<wchar_t, std::char_traits<wchar_t>> std::basic_string_view<char16_t>",
         "std::wostream std::u16string_view"},
        {"std::basic_ostream<char16_t, std::char_traits<char16_t>>",
         "std::basic_ostream<char16_t>"},
        {"std::chrono::duration<long, std::ratio<1l, 1000l> > std::chrono::duration<long, "
         "std::ratio<1l, 1l> >",
         "std::chrono::duration<long, std::milli> std::chrono::duration<long>"},
        {"std::chrono::_V2::steady_clock std::__1::__fs::filesystem::path std::__ndk1::mutex",
         "std::chrono::steady_clock std::filesystem::path std::mutex"},
        {GNU_STRING "::~basic_string() " GNU_STRING "::basic_string()",
         "std::string::~string() std::string::string()"},
        {"std::list<A>::list<A><struct std::nothrow_t>(void)",
         "std::list<A>::list<A><std::nothrow_t>(void)"},
        {"std::basic_string<char>::basic_string<char>(void)", "std::string::string(void)"},
        {"std::__1::vector<int>::size[abi:ne190107]() std::__1::operator==[abi:v160006]<A>",
         "std::vector<int>::size() std::operator==<A>"},
    };
    CHECK_TEXTS(t, ROWS);
}

static void what_is_no_default_stays(Test *t)
{
    static const Filtered ROWS[] = {
        {"std::map<K, int, std::less<K>, std::allocator<std::pair<Kconst, int>>>", NULL},
        {"std::vector<A, std::pmr::polymorphic_allocator<B>>", NULL},
        {"std::vector<int, Pool<int>> std::vector<int, std::allocator<long>>", NULL},
        {"std::vector<int, std::allocator<int>::other> std::vector<int, std::allocator<int*>>",
         NULL},
        {"std::set<A, std::greater<A>, std::allocator<A>>", "std::set<A, std::greater<A>>"},
        {"std::set<A, std::less<A>, Pool<A>> std::set<A, std::less<void>>", NULL},
        {"std::map<A, B, std::less<A>, std::allocator<std::pair<A, B>>>", NULL},
        {"std::map<A*, B, std::less<A*>, std::allocator<std::pair<const A*, B>>>", NULL},
        {"std::map<A*, B, std::less<A*>, std::allocator<std::pair<A const*, B>>>", NULL},
        {"std::basic_string<char, Folded, std::allocator<char>>",
         "std::basic_string<char, Folded>"},
        {"std::basic_string<unsigned char> std::ratio<1, 10000> std::ratio<10, 1000>", NULL},
        {"my::vector<int, std::allocator<int>> my::std::basic_string<char> mystd::__1::x", NULL},
        {"std::pair<my::std::basic_string<char>, my::__1::x>", NULL},
        {"its base class std::exception, and std::vec::Vec<u8>", NULL},
    };
    CHECK_TEXTS(t, ROWS);
}

static void what_may_be_why_a_link_fails_stays(Test *t)
{
    static const Filtered ROWS[] = {
        {"_Z4nameB5cxx11v std::locale::name[abi:cxx11]()",
         "name[abi:cxx11]() std::locale::name[abi:cxx11]()"},
        {"f(std::__debug::vector<int, std::allocator<int> >)", "f(std::__debug::vector<int>)"},
        {"undefined symbol: " LLVM_STRING "::find(" LLVM_STRING ")",
         "undefined symbol: std::__1::string::find(std::__1::string)"},
        {"undefined reference to `f(" GNU_STRING " const&)'",
         "undefined reference to `f(std::__cxx11::string const&)'"},
        {"undefined reference to `_Z1fRKSs'", "undefined reference to `f(std::string const&)'"},
        {">>> did you mean: f(std::vector<" GNU_STRING ", std::allocator<" GNU_STRING
         " > >)\n" GNU_STRING,
         ">>> did you mean: f(std::vector<std::__cxx11::string>)\nstd::string"},
        {"  \"f(std::__1::vector<" LLVM_STRING ", std::__1::allocator<" LLVM_STRING
         ">>)\", referenced from:",
         "  \"f(std::__1::vector<std::__1::string>)\", referenced from:"},
        {"undefined symbol: f(std::__1::map<int, int, std::__1::less<int>, "
         "std::__1::allocator<std::__1::pair<int const, int>>>)",
         "undefined symbol: f(std::__1::map<int, int>)"},
        {"undefined reference to `_ZNSt3__14coutE'\nfrom _ZNSt3__14cerrE",
         "undefined reference to `std::__1::cout'\nfrom std::cerr"},
        {"undefined reference to `void std::__1::swap<std::__1::A>(std::__1::A&)'", NULL},
        {"undefined symbol: std::__1::V<void (int)> std::__1::make<int>()", NULL},
        {"undefined symbol: _ZNSt3__14swapIiEEvRT_",
         "undefined symbol: void std::__1::swap<int>(int&)"},
        {"undefined symbol: vtable for std::__1::ios_base", NULL},
    };
    CHECK_TEXTS(t, ROWS);
}

static void only_real_brackets_are_brackets(Test *t)
{
    static const Filtered ROWS[] = {
        {"A<B<" GNU_STRING " > >::f()", "A<B<std::string>>::f()"},
        {"A<" GNU_STRING " > f()", "A<std::string> f()"},
        {"std::tuple_size_v<A> > 3, size<std::vector<A>> > 3, size<std::vector<A> > > 3",
         "std::tuple_size_v<A> > 3, size<std::vector<A>> > 3, size<std::vector<A>> > 3"},
        {"std::list<A<(1 > 2), '>'>, std::allocator<A<(1 > 2), '>'> > >",
         "std::list<A<(1 > 2), '>'>>"},
        {"std::list<A<&operator> >, std::allocator<A<&operator> > > >",
         "std::list<A<&operator> >>"},
        {"std::list<auto () -> A, std::allocator<auto () -> A>>", "std::list<auto () -> A>"},
        {"std::list<int (*)(A, B), std::allocator<int (*)(A, B)> >", "std::list<int (*)(A, B)>"},
        {"std::vector<int, std::allocator<int> cut\n_Z1fv>",
         "std::vector<int, std::allocator<int> cut\nf()>"},
        {"std::vector<int and _Z1fv", "std::vector<int and f()"},
    };
    CHECK_TEXTS(t, ROWS);
}

static void an_explanation_goes_if_it_would_repeat_its_alias(Test *t)
{
    static const Filtered ROWS[] = {
        {"to 'const std::string&' {aka 'const std::__cxx11::basic_string<char>&'} in\n",
         "to 'const std::string&' in\n"},
        {"'Name' {aka 'std::__cxx11::basic_string<char>'}", "'Name' {aka 'std::string'}"},
        {"'size_t' {aka 'long unsigned int'} {aka } {aka ", NULL},
    };
    CHECK_TEXTS(t, ROWS);
}

static void quoted_source_stays(Test *t)
{
    static const Filtered ROWS[] = {
        {"    3 | " INT_VECTOR " v;\n      | " INT_VECTOR "\n", NULL},
        {"a.cc:1:2: error: no " INT_VECTOR "\n" INT_VECTOR "\n^~~\n",
         "a.cc:1:2: error: no std::vector<int>\n" INT_VECTOR "\n^~~\n"},
    };
    CHECK_TEXTS(t, ROWS);
}

static void json_and_yaml_stay_valid(Test *t)
{
    static const Filtered JSON[] = {
        {"{\"std::basic_string<char>\": \"std::list<\\\"\", \"" GNU_STRING "\": 1}", NULL},
        {"{\"std::basic_string<char>\": \"" GNU_STRING "\", \"std::string\": 1}",
         "{\"std::basic_string<char>\": \"std::string\", \"std::string\": 1}"}};
    static const Filtered LINE[] = {{"{\"a\": \"std::__1::list<A\\n\", \"b\": \"std::__1::set<\"}",
                                     "{\"a\": \"std::list<A\\n\", \"b\": \"std::set<\"}"}};
    static const Filtered YAML[] = {
        {"a: 'std::__1::list<f()::''lambda''()>'\n", "a: 'std::list<f()::''lambda''()>'\n"}};
    CHECK_ROWS(t, PROCSTAT_SYNTAX_JSON, JSON);
    CHECK_TEXTS(t, LINE);
    CHECK_ROWS(t, PROCSTAT_SYNTAX_YAML, YAML);
}

static void other_options_still_hold(Test *t)
{
    static const Filtered BOTH[] = {
        {"_Z1fSt6vectorIiSaIiEE", "f(std::vector<int>) [_Z1fSt6vectorIiSaIiEE]"}};
    static const Filtered UNCHANGED[] = {{INT_VECTOR, NULL}};
    ProcstatOptions options = {PROCSTAT_SCHEME_AUTO, PROCSTAT_TIDY | PROCSTAT_BOTH};
    check_filtered(t, PROCSTAT_SYNTAX_TEXT, options, BOTH, 1);
    check_filtered(t, PROCSTAT_SYNTAX_TEXT, (ProcstatOptions){0}, UNCHANGED, 1);
    options = (ProcstatOptions){PROCSTAT_SCHEME_RUST, PROCSTAT_TIDY};
    check_filtered(t, PROCSTAT_SYNTAX_TEXT, options, UNCHANGED, 1);
}

static void nesting_is_followed_up_to_a_limit_and_no_text_is_lost_past_it(Test *t)
{
    static const size_t DEPTHS[] = {TIDY_MAX_DEPTH - 2, 5000};
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++) {
        const char *opening = test_repeat(t, "", "A<", DEPTHS[i], "");
        const char *closing = test_repeat(t, "", ">", DEPTHS[i], "");
        const char *name = test_format(t, "%s" INT_VECTOR "%s", opening, closing);
        Buffer out = {0};
        tidy_whole_name(&out, slice_of(name), TIDY_DROP_NAMESPACES);
        CHECK_TEXT(t, keep_buffer(t, &out).data,
                   i == 0 ? test_format(t, "%sstd::vector<int>%s", opening, closing) : name);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(one_function_reads_the_same_from_each_library),
        TEST_CASE(names_that_a_tool_has_demangled_are_tidied),
        TEST_CASE(defaults_go_and_aliases_come),
        TEST_CASE(what_is_no_default_stays),
        TEST_CASE(what_may_be_why_a_link_fails_stays),
        TEST_CASE(only_real_brackets_are_brackets),
        TEST_CASE(an_explanation_goes_if_it_would_repeat_its_alias),
        TEST_CASE(quoted_source_stays),
        TEST_CASE(json_and_yaml_stay_valid),
        TEST_CASE(other_options_still_hold),
        TEST_CASE(nesting_is_followed_up_to_a_limit_and_no_text_is_lost_past_it),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
