#!/bin/sh
# Checks the advice to precompile on a real CMake project. It builds with CXX or g++, pastes the
# advice as the report prints it, and compares the CPU time saved with the promise. The builds with
# and without the advice run side by side, so that other work on the machine slows both alike.
# With CLANG set to a clang++, it instead compares the heaviest headers with clang's time traces.
#
# usage: precompile.sh BIN SOURCE WORK FLAGS TARGET [ARGUMENT...]
#   BIN     the folder that holds procstat-build
#   SOURCE  the project, which is copied to WORK
#   FLAGS   such as -O2
#   TARGET  what Ninja builds
# The arguments go to cmake.
set -eu

[ $# -ge 5 ] || { sed -n '2,/^set/s/^# \{0,1\}//p' "$0" >&2 && exit 2; }
tool=$(cd "$1" && pwd)/procstat-build
name="${2##*/} $4"
mkdir -p "$3"
work=$(cd "$3" && pwd)
source=$(cd "$2" && pwd)
flags=$4
target=$5
shift 5

# copy NAME
copy() {
    rm -rf "${work:?}/$1" "$work/$1.csv"
    cp -a "$source" "$work/$1"
}

# build NAME COMPILER FLAGS [ARGUMENT...]
build() {
    tree=$work/$1
    compiler=$2
    options=$3
    shift 3
    { cmake -S "$tree" -B "$tree/b" -G Ninja -DCMAKE_BUILD_TYPE=None \
        "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_CXX_FLAGS=$options" "$@" &&
        (cd "$tree" && "$tool" run --log "$tree.csv" -- ninja -C b -j1 "$target"); } >"$tree.txt" 2>&1 ||
        { echo "$name: the build failed: see $tree.txt" >&2 && exit 1; }
}

# figure LOG KEY: the first number of that name in the JSON report.
figure() {
    "$tool" report -f json "$work/$1.csv" | sed -n "s/^ *\"$2\": \\([0-9]*\\).*/\\1/p" | head -n 1
}

# names LOG KEY COUNT: the files in a list of the JSON report, without their folders.
names() {
    "$tool" report -f json --top "$3" "$work/$1.csv" | tr -d '\n' |
        sed "s/.*\"$2\": \\[ *{/{/" | grep -o '{"name": "[^"]*' | head -n "$3" |
        sed 's|.*"||; s|.*/||'
}

[ -f "$work/before.csv" ] || { copy before && build before "${CXX:-g++}" "$flags" "$@"; }

if [ -n "${CLANG:-}" ]; then
    copy clang
    build clang "$CLANG" "$flags -ftime-trace -w" "$@"
    names clang headers 15 >"$work/clang.txt"
    shared=$(names before header_weights 10 | grep -cxFf "$work/clang.txt" || true)
    echo "$name: $shared of the 10 heaviest headers are among clang's 15"
    exit $((shared < 8))
fi

copy control
copy after
"$tool" report "$work/before.csv" >"$work/report.txt"
sed -n 's/^ *\(#include <.*\)/\1/p' "$work/report.txt" >"$work/after/pch.h"
[ -s "$work/after/pch.h" ] || { echo "$name: no advice to precompile" && exit 0; }
sed -n 's/^ *\(target_precompile_headers(.*\)/\1/p' "$work/report.txt" >>"$work/after/CMakeLists.txt"
build control "${CXX:-g++}" "$flags" "$@" &
build after "${CXX:-g++}" "$flags" "$@"
wait $!

awk -v name="$name" -v promised="$(figure before saves_cpu_us)" \
    -v before="$(figure before cpu_us)" -v control="$(figure control cpu_us)" \
    -v after="$(figure after cpu_us)" '
    BEGIN {
        promised *= 100 / before
        saved = (1 - after / control) * 100
        printf "%s: promised %.0f%% of %.1f s, saved %.0f%%\n", name, promised, before / 1e6, saved
        exit saved - promised > 10 || promised - saved > 10
    }'
