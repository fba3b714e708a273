set(back_end_sources
    posix/capture.c
    posix/clock.c
    posix/environment.c
    posix/error.c
    posix/file.c
    posix/folder.c
    posix/process.c
    posix/signals.c
    posix/spawn.c
    posix/terminal.c)
set(back_end_testing_sources posix/testing.c)

# Strict C11 hides POSIX on Linux. It does not on the others, where asking for POSIX hides wait4.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND back_end_sources posix/system/linux.c posix/system/linux_memory.c
        posix/system/linux_tree.c posix/system/linux_and_freebsd.c)
    set(back_end_definitions _GNU_SOURCE _FILE_OFFSET_BITS=64 _TIME_BITS=64)
elseif(APPLE)
    list(APPEND back_end_sources posix/system/macos.c)
elseif(CMAKE_SYSTEM_NAME STREQUAL "FreeBSD")
    list(APPEND back_end_sources posix/system/freebsd.c posix/system/linux_and_freebsd.c)
else()
    message(FATAL_ERROR "No back end for ${CMAKE_SYSTEM_NAME}: see docs/architecture.md")
endif()
