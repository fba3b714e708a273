#!/bin/sh
# Tries `why` and `check` on real projects.
#
# After each of 20 random edits and touches, `why` must name that file and no other, with the right
# reason, and its jobs must be those that the build tool itself says it ran. `check` must find
# nothing after full, partial, failed and one-target builds, a switch of branch and a build made
# without us. Then a dependency is removed, which it must find; under Ninja it must also find all
# that `ninja -t missingdeps` does. Last, `why` is timed on a made-up log of 100,000 jobs.
#
# usage: [ROUNDS=20] [SEED=1] tests/scripts/rebuilds.sh BIN_FOLDER SOURCE_FOLDER [PROJECT...]
#
# SOURCE_FOLDER holds what `apt-get source lua5.4 libyaml jansson fribidi` unpacks. git, jq, autoconf,
# automake, libtool, cmake, meson, ninja, cargo and librust-quote-dev must be installed.
set -eu
export LC_ALL=C CC=cc CFLAGS=-O0 GIT_AUTHOR_NAME=t GIT_AUTHOR_EMAIL=t@example.invalid
export GIT_COMMITTER_NAME=t GIT_COMMITTER_EMAIL=t@example.invalid

bin=$(cd "${1:?usage: $0 BIN_FOLDER SOURCE_FOLDER [PROJECT...]}" && pwd)
sources=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- make autotools cmake meson cargo large
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$bin:$PATH
export XDG_STATE_HOME="$work/state"
failures=0

fail() {
    echo "FAILED: $project: $*" >&2
    failures=$((failures + 1))
}

copy_crates() {
    for crate in quote proc-macro2 unicode-ident; do
        cp -RL /usr/share/cargo/registry/"$crate"-[0-9]* "$crate"
        sed -i '/^\[dev-dependencies/,/^$/d' "$crate/Cargo.toml"
    done
    printf '%s\n' '[workspace]' 'members = ["quote"]' '[patch.crates-io]' \
        'proc-macro2.path = "proc-macro2"' 'unicode-ident.path = "unicode-ident"' >Cargo.toml
}

# Makes the tree, and sets `build`, which also has the tool say what it runs; `one`, which builds one
# target; `files`, the patterns of those to edit; and `sever`, which takes away the dependency of
# some outputs on the file `severed`.
set_up() {
    sever=''
    case $project in
    make)
        cp -R "$sources"/lua5.4-*/src/. .
        cp -R "$sources"/lua5.4-*/.pc/*/src/Makefile "$sources"/lua5.4-*/.pc/*paths*/src/luaconf.h .
        build='make -j2 --trace CFLAGS=-O0 all' one='make CFLAGS=-O0 lapi.o' files='*.c *.h'
        sever="sed -i 's/ lopcodes\\.h//' Makefile" severed=lopcodes.h
        ;;
    autotools)
        cp -R "$sources"/libyaml-*/. .
        autoreconf -fi && ./configure --disable-static
        build='make -j2 --trace' one='make -C src api.lo' files='src/*.[ch] tests/run-*.c include/yaml.h'
        sever="sed -i 's/ *yaml_private\\.h:*//' src/.deps/*.Plo" severed=src/yaml_private.h
        ;;
    cmake)
        cp -R "$sources"/jansson-*/. .
        cmake -B b -G Ninja -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF
        build='ninja -C b -j2' one='ninja -C b jansson' files='src/*.c src/[hlsu]*.h test/suites/api/*.[ch]'
        ;;
    meson)
        cp -R "$sources"/fribidi-*/. .
        (cd lib && rm fribidi-unicode-version.h arabic-shaping.tab.i [bjm]*.tab.i)
        meson setup b -Ddocs=false -Doptimization=0
        build='ninja -C b -j2' one='ninja -C b lib/libfribidi.so.0.4.0'
        files='lib/*.[ch] bin/*.c gen.tab/gen-m*.c'
        sever="sed -i -E '/^build lib\\/libfribidi.*\\.o:/s# gen.tab/mirroring.tab.i##' b/build.ninja"
        severed=b/gen.tab/mirroring.tab.i
        ;;
    cargo)
        copy_crates
        build='cargo build --offline -j2 -v' one='cargo build --offline -p unicode-ident'
        files='*/src/*.rs proc-macro2/build.rs'
        ;;
    esac
    # shellcheck disable=SC2086 # They are patterns.
    git init -q . && git add -f $files && git commit -qm first
}

# shellcheck disable=SC2086 # The command is several words.
run() {
    procstat-build run --headers -- ${1:-$build} >"$work/said" 2>&1
}

edit() {
    case $1 in
    *.c) echo "static __attribute__((used)) int edit_$2;" ;;
    *.rs) echo "// $2" ;;
    *) echo "/* $2 */" ;;
    esac >>"$1"
}

# The objects, or the crates, that the tool says it made, and those among the causes' jobs.
# `ninja -d explain` would list too many: some that it calls dirty are spared by `restat`.
tool_made() {
    sed -nE -e "s/.* target '([^']*)\\.l?o' .*/\\1/p" -e 's/^\[[0-9/]*\] .* C object (.*)\.o$/\1/p' \
        -e 's/^ *Compiling ([^ ]+) .*/\1/p' "$work/said" | sed 's#.*/##' | sort -u
}
why_made() {
    jq -r '.causes[].jobs[]' "$work/why" | sed 's#.*/##' |
        if [ "$project" = cargo ]; then sed 's/ .*//'; else sed -n 's/\.o$//p'; fi | sort -u
}

expect_nothing() {
    procstat-build check >"$work/found" || fail "check after $1: $(cat "$work/found")"
}

try_edits() {
    rebuilt=0
    git ls-files | awk -v seed="${SEED:-1}" -v rounds="${ROUNDS:-20}" '{ files[NR] = $0 } END {
        srand(seed)
        while (rounds--) print rounds, rand() < 0.5 ? "changed" : "touched", files[int(rand() * NR) + 1]
    }' >"$work/plan"
    while read -r round reason file; do
        if [ "$reason" = changed ]; then edit "$file" "$round"; else touch "$file"; fi
        run </dev/null || fail "the build failed after $file"
        procstat-build why -o "$work/why" --format json
        causes=$(jq -r '[.causes[] | (.name | sub(".*/"; "")) + " " + .reason] | join(", ")' "$work/why")
        [ "$(tool_made)" = "$(why_made)" ] || fail "$file: the tool made $(tool_made | xargs), not $(why_made | xargs)"
        if [ -n "$(tool_made)$causes" ]; then
            rebuilt=$((rebuilt + 1))
            [ "$causes" = "${file##*/} $reason" ] || fail "$file was $reason, but: $(procstat-build why)"
        fi
        expect_nothing "$file was $reason"
    done <"$work/plan"
    echo "$project: $rebuilt of ${ROUNDS:-20} edits and touches rebuilt something"
}

edit_several() {
    for file in $(git ls-files | awk -v step="$1" 'NR % 11 == step'); do
        edit "$file" "several_$1"
    done
}

try_sound_builds() {
    git commit -qam edits
    git checkout -qb other
    edit_several 1
    run "$one" || fail "the build of one target failed"
    expect_nothing 'a build of one target'
    git ls-files | while read -r file; do echo 'bad bad' >>"$file"; done
    ! run || fail "a broken build succeeded"
    expect_nothing 'a failed build'
    git checkout -q .
    edit_several 2
    git commit -qam other
    run || fail 'a sound build failed'
    expect_nothing 'a mended build'
    git checkout -q -
    expect_nothing 'a switch of branch'
    run || fail 'a sound build failed'
    expect_nothing 'a switch of branch and a build'
    edit_several 3
    $build >/dev/null 2>&1
    expect_nothing 'a build without us'
    run || fail 'a sound build failed'
    expect_nothing 'a build without us, and one with'
}

try_missing_dependency() {
    [ -n "$sever" ] || return 0
    # Builds made without us have left some records void.
    git ls-files | xargs touch
    run
    sh -c "$sever"
    case $build in
    ninja*)
        ninja -C b -t missingdeps | sed -nE 's/^Missing dep: (.*) uses (.*) \(.*/b\/\1 b\/\2/p' | sort >"$work/theirs"
        ;;
    *)
        edit "$severed" severed
        : >"$work/theirs"
        ;;
    esac
    run || fail "the build failed without the dependency"
    procstat-build check --format json | jq -r '.findings[] | .jobs[] + " " + .file' | sort >"$work/ours"
    [ "$(cut -d' ' -f2 "$work/ours" | sort -u)" = "$severed" ] ||
        fail "without the dependency on $severed: $(procstat-build check)"
    [ -z "$(comm -23 "$work/theirs" "$work/ours")" ] || fail "missingdeps finds more"
    echo "$project: $(wc -l <"$work/ours") jobs lack $severed; missingdeps names $(wc -l <"$work/theirs")"
}

# Two runs of 100,000 compiles that read 300 headers each, with one header touched in between.
try_large() {
    awk 'function number(n, text) {
        for (text = ""; n >= 32; n = int(n / 32)) text = text sprintf("%c", 92 + n % 32)
        return text sprintf("%c", 60 + n)
    }
    function range(first, count) { return number(2 * first + 1) number(count) }
    function files(first, count, names, versions) {
        print ",,,,,files,2026-01-0" run "T00:00:00Z,/d," run ",h" run ":" range(first, count) "," names "," versions ",,"
    }
    function version(second, content) { return sprintf("9t6%06x000000h%x", second, content + 1) }
    BEGIN {
        print "tool,output,wall_us,user_us,system_us,kind,start,directory,run,headers,detail,versions,files,command"
        for (run = 1; run <= 2; run++) {
            for (i = 0; i < 300; i++) files(i, 1, "/d/" i ".h", version(i ? 1 : 10 * run, i))
            for (i = 0; i < 100000; i++) {
                at = 300 + 2 * i
                files(at, 2, "/d/" i ".o\t/d/" i ".o",
                    version(10 * run - 5, i) " " version(10 * run + 5, i))
                print "cc," i ".o,9,9,0,compile,2026-01-0" run "T00:00:00Z,/d," run ",h" run ":" range(0, 300) \
                    ",,,h" run ":::" range(at + 1, 1) ":" range(at, 1) ",aa-O2"
            }
        }
    }' >large.csv
    env time -f 'large: why took %U s of user and %S s of system time, and %M KiB' \
        procstat-build why large.csv >"$work/why"
    grep -q '^0.h was touched.*: 100,000 jobs' "$work/why" || fail "$(cat "$work/why")"
}

for project; do
    mkdir "$work/$project"
    cd "$work/$project"
    if [ "$project" = large ]; then
        try_large
        continue
    fi
    set_up >"$work/said" 2>&1 || { cat "$work/said" && exit 1; }
    run || { cat "$work/said" && exit 1; }
    expect_nothing 'a full build'
    try_edits
    try_sound_builds
    try_missing_dependency
done
[ "$failures" = 0 ]
