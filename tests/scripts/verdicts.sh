#!/bin/sh
# Tries the gate of `procstat-build diff` on real builds.
#
# usage: tests/scripts/verdicts.sh BIN_FOLDER [TRIAL...]
#
#   record  Builds three small projects in four forms, ROUNDS times each: as it is, with a harmless
#           edit to a common header, and with 30% more work in a third of its files or in all.
#   judge   Gates every recording against every other one of the project as it is. The same code
#           must always pass, harmless edits may fail in 2% of pairs, and heavier builds may pass in
#           5%. A tenth of either may get no verdict.
#   recipe  Runs the CI recipe of docs/diff.md with a warm ccache: it must pass the same code and
#           fail a heavier file.
#
# With RECORDINGS=FOLDER the logs are kept, so that `record` can be run once on a quiet machine and
# once on a busy one before `judge`. gcc, g++, make and ccache must be installed.
set -eu
export LC_ALL=C

bin=$(cd "${1:?usage: $0 BIN_FOLDER [TRIAL...]}" && pwd)
shift
[ $# -gt 0 ] || set -- record judge recipe
top=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "${RECORDINGS:=$work/logs}"
logs=$(cd "$RECORDINGS" && pwd)
export PATH="$bin:$PATH" XDG_STATE_HOME="$work/state"
cd "$work"

write_project() { # tiny, c or cpp
    rm -rf tree
    mkdir tree
    cd tree
    if [ "$1" != cpp ]; then
        for header in "$top"/base/*.h "$top"/demangle/*.h "$top"/demangle/itanium/*.h; do
            header=${header#"$top/"}
            mkdir -p "${header%/*}"
            cp "$top/$header" "$header"
        done
        if [ "$1" = tiny ]; then cp "$top"/base/*.c .; else cp "$top"/demangle/itanium/*.c .; fi
    else
        for container in deque list map set unordered_map vector; do
            case $container in
            *map) type="std::$container<int, long>" ;;
            *) type="std::$container<int>" ;;
            esac
            printf '#include <%s>\n%s copy_%s(const %s &from) { return from; }\n' \
                "$container" "$type" "$container" "$type" >"$container.cpp"
        done
    fi
    : >common.h
    cat >Makefile <<'END'
CPPFLAGS = -I. -include common.h -fPIC -O1
all.so: $(patsubst %.c,%.o,$(wildcard *.c)) $(patsubst %.cpp,%.o,$(wildcard *.cpp))
	$(CXX) -shared -o $@ $^
clean:
	rm -f *.so *.o
END
}

# Small functions, which cost the compiler time and hardly any memory.
functions() { # COUNT
    for i in $(seq "$1"); do
        printf '__attribute__((used)) static int work_%d(int *p, int n) {\n' "$i"
        printf '    int sum = 0; while (n--) sum += p[n] %% (n + %d); return sum; }\n' "$i"
    done
}

# The counts make each build about 30% slower with gcc 12. `judge` prints what they came to.
change_project() { # PROJECT FORM
    case $1 in tiny) count=5 ;; c) count=8 ;; cpp) count=14 ;; esac
    case $2 in
    harmless) printf '// A remark.\nint declared_and_never_used(int);\n' >common.h ;;
    all) functions "$count" >common.h ;;
    third)
        for file in $(find . -name '*.c*' | sort | awk 'NR % 3 == 0'); do
            functions $((count * 3)) >>"$file"
        done
        ;;
    esac
}

trial_record() {
    for round in $(seq "${ROUNDS:-5}"); do
        for form in same harmless third all; do
            for project in tiny c cpp; do
                (
                    write_project "$project"
                    change_project "$project" "$form"
                    procstat-build run --headers --log "$logs/$project-$form-$$-$round.csv" -- \
                        make -s -j2 2>/dev/null
                )
            done
        done
    done
}

# Prints a line for each pair: the form, the status, and the two CPU times.
gate_pairs() {
    for old in "$logs"/*-same-*.csv; do
        for new in "${old%-same-*}"-*.csv; do
            [ "$old" != "$new" ] || continue
            status=0
            procstat-build diff --fail-cpu 10% --fail-memory 10% --format json "$old" "$new" \
                >verdict.json 2>/dev/null || status=$?
            form=${new#"${old%-same-*}"-}
            echo "${form%%-*} $status" \
                "$(sed -n 's/^ *"cpu_us": \([0-9]*\),$/\1/p' verdict.json | head -2 | tr '\n' ' ')"
        done
    done
}

trial_judge() {
    gate_pairs | awk '
        { pairs[$1]++; got[$1, $2]++; old[$1] += $3; new[$1] += $4 }
        function over(form, status, percent) { return got[form, status] * 100 > pairs[form] * percent }
        END {
            split("same harmless third all", forms)
            for (i = 1; i <= 4; i++) {
                form = forms[i]
                printf "%-8s %+3.0f%% CPU time; of %d pairs, status 0: %d, 1: %d, 2: %d\n", form,
                    (new[form] / old[form] - 1) * 100, pairs[form], got[form, 0], got[form, 1], got[form, 2]
                wrong += over(form, 2, form == "same" ? 0 : 10)
            }
            exit wrong || over("same", 1, 0) || over("harmless", 1, 2) || over("third", 0, 5) || over("all", 0, 5)
        }'
}

# The manual's block of commands that ends in a diff with main.csv.
run_recipe() {
    awk '/^```/ { if (block ~ /main\.csv new\.csv/) printf "%s", block; block = ""; next }
         { block = block $0 "\n" }' "$top/docs/diff.md" >recipe.sh
    [ -s recipe.sh ]
    sh -e recipe.sh >verdict.txt 2>&1 && echo 0 || echo $?
}

expect() { # WHAT WANTED GOT
    echo "recipe: $1: status $3"
    [ "$2" = "$3" ] || { cat verdict.txt && exit 1; }
}

trial_recipe() (
    mkdir links
    ln -s "$(command -v ccache)" links/g++
    export PATH="$work/links:$PATH" CCACHE_DIR="$work/ccache" GITHUB_STEP_SUMMARY="$work/summary.md"
    write_project cpp
    make -s -j2
    expect "with no baseline yet" 2 "$(run_recipe)"
    mv new.csv main.csv
    expect "the same code" 0 "$(run_recipe)"
    printf '#include <regex>\nstd::regex pattern("a*");\n' >>list.cpp
    make -s -j2
    expect "a heavier file, already in the cache" 1 "$(run_recipe)"
    grep 'regex' "$GITHUB_STEP_SUMMARY"
)

for trial; do
    "trial_$trial"
done
