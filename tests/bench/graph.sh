#!/bin/sh
# Measures the report on logs that have a graph: the critical path, predictions and advice. Then, if
# Ninja is installed, reading a manifest of 100,000 statements.
#
# usage: tests/bench/graph.sh BUILD_FOLDER
set -eu
export LC_ALL=C

build=$(cd "${1:?usage: $0 BUILD_FOLDER}" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for count in 10000 100000; do
    awk -v count=$count -f "$(dirname "$0")/graph_rows.awk" >"$work/$count.csv"
done
"$build/tests/race" 5 /dev/null \
    "$build/bin/procstat-build" report "$work/10000.csv" ::: \
    "$build/bin/procstat-build" report "$work/100000.csv" |
    awk '{ cpu[NR] = $2; peak[NR] = $3 } END {
        printf "graph: %.2f s of CPU time and %d MiB for 100,000 jobs, %.1f times its time for 10,000\n",
            cpu[2] / 1e6, peak[2] / 1024, cpu[2] / cpu[1] }'

command -v ninja >/dev/null || exit 0
awk 'BEGIN {
    print "rule cc\n  command = c++ $FLAGS -MD -MF $out.d -o $out -c $in"
    for (i = 0; i < 100000; i++) {
        printf "build CMakeFiles/lib%d.dir/unit%d.o: cc build.ninja\n", i / 100, i
        printf "  FLAGS = -O2 -Wall -std=c++17 -I/home/user/project/lib%d\n", i / 100
    }
}' >"$work/build.ninja"
printf '# ninja log v5\n0\t9\t0\tCMakeFiles/lib0.dir/unit0.o\t1\n' >"$work/log"
"$build/tests/race" 5 /dev/null "$build/bin/procstat-build" report "$work/log" ::: \
    "$(command -v ninja)" -C "$work" -n |
    awk '{ cpu[NR] = $2 } END {
        printf "manifest: %.2f s of CPU time, %.2f times that of ninja -n\n", cpu[1] / 1e6, cpu[1] / cpu[2] }'
