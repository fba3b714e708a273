#!/bin/sh
# Checks `procstat-build report --predict` on a real project. It records a build at -j2, and compares
# the predictions for -j1, -j4 and -j16 with builds at those values. The compiler is stand-in.sh,
# which sleeps, so the machine needs no more than two cores. Under Ninja it also compares the
# recorded graph with `ninja -t graph`. Needs GNU time and coreutils.
#
# usage: predictions.sh BIN SOURCE WORK DRIVER [ARGUMENT...]
#   BIN     the folder that holds procstat-build
#   SOURCE  the project, which is copied to WORK
#   DRIVER  ninja or make (for CMake), meson, configure, or plain (for a makefile alone)
# The arguments go to cmake, meson, configure or make. RECORD_AT sets another -j to record at, and
# SERIAL_SECONDS how long the stand-ins sleep in all (default 60).
set -eu

[ $# -ge 4 ] || { sed -n '2,/^set/s/^# \{0,1\}//p' "$0" >&2 && exit 2; }
bin=$(cd "$1" && pwd)
source=$(cd "$2" && pwd)
mkdir -p "$3"
work=$(cd "$3" && pwd)
driver=$4
shift 4

prepare() {
    mkdir -p "$work/tools" "$work/store"
    for name in gcc g++; do
        cp "$(dirname "$0")/stand-in.sh" "$work/tools/$name"
    done
    rm -rf "$work/tree"
    cp -a "$source" "$work/tree"
    (
        cd "$work/tree"
        case $driver in
        ninja) cmake -B b -G Ninja "$@" ;;
        make) cmake -B b -G 'Unix Makefiles' "$@" ;;
        meson) meson setup --buildtype=plain b "$@" ;;
        configure) { [ -x configure ] || autoreconf -fi; } && ./configure "$@" ;;
        esac
    ) >"$work/configure.txt" 2>&1
    cp -a "$work/tree" "$work/configured"
}

# build SLOTS LOG
build() {
    slots=$1
    log=$work/$2.csv
    shift 2
    rm -rf "$work/tree" "$log"
    cp -a "$work/configured" "$work/tree"
    case $driver in
    ninja | make) set -- "$driver" -C b ;;
    meson) set -- ninja -C b ;;
    configure) set -- make ;;
    plain) set -- make "$@" ;;
    esac
    (cd "$work/tree" && "$bin/procstat-build" run --log "$log" -- "$@" "-j$slots") \
        >"$work/build.txt" 2>&1 || { echo "the build failed: see $work/build.txt" >&2 && rm -f "$log" && exit 1; }
}

export CC="$work/tools/gcc" CXX="$work/tools/g++" CFLAGS=-O0 CXXFLAGS=-O0
[ -d "$work/configured" ] || prepare "$@"
export STAND_IN_STORE="$work/store"
[ -f "$work/real.csv" ] || build 2 real "$@"
STAND_IN_SCALE=$(cat "$work"/store/*/time | awk -v want="${SERIAL_SECONDS:-60}" \
    '{ sum += $1 + $2 + 0.01 } END { print int(want / sum) + 1 }')
export STAND_IN_SCALE
build "${RECORD_AT:-2}" recorded "$@"

limit=15
status=0
if [ "$driver" = ninja ] || [ "$driver" = meson ]; then
    limit=5
    ninja -C "$work/tree/b" -t graph >"$work/graph.dot"
    awk -v name="${source##*/}" -f "$(dirname "$0")/same-edges.awk" \
        "$work/graph.dot" "$work/recorded.csv" || status=1
fi
for at in 1 4 16; do
    build "$at" "j$at" "$@"
    measured=$("$bin/procstat-build" report -f json "$work/j$at.csv" |
        sed -n 's/^  "span_us": \([0-9]*\).*/\1/p')
    predicted=$("$bin/procstat-build" report -f json --predict "$at" "$work/recorded.csv" |
        sed -n 's/.*{"jobs": [0-9]*, "span_us": \([0-9]*\)}.*/\1/p')
    awk -v name="${source##*/} ($driver) -j$at" -v p="$predicted" -v m="$measured" -v limit=$limit '
        BEGIN {
            error = (p / m - 1) * 100
            printf "%s: predicted %.1f s, measured %.1f s, %+.1f%%\n", name, p / 1e6, m / 1e6, error
            exit error > limit || error < -limit
        }' || status=1
done
exit $status
