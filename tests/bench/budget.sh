#!/bin/sh
# The memory budget, measured from outside: memory-meter adds up every process of the build, make
# and the wrappers too. The compilers are stand-ins that take real memory and mostly sleep.
#
# usage: budget.sh BUILD-FOLDER [skewed] [uniform] [growth] [generators] [many] [cost] [real] [kills]
# By default the first three, which take a minute and a half.
# Needs make, and g++ for the last two. Fails if a budget is exceeded, an object differs or a build hangs.
set -eu
build=$(cd "$1" && pwd)
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir bin tmp
cp "$build/bin/fake-compiler" bin/cc
wrapper=$build/bin/procstat-cc
export PROCSTAT_LEDGER="$work/ledger" TMPDIR="$work/tmp"
unset PROCSTAT_MEMORY PROCSTAT_LOG MAKEFLAGS
status=0

# Reads a line for each job: its MiB, the milliseconds it grows for, and those it then stays for.
# Every try adds a byte to `tally` for each 10 ms of its work.
write_makefile() {
    cat >plan
    awk -v cc="$wrapper $work/bin/cc" '{
        all = all " j" NR
        printf "j%d:\n\t@FAKE_SCRIPT=\"tally=tally;grow=%d/%d;grow=0/%d\" ", NR, $1, $2, $3
        printf "exec %s -c j%d.c -o j%d.o\n", cc, NR, NR
    } END { print "all:" all }' plan >Makefile
}

# measure BUDGET-MIB JOBS [MAKE-ARGUMENT...]: a budget of 0 is none. Sets elapsed, cpu and peak.
measure() {
    size=$1M
    [ "$1" != 0 ] || size=
    jobs=$2
    shift 2
    rm -f log.csv tally
    PROCSTAT_MEMORY=$size PROCSTAT_LOG=${log-$work/log.csv} \
        "$build/tests/memory-meter" figures make -s -j"$jobs" all "$@"
    read -r elapsed cpu peak <figures
}

sum_column() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) c = i; next }
        { sum += $c } END { print sum + 0 }' log.csv
}

# The largest -j at which any jobs of the plan fit together.
safe_jobs() {
    sort -rn plan | awk -v room="$1" '{ room -= $1 + 2 } room >= 0 { n = NR } END { print n }'
}

# No schedule beats the longest job, the jobs' time over the slots, or memory-time over the budget.
lower_bound() {
    awk -v budget="$1" -v slots="$2" '{
        time += $2 + $3; area += $1 * ($2 / 2 + $3); if ($2 + $3 > bound) bound = $2 + $3
    } END {
        if (time / slots > bound) bound = time / slots
        printf "%d", (area / budget > bound ? area / budget : bound)
    }' plan
}

judge_peak() {
    if [ "$peak" -gt "$1" ]; then
        echo "    OVER THE BUDGET"
        status=1
    fi
}

baseline() {
    safe=$(safe_jobs "$1")
    measure 0 "$safe"
    safe_elapsed=$elapsed
    safe_work=$(wc -c <tally)
    printf '  %-22s %6d ms  peak %4d MiB\n' "no budget, -j$safe" "$elapsed" "$peak"
}

budgeted() {
    measure "$2" 16
    awk -v name="$1" -v elapsed="$elapsed" -v peak="$peak" -v safe="$safe_elapsed" \
        -v bound="$(lower_bound "$2" 16)" -v retries="$(sum_column retries)" \
        -v again=$(($(wc -c <tally) - safe_work)) -v work="$safe_work" 'BEGIN {
        printf "  %-22s %6d ms  peak %4d MiB  %.2f x as fast  %.2f x the bound  ",
            name, elapsed, peak, safe / elapsed, elapsed / bound
        printf "%2d retries  %.1f%% done again\n", retries, 100 * again / work
    }'
    judge_peak "$2"
}

compare() {
    rm -rf ledger
    baseline "$1"
    # What make's order and the machine allow: no budget can do better.
    if [ "$part" = skewed ]; then
        measure 0 16
        printf '  %-22s %6d ms  peak %4d MiB  %d%% of the bound\n' "no budget, -j16" "$elapsed" \
            "$peak" $((100 * elapsed / $(lower_bound "$1" 16)))
    fi
    budgeted "no history" "$1"
    budgeted "with history" "$1"
    awk 'NR % 10 == 3 { $1 *= 2 } { print }' plan >doubled
    write_makefile <doubled
    budgeted "a tenth doubled" "$1"
}

skewed() {
    echo "Skewed: 4 jobs of 220 MiB among 96 of 8 to 24, in 512 MiB at -j16"
    awk 'BEGIN { for (i = 1; i <= 100; i++)
        if (i % 25 == 5) print 220, 800, 400; else print 8 + i * 7 % 17, 150 + i * 37 % 100, 100
    }' | write_makefile
    compare 512
}

uniform() {
    echo "Uniform: 48 jobs of 80 to 100 MiB, in 512 MiB at -j16"
    awk 'BEGIN { for (i = 1; i <= 48; i++) print 80 + i * 13 % 21, 400 + i * 37 % 200, 200 }' |
        write_makefile
    compare 512
}

growth() {
    echo "Growth: 16 jobs that take 400 MiB a second up to 200, in 512 MiB at -j16"
    awk 'BEGIN { for (i = 1; i <= 16; i++) print 200, 500, 200 }' | write_makefile
    compare 512
}

# Reads a line for each job of one generator: its MiB, its milliseconds, and a job to wait for.
compare_generators() {
    awk -v program="$work/bin/generate" '{
        all = all " g" NR
        printf "g%d: %s\n\t@FAKE_SCRIPT=\"hold=%d;sleep=%d\" exec %s %d\n", NR, $3, $1, $2, program, NR
    } END { print "all:" all }' >Makefile
    for size in 1T 400M; do
        rm -rf ledger log.csv
        "$build/bin/procstat-build" run --log log.csv --memory "$size" -- \
            "$build/tests/memory-meter" figures make -s -j10 all 2>/dev/null
        read -r elapsed cpu peak <figures
        printf '  %-22s %6d ms  peak %4d MiB\n' "a first build in $size" "$elapsed" "$peak"
    done
    judge_peak 400
}

generators() {
    cp bin/cc bin/generate
    echo "Generators: one of 250 MiB, and then 40 of 2, at -j10"
    awk 'BEGIN { print 250, 1000; for (i = 0; i < 40; i++) print 2, 300, "g1" }' >plan
    compare_generators <plan
    echo "Generators: the same, all ready at once"
    cut -d' ' -f1,2 plan >ready
    compare_generators <ready
    echo "Generators: six of 180 MiB"
    awk 'BEGIN { for (i = 0; i < 6; i++) print 180, 1000 }' >plan
    compare_generators <plan
}

many() {
    echo "Many: 800 jobs that take 4 to 19 MiB at once, in 200 MiB at -j16"
    awk 'BEGIN { for (i = 1; i <= 800; i++) print 4 + i * 7 % 16, 10, 50 + i * 37 % 100 }' |
        write_makefile
    rm -rf ledger
    measure 200 16
    printf '  %-22s %6d ms  peak %4d MiB  %d retries\n' "no history" "$elapsed" "$peak" \
        "$(sum_column retries)"
    judge_peak 200
}

# Alternates the two, and takes the least of each.
cost() {
    echo "Cost: 128 jobs of 100 ms of processor time at -j64, with no log"
    awk -v cc="$wrapper $work/bin/cc" 'BEGIN {
        for (i = 1; i <= 128; i++) all = all " j" i
        print "all:" all
        print "j%:\n\t@FAKE_SCRIPT=\"hold=8;spin=100\" exec " cc " -c $@.c -o $@.o"
    }' >Makefile
    log=
    for _ in 1 2; do
        for budget in 0 65536; do
            measure "$budget" 64
            echo "$budget $cpu"
        done
    done | awk '!($1 in least) || $2 < least[$1] { least[$1] = $2 } END {
        printf "  no budget %d ms, 64 GiB %d ms: %+.1f%%\n", least[0], least[65536],
            100 * (least[65536] / least[0] - 1)
    }'
    unset log
}

# real_project SOURCE-TEXT: builds twelve such files with no budget, and sets `budget` to a third of
# the memory that they took.
real_project() {
    rm -f f*.o
    for i in 1 2 3 4 5 6 7 8 9 10 11 12; do
        echo "$1" >"f$i.cpp"
    done
    # shellcheck disable=SC2016 # The variables are make's.
    printf 'all: $(patsubst %%.cpp,%%.o,$(wildcard f*.cpp))\n%%.o: %%.cpp\n\t%s\n' \
        "$wrapper g++ -Wall -g -c \$< -o \$@" >Makefile
    rm -rf ledger
    measure 0 8 2>plain.txt
    cksum f*.o >plain.sums
    budget=$((peak / 3))
}

real() {
    echo "Real: 12 C++ files with g++ -g at -j8, in a third of the memory"
    real_project '#include <iostream>
#include <map>
#include <string>
#include <vector>
void f(std::map<std::string, std::vector<int>> &m) { int unused; std::cout << m["a"].size(); }'
    printf '  %-22s %6d ms  peak %4d MiB\n' "no budget" "$elapsed" "$peak"
    for name in "no history" "with history"; do
        rm f*.o
        measure "$budget" 8 2>budgeted.txt
        printf '  %-22s %6d ms  peak %4d MiB of %d  %d retries\n' "$name" "$elapsed" "$peak" \
            "$budget" "$(sum_column retries)"
        judge_peak "$budget"
        if ! cksum f*.o | cmp -s - plain.sums || [ "$(sort plain.txt)" != "$(sort budgeted.txt)" ] ||
            [ -n "$(ls tmp)" ]; then
            echo "    THE OBJECTS OR THE WARNINGS DIFFER, OR A TEMPORARY FILE IS LEFT"
            status=1
        fi
    done
}

descendants() {
    for child in $(pgrep -P "$1"); do
        echo "$child"
        descendants "$child"
    done
}

# Each victim is a wrapper, a driver or a tool below make.
kills() {
    echo "Kills: 100 builds of 12 C++ files at -j8 in a third of the memory, with SIGKILL at random"
    real_project '#include <vector>
int f(std::vector<int> &v) { v.push_back(1); return v[0]; }'
    hit=0
    for _ in $(seq 100); do
        rm -f f*.o
        PROCSTAT_MEMORY=${budget}M timeout 120 make -s -k -j8 all 2>/dev/null &
        timer=$!
        for _ in 1 2 3; do
            sleep "0.$(shuf -i 1-3 -n 1)"
            victim=$(descendants "$timer" | tail -n +2 | shuf -n 1)
            [ -z "$victim" ] || kill -KILL "$victim" 2>/dev/null || true
        done
        ending=0
        wait "$timer" || ending=$?
        hit=$((hit + (ending == 2)))
        if [ "$ending" = 124 ]; then
            echo "    A BUILD HUNG"
            status=1
            return
        fi
    done
    echo "  none hung; $hit lost a job"
}

[ $# -gt 0 ] || set -- skewed uniform growth
for part; do
    case $part in
    skewed) skewed ;;
    uniform) uniform ;;
    growth) growth ;;
    generators) generators ;;
    many) many ;;
    cost) cost ;;
    real) real ;;
    kills) kills ;;
    *) echo "budget.sh: no such part: $part" >&2 && exit 2 ;;
    esac
done
[ "$status" = 0 ]
