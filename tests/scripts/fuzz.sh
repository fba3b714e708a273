#!/bin/sh
# Runs libFuzzer targets from their seeds, under ASan and UBSan.
#
# usage: tests/scripts/fuzz.sh SECONDS [TARGET...]
#
# Each target, by default every one, runs for that long from a fixed seed. Builds in build-fuzz/,
# where findings and the grown corpora stay. Needs clang and its runtime (libclang-rt-14-dev).
set -eu

seconds=${1:?usage: $0 SECONDS [TARGET...]}
shift
cd "$(dirname "$0")/../.."
if [ $# -eq 0 ]; then
    for file in tests/fuzz/*.c; do
        set -- "$@" "$(basename "$file" .c)"
    done
fi

cmake --preset fuzz >/dev/null
for target; do
    cmake --build --preset fuzz -j "$(getconf _NPROCESSORS_ONLN)" --target "fuzz_$target" >/dev/null
    corpus=build-fuzz/corpus/$target
    mkdir -p "$corpus"
    [ ! -d "tests/fuzz/seeds/$target" ] || cp "tests/fuzz/seeds/$target"/* "$corpus"
    # A scheme also starts from the names in its tables.
    for table in "tests/symbols/$target"*.tsv; do
        [ ! -f "$table" ] || awk -F '\t' -v to="$corpus/$(basename "$table")" \
            '/^[^#]/ { file = to NR; printf "%s", $1 >file; close(file) }' "$table"
    done
    if ! "build-fuzz/tests/fuzz_$target" -seed=1 -max_total_time="$seconds" -timeout=20 \
        -artifact_prefix=build-fuzz/ "$corpus" >"$corpus.log" 2>&1; then
        tail -n 60 "$corpus.log"
        exit 1
    fi
    echo "fuzz $target: $(tail -n 1 "$corpus.log")"
done
