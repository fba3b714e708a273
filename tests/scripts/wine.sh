#!/bin/sh
# Builds for Windows with warnings as errors, and runs the whole suite under Wine.
#
# usage: tests/scripts/wine.sh BUILD_FOLDER [CTEST_OPTION...]
#
# Needs Debian's wine, wine64 and gcc-mingw-w64-x86-64. Wine's files stay in BUILD_FOLDER/wine.
set -eu

source=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "${1:?usage: $0 BUILD_FOLDER [CTEST_OPTION...]}"
build=$(cd "$1" && pwd)
shift
jobs=$(getconf _NPROCESSORS_ONLN)

cmake -S "$source" -B "$build" -DPROCSTAT_WERROR=ON \
    -DCMAKE_TOOLCHAIN_FILE="$source/cmake/toolchains/mingw-wine.cmake"
cmake --build "$build" -j "$jobs"

for program in "$build"/bin/procstat-*.exe; do
    if x86_64-w64-mingw32-objdump -p "$program" | grep 'DLL Name:' |
        grep -viE ' (kernel32|advapi32|msvcrt|api-ms-win-crt-.*)\.dll'; then
        echo "$program needs a DLL that is no part of Windows" >&2
        exit 1
    fi
done

# Wine takes file names in the locale's encoding. The overrides keep it from asking for Mono and
# Gecko, and from adding to the user's menus.
export WINEPREFIX="$build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY
mkdir -p "$WINEPREFIX"

# Wine's services must start here: started by a test, they would hold its output open.
# wineserver reaches only the processes of this prefix.
trap 'wineserver -k || true' EXIT
wineserver -p600 || true
wineboot </dev/null >/dev/null 2>&1

# Debian's Wine has no preloader, so now and then a random heap covers an address that Windows fixes,
# and that process cannot start. Some containers forbid turning the randomness off.
steady() {
    if setarch -R true 2>/dev/null; then
        setarch -R "$@"
    else
        "$@"
    fi
}

# The suite's pipes are Wine's own. A build that runs on Unix hands over another kind.
test "$(printf _Z1fv | steady timeout 60 wine "$build/bin/procstat-filt.exe")" = 'f()'

steady ctest --test-dir "$build" -j "$jobs" --output-on-failure "$@"
