#!/bin/sh
# Measures the CPU time that `procstat-build run` adds to builds made of many short processes.
#
# usage: tests/bench/tracing.sh BUILD_FOLDER [ROUNDS]
#
# Needs make and autoconf. The commands take turns, and each figure compares medians. The same build
# is also compared with itself, which shows the noise.
set -eu
export LC_ALL=C

build=$(cd "${1:?usage: $0 BUILD_FOLDER [ROUNDS]}" && pwd)
rounds=${2:-9}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# usage: compare DESCRIPTION COMMAND...
compare() {
    description=$1
    shift
    "$build/tests/race" "$rounds" /dev/null "$@" ::: "$@" ::: \
        "$build/bin/procstat-build" run --watch trace --log "$work/log.csv" -- "$@" >figures
    awk -v description="$description" '{ cpu[NR] = $2 }
        END {
            plain = (cpu[1] + cpu[2]) / 2
            printf "run, %s: adds %.1f%% to %.2f s of CPU time; two plain builds differ by %.1f%%\n",
                description, 100 * (cpu[3] / plain - 1), plain / 1e6, 100 * (cpu[2] / cpu[1] - 1)
        }' figures
    rm log.csv
}

for number in $(seq 30); do
    cat >"part$number.c" <<END
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void print_sorted_$number(char **words, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i; j > 0 && strcmp(words[j - 1], words[j]) > 0; j--) {
            char *earlier = words[j - 1];
            words[j - 1] = words[j];
            words[j] = earlier;
        }
    }
    for (size_t i = 0; i < count; i++) {
        printf("%zu: %s\n", i, words[i]);
    }
}
END
done
echo 'int main(void) { return 0; }' >main.c
cat >Makefile <<'END'
CFLAGS = -O2
main: $(patsubst %.c,%.o,$(wildcard *.c))
END
compare "make of 31 small C files" make -B -j2

cat >configure.ac <<'END'
AC_INIT([example], [1])
AC_CONFIG_HEADERS([config.h])
AC_PROG_CC
AC_PROG_AWK
AC_PROG_GREP
AC_PROG_SED
AC_PROG_RANLIB
AC_C_BIGENDIAN
AC_C_INLINE
AC_TYPE_SIZE_T
AC_CHECK_HEADERS([fcntl.h limits.h sys/mman.h sys/param.h windows.h])
AC_CHECK_FUNCS([getrandom memmove mmap strlcpy])
AC_CHECK_LIB([m], [cos])
AC_CHECK_SIZEOF([long])
AC_OUTPUT
END
autoconf
autoheader
compare "a configure script" ./configure

# What a second more of waiting costs: the start and the end are the same in both runs.
cat >waiting.c <<'END'
#include <stdlib.h>
#include <unistd.h>
int main(void) { return (int)sleep((unsigned)atoi(getenv("WAIT_SECONDS"))); }
END
mkdir tools
cc waiting.c -o tools/gcc
cat >waiting.mk <<END
all: $(seq -s ' ' -f 'job%g' 100)
job%: ; @tools/gcc -c \$@.c
END
set -- "$build/bin/procstat-build" run --watch trace --log "$work/log.csv" -- make -j100 -f waiting.mk
"$build/tests/race" 1 /dev/null WAIT_SECONDS=3 "$@" ::: WAIT_SECONDS=13 "$@" |
    awk '{ wall[NR] = $1; cpu[NR] = $2 }
        END { printf "run, 100 compiles that only wait: %.1f%% of a processor\n",
            100 * (cpu[2] - cpu[1]) / (wall[2] - wall[1]) }'
