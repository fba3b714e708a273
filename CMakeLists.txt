cmake_minimum_required(VERSION 3.21)
project(procstat-cc VERSION 0.3.0 LANGUAGES C
    DESCRIPTION "Build profiler and symbol demangler for any compiler")

option(PROCSTAT_TESTS "Build the tests" ON)
option(PROCSTAT_WERROR "Treat warnings as errors" OFF)
option(PROCSTAT_SANITIZE "Build with ASan and UBSan" OFF)
option(PROCSTAT_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)

add_subdirectory(base)
add_subdirectory(platform)
add_subdirectory(record)
add_subdirectory(toolchain)
add_subdirectory(budget)
add_subdirectory(demangle)
add_subdirectory(wrapper)
add_subdirectory(profiler)

include(cmake/Package.cmake)

if(PROCSTAT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
