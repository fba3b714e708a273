#!/bin/sh
# Checks the formatting and runs the linters, for every language in the project.
#
# usage: tests/scripts/lint.sh
#
# Needs what .ci/run installs. Configures build-lint/ and build-lint-windows/ for clang-tidy.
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

cmake -B build-lint >/dev/null
git ls-files -z '*.c' ':!platform/win32' ':!platform/posix/system/macos.c' \
    ':!platform/posix/system/freebsd.c' |
    xargs -0 -n 8 -P "$jobs" clang-tidy --quiet -p build-lint 2>&1 | grep -v 'warnings* generated' && exit 1
