if(TARGET procstat-demangle AND NOT CMAKE_CROSSCOMPILING)
    # A sanitized library can be loaded only by a sanitized program.
    set(consumer_flags "${CMAKE_C_FLAGS}")
    if(PROCSTAT_SANITIZE OR PROCSTAT_FUZZ)
        string(APPEND consumer_flags " -fsanitize=address,undefined")
    endif()
    add_test(NAME library_install COMMAND "${CMAKE_COMMAND}"
        "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>" "-DGENERATOR=${CMAKE_GENERATOR}"
        "-DCOMPILER=${CMAKE_C_COMPILER}" "-DFLAGS=${consumer_flags}"
        -P "${CMAKE_CURRENT_LIST_DIR}/install_and_use.cmake")
endif()
