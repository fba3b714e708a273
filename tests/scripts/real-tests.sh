#!/bin/sh
# Shows that real test suites notice neither `procstat-build run` nor its budget.
#
# Each project is built and tested from scratch, plainly and then under `run --memory auto`. The exit
# status, each test's verdict and the tree must be the same, apart from the contents of files that
# hold times. Each test must have a row.
#
# usage: [OWN_TESTS=REGEX] tests/scripts/real-tests.sh BIN_FOLDER SOURCE_FOLDER [PROJECT...]
#
# SOURCE_FOLDER holds what `apt-get source doctest jansson` unpacks. autoconf, automake, libtool,
# ninja and cargo must be installed. OWN_TESTS chooses among this project's own tests.
set -eu
export LC_ALL=C SOURCE_DATE_EPOCH=1700000000

own=$(cd "$(dirname "$0")/../.." && pwd)
bin=$(cd "${1:?usage: $0 BIN_FOLDER SOURCE_FOLDER [PROJECT...]}" && pwd)
sources=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- doctest jansson cargo own
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "FAILED: $project: $*" >&2
    exit 1
}

# A crate whose build script compiles C, and whose tests would notice a tracer.
write_crate() {
    mkdir src tests
    printf '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n' >Cargo.toml
    echo 'int twice(int x) { return 2 * x; }' >twice.c
    cat >build.rs <<'END'
fn main() {
    let out = std::env::var("OUT_DIR").unwrap();
    let steps = format!("cc -fPIC -c twice.c -o {out}/twice.o && ar rcD {out}/libtwice.a {out}/twice.o");
    assert!(std::process::Command::new("sh").args(["-c", &steps]).status().unwrap().success());
    println!("cargo:rustc-link-search={out}\ncargo:rustc-link-lib=static=twice");
}
END
    cat >src/lib.rs <<'END'
extern "C" { fn twice(x: i32) -> i32; }

/// ```
/// assert!(!demo::is_traced());
/// ```
pub fn is_traced() -> bool {
    !std::fs::read_to_string("/proc/self/status").unwrap().contains("TracerPid:\t0\n")
}

#[test]
fn c_is_linked() { assert_eq!(unsafe { twice(2) }, 4); }
END
    echo '#[test] fn is_not_traced() { assert!(!demo::is_traced()); }' >tests/tracer.rs
}

# Fills the tree. Sets `command`, and `verdicts`: a sed script that prints a line for each test.
# shellcheck disable=SC2016 # The commands are expanded when they run.
prepare() {
    verdicts='s/.*Test *#[0-9]*: \([^ ]*\) [ .*]*\([A-Za-z]*\).*/\1 \2/p'
    case $project in
    doctest)
        cp -Rp "$sources"/doctest-*/. .
        command='cmake -B b -G Ninja -DCMAKE_CXX_FLAGS=-w && ninja -C b -j2 all_features &&
            ctest --test-dir b/examples/all_features -j2'
        ;;
    jansson)
        if [ ! -d "$work/jansson" ]; then
            cp -R "$sources"/jansson-*/ "$work/jansson"
            (cd "$work/jansson" && autoreconf -fi >/dev/null 2>&1)
        fi
        command='../jansson/configure CFLAGS=-O0 && make -j2 check; status=$?
            cat test/run-suites.log; exit $status'
        verdicts='/^\(PASS\|FAIL\|SKIP\|ERROR\): \|^Suite: \|^[.FS][.FS]*$/p'
        ;;
    cargo)
        write_crate
        command='CARGO_INCREMENTAL=0 cargo test --offline'
        verdicts='/^test .* \.\.\. /p'
        ;;
    own)
        command="cmake -S '$own' -B b -G Ninja -DCMAKE_BUILD_TYPE=None && ninja -C b -j2 &&
            ctest --test-dir b -j2 -R '${OWN_TESTS:-^(linux|e2e_run|e2e_wrapper|e2e_real)}'"
        ;;
    *) fail "no such project" ;;
    esac
}

# usage: try NAME [WATCHER...]
try() {
    name=$1
    shift
    # Always the same folder, since objects hold its path.
    cd "$work"
    rm -rf tree
    mkdir tree
    cd tree
    prepare
    status=0
    "$@" sh -c "$command" >"$work/$name.output" 2>&1 || status=$?
    sed -n "$verdicts" "$work/$name.output" | sort >"$work/$name.verdicts"
    {
        echo "status $status"
        cat "$work/$name.verdicts"
        find . -type f -exec cksum {} + | awk '
            $3 ~ /\.ninja_(log|deps)$|\/Testing\/|\.log$|\.rustc_info|\/\.fingerprint\// { $1 = $2 = "" }
            { print $3, $1, $2 }' | sort
    } >"$work/$name.results"
}

for project; do
    try plain
    [ -s "$work/plain.verdicts" ] || fail "no test ran: $(tail -n 20 "$work/plain.output")"
    rm -f "$work/log.csv"
    try watched "$bin/procstat-build" run --memory auto --log "$work/log.csv" --
    diff "$work/plain.results" "$work/watched.results" || fail "the results differ"
    ! grep '^procstat-.*cannot' "$work/watched.output" || fail "run complained"
    started=$(grep -c 'Test *#[0-9]*: \|^ *Running \|^PASS: ' "$work/watched.output")
    rows=$(grep -c ',other,.*,sample,' "$work/log.csv")
    [ "$rows" -ge "$started" ] || fail "$started tests ran, but only $rows have rows"
    echo "$project: $(head -n 1 "$work/plain.results"), $(wc -l <"$work/plain.verdicts") verdicts and" \
        "$(find . -type f | wc -l) files are the same; $rows rows were sampled"
done
