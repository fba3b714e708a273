#!/bin/sh
# Shows that real builds do not notice the wrapper. Each is built without it, with the readable
# line on and with the five-column file on, under gcc and under clang. The configure answers and
# every object must be the same, and each compile must have exactly one row.
#
# usage: tests/scripts/real-builds.sh BIN_FOLDER SOURCE_FOLDER [PROJECT...]
#
# SOURCE_FOLDER holds what `apt-get source lz4 libyaml zlib` unpacks. The googletest package,
# autoconf, automake, libtool, meson and ninja must be installed.
set -eu
export LC_ALL=C

bin=$(cd "${1:?usage: $0 BIN_FOLDER SOURCE_FOLDER [PROJECT...]}" && pwd)
sources=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- lz4 libyaml zlib googletest launcher meson
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The real compilers count their own calls, apart from the wrapper.
mkdir "$work/counters"
for compiler in gcc g++ clang clang++; do
    cat >"$work/counters/$compiler" <<END
#!/bin/sh
echo "\$PWD \$* " >>"$work/calls"
exec "$(command -v "$compiler")" "\$@"
END
    chmod +x "$work/counters/$compiler"
done
PATH=$work/counters:$bin:$PATH

# Each of these builds in the current folder, and prints only the configure answers.

build_lz4() {
    cp -R "$sources"/lz4-*/. .
    make -j2 lz4 CFLAGS=-O0 >&2
}

build_libyaml() {
    if [ ! -d "$work/libyaml" ]; then
        cp -R "$sources"/libyaml-*/ "$work/libyaml"
        (cd "$work/libyaml" && autoreconf -fi >&2)
    fi
    "$work/libyaml/configure" CFLAGS=-O0
    make -j2 >&2
    cat include/config.h
}

build_zlib() {
    cp -R "$sources"/zlib-*/. .
    CFLAGS=-O0 ./configure
    make -j2 >&2
    grep -E '^(CFLAGS|SFLAGS|LDSHARED) *=' Makefile
}

build_googletest() {
    cmake /usr/src/googletest -G Ninja -DBUILD_GMOCK=OFF "$@" | grep -v 'Check for working'
    ninja -j2 >&2
}

build_launcher() {
    if [ "$CC" = procstat-cc ]; then
        set -- -DCMAKE_C_COMPILER_LAUNCHER=procstat-cc -DCMAKE_CXX_COMPILER_LAUNCHER=procstat-cc
    fi
    CC=$PROCSTAT_CC CXX=$PROCSTAT_CXX build_googletest "$@"
}

build_meson() {
    cp -R "$sources"/lz4-*/. .
    meson setup b contrib/meson -Dprograms=true
    ninja -C b -j2 >&2
}

list_objects() {
    find . \( -name '*.o' -o -name '*.lo' \) -type f ! -path '*/meson-private/*' | sort |
        while read -r file; do
            # libtool's .lo files are text, and zlib's are objects.
            if head -c 4 "$file" | grep -q ELF; then
                cksum "$file"
            fi
        done
}

# build PROJECT MODE: always in the same folder, since objects hold its path.
build() {
    rm -rf "$work/tree" "$work/calls" "$work/log.csv" "$work/five.csv"
    mkdir "$work/tree"
    (
        cd "$work/tree"
        export CC="$PROCSTAT_CC" CXX="$PROCSTAT_CXX"
        if [ "$2" != plain ]; then
            export CC=procstat-cc CXX=procstat-c++ CC_PRINT_PROC_STAT=1 PROCSTAT_LOG="$work/log.csv"
        fi
        if [ "$2" = file ]; then
            export CC_PRINT_PROC_STAT_FILE="$work/five.csv"
        fi
        "build_$1" >"$work/answers" 2>"$work/output"
        sed "s/procstat-cc/$PROCSTAT_CC/g; s/procstat-c++/$PROCSTAT_CXX/g" "$work/answers" >"$work/$2.answers"
        list_objects >"$work/$2.objects"
    )
}

check_five_columns() {
    awk -F, 'NR > 1 { printf "\"%s\",\"%s\",%d,%d,%d\n", $1, $2, $3, $4, $5 }' "$work/log.csv" |
        sort >"$work/expected"
    # CMake runs its probes without the launcher, and a bare clang reports on those itself.
    unwrapped='^$'
    if [ "$1" = launcher ] && [ "$PROCSTAT_CC" = clang ]; then
        unwrapped='CompilerId|cmTC_|"a.out"'
    fi
    grep -vE "$unwrapped" "$work/five.csv" | sort | diff "$work/expected" -
}

check() {
    diff "$work/plain.answers" "$work/$2.answers"
    diff "$work/plain.objects" "$work/$2.objects"
    objects=$(wc -l <"$work/plain.objects")
    compiles=$(grep -e ' -c ' "$work/calls" |
        grep -cvE 'conftest|ztest|CMakeScratch|CompilerId|meson-private|/dev/null')
    rows=$(grep -c ',compile,' "$work/log.csv")
    echo "$PROCSTAT_CC, $1, $2 on: $objects identical objects, $compiles compiles, $rows rows"
    [ "$objects" -gt 0 ]
    [ "$rows" -eq "$compiles" ]
    if [ "$2" = file ]; then
        check_five_columns "$1"
    else
        grep -q ': output=.*, total=' "$work/output"
    fi
}

for compilers in gcc:g++ clang:clang++; do
    export PROCSTAT_CC="${compilers%:*}" PROCSTAT_CXX="${compilers#*:}"
    for project; do
        build "$project" plain
        for mode in line file; do
            build "$project" "$mode"
            check "$project" "$mode"
        done
    done
done
echo "no build noticed the wrapper"
