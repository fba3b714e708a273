# glibc's own start-up is half of what the wrapper adds to a compile, so the Linux packages take a
# wrapper that is built with musl. The other programs and the library keep the system's C library.

option(PROCSTAT_MUSL_WRAPPER "Install a procstat-cc that is built with musl-gcc" OFF)

if(PROCSTAT_MUSL_WRAPPER)
    find_program(PROCSTAT_MUSL_GCC musl-gcc REQUIRED)
    include(ExternalProject)
    ExternalProject_Add(musl-wrapper
        SOURCE_DIR "${PROJECT_SOURCE_DIR}"
        BINARY_DIR "${PROJECT_BINARY_DIR}/musl"
        CMAKE_ARGS -DCMAKE_C_COMPILER=${PROCSTAT_MUSL_GCC} -DCMAKE_EXE_LINKER_FLAGS=-s
            -DPROCSTAT_LIBRARY=OFF -DPROCSTAT_TESTS=OFF
        BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target procstat-cc procstat-c++
        BUILD_ALWAYS ON
        INSTALL_COMMAND "")
    install(FILES /usr/share/doc/musl/copyright RENAME musl-copyright TYPE DOC OPTIONAL)
endif()
