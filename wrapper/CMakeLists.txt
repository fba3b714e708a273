file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(procstat_wrapper STATIC ${sources})
target_link_libraries(procstat_wrapper PUBLIC procstat_budget procstat_demangle procstat_toolchain)

include(../cmake/StaticLink.cmake)
include(../cmake/MuslWrapper.cmake)

# One program under two names, which it tells apart at run time.
foreach(name procstat-cc procstat-c++)
    add_executable(${name} main.c)
    target_link_libraries(${name} PRIVATE procstat_wrapper)
    procstat_link_statically(${name})
    if(PROCSTAT_MUSL_WRAPPER)
        install(PROGRAMS "${PROJECT_BINARY_DIR}/musl/bin/${name}" TYPE BIN)
    else()
        install(TARGETS ${name})
    endif()
    install(FILES "${PROJECT_SOURCE_DIR}/docs/man/procstat-cc.1" RENAME ${name}.1
        DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endforeach()
