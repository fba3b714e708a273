file(GLOB back_end_sources CONFIGURE_DEPENDS posix/*.c)
list(FILTER back_end_sources EXCLUDE REGEX "/testing[^/]*$")
file(GLOB back_end_testing_sources CONFIGURE_DEPENDS posix/testing*.c)

# Each system has a folder in system/.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(system linux)
    # Strict C11 hides POSIX here. It does not on the others, where asking for POSIX hides wait4.
    set(back_end_definitions _GNU_SOURCE _FILE_OFFSET_BITS=64 _TIME_BITS=64)
elseif(APPLE)
    set(system macos)
elseif(CMAKE_SYSTEM_NAME STREQUAL "FreeBSD")
    set(system freebsd)
else()
    message(FATAL_ERROR "No back end for ${CMAKE_SYSTEM_NAME}: see docs/architecture.md")
endif()
file(GLOB_RECURSE system_sources CONFIGURE_DEPENDS posix/system/${system}/*.c)
list(APPEND back_end_sources ${system_sources})
