#!/bin/sh
# Builds the project in the current folder twice, and compares the time left that `top` gives during
# the second build with the truth. Prints the worst and the mean error from a fifth of the way on,
# as shares of the whole, and fails if the worst is over 10% or the time left was unknown.
#
# usage: time-left.sh BIN-FOLDER 'CLEAN-COMMAND' BUILD-COMMAND...
set -eu
program=$(cd "$1" && pwd)/procstat-build
clean=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build() {
    "$program" run --log "$work/log.csv" -- "$@" >"$work/output" 2>&1 || {
        tail "$work/output"
        return 1
    }
}

sh -c "$clean" >/dev/null 2>&1 || true
build "$@"
sh -c "$clean" >/dev/null
build "$@" &
while sleep 0.4 && "$program" top -f json -n 1 "$work/log.csv" >"$work/top"; do
    # The run's own figures come before those of its jobs.
    awk -F'[:,]' '/"still_going"|"elapsed_us"|"remaining_us"/ && n++ < 3 { printf "%s", $2 }
        END { print "" }' "$work/top" >>"$work/samples"
    grep -q '"still_going": true' "$work/top" || break
done
wait $!
awk '{ elapsed[NR] = $2; left[NR] = $3 } END {
    whole = elapsed[NR]
    for (i = 1; i < NR; i++) if (elapsed[i] >= whole / 5) {
        count++
        if (left[i] == "null") { unknown++; continue }
        error = 100 * (elapsed[i] + left[i] - whole) / whole
        trace = trace sprintf(" %+.0f", error)
        if (error < 0) error = -error
        sum += error
        if (error > worst) worst = error
    }
    printf "%.1f s: worst error %.1f%%, mean %.1f%%; unknown in %d of %d\n %s\n",
        whole / 1e6, worst, sum / (count - unknown + 1e-9), unknown, count, trace
    exit worst > 10 || unknown
}' "$work/samples"
