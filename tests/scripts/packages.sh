#!/bin/sh
# Installs the project as users do, and profiles a build with each installation: from a clone that
# is then deleted, and from the .tar.gz and the .deb. Each is moved away from its prefix first.
#
# usage: tests/scripts/packages.sh
#
# Takes the last commit, not the working tree. Needs git, make, musl-tools and dpkg-dev.
set -eu

source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

git clone -q "file://$source" clone
cmake -S clone -B clone/build --preset package >/dev/null
cmake --build clone/build -j "$(getconf _NPROCESSORS_ONLN)" >/dev/null
cmake --install clone/build --prefix "$work/prefix" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B packages >/dev/null
rm -rf clone

mv prefix from-clone
tar -xzf packages/*.tar.gz
mv procstat-cc-*/ from-tarball
dpkg-deb -x packages/*.deb root
mv root/usr from-deb

mkdir project
echo 'int main(void) { return 0; }' >project/main.c
printf 'main: main.o\n' >project/Makefile

for prefix in from-clone from-tarball from-deb; do
    for file in include/procstat_demangle.h share/zsh/site-functions/_procstat-build \
        share/bash-completion/completions/procstat-build share/man/man1/procstat-cc.1 \
        share/man/man1/procstat-build.1 share/man/man1/procstat-filt.1; do
        ls "$prefix/$file" >/dev/null
    done
    (
        export PATH="$work/$prefix/bin:$PATH" XDG_STATE_HOME="$work/$prefix-state"
        cd project
        rm -f main main.o procstat.csv
        procstat-build run --log procstat.csv -- make -s 2>/dev/null
        rm main main.o
        CC=procstat-cc PROCSTAT_LOG=procstat.csv make -s
        ./main
        [ "$(grep -c '^cc,main' procstat.csv)" -eq 4 ]
        # The wrapper's rows have no `watch`, so `run` found the wrapper beside itself.
        [ "$(grep -cE '^cc,main.*,(trace|sample),' procstat.csv)" -eq 0 ]
        procstat-build report --run all | grep -q '^4 jobs'
        [ "$(procstat-filt _Z4stepi)" = 'step(int)' ]
    )
    echo "installed $prefix: works"
done
