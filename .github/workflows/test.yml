name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Build and test
        run: cmake -B build && cmake --build build --config Release -j && ctest --test-dir build -C Release
        env:
          CTEST_OUTPUT_ON_FAILURE: "1"
