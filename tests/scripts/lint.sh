#!/bin/sh
# Checks the formatting and runs the linters, for every language in the project.
#
# usage: tests/scripts/lint.sh
#
# Needs what .ci/run installs. Configures build-lint/ for clang-tidy.
set -eu

cd "$(dirname "$0")/../.."
jobs=$(getconf _NPROCESSORS_ONLN)

git ls-files -z '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' .ci/run completions/bash | xargs -0 shellcheck
for file in completions/zsh/*; do
    zsh -n "$file"
done
for page in docs/man/*.1; do
    if groff -man -ww -z "$page" 2>&1 | grep .; then
        exit 1
    fi
done
actionlint
npm run --silent lint

# usage: tidy BUILD_FOLDER PATHSPEC...
tidy() {
    build=$1
    shift
    if ! git ls-files -z "$@" | xargs -0 -n 1 -P "$jobs" clang-tidy --quiet -p "$build" >"$build/tidy.log" 2>&1; then
        grep -v ' generated\.$' "$build/tidy.log"
        exit 1
    fi
}

cmake -B build-lint >/dev/null
tidy build-lint '*.c' ':!platform/win32' ':!tests/windows' ':!*/macos/*' ':!*/freebsd/*' \
    ':!tests/library'
clang-tidy --quiet tests/library/consumer.c -- -std=c11 -Idemangle
cmake --preset windows -B build-lint/windows >/dev/null
tidy build-lint/windows 'platform/win32/*.c' 'tests/windows/*.c'

# zig brings the headers of the other two systems. Its versions differ in what they call macOS.
include=$(zig env | sed -n 's/.*lib_dir"\{0,1\} *[=:] *"\(.*\)".*/\1/p')/libc/include
clang-tidy --quiet platform/posix/system/macos/*.c -- -std=c11 -I. --target=arm64-apple-macos13 \
    -isystem "$include/any-macos-any" -isystem "$include/any-darwin-any"
clang-tidy --quiet platform/posix/system/freebsd/*.c -- -std=c11 -I. --target=x86_64-unknown-freebsd14 \
    -isystem "$include/x86_64-freebsd-none" -isystem "$include/generic-freebsd"
