# The wrapper starts once for every compile, and loading a shared C library is a large part of
# that, so it is linked statically where the system allows.

option(PROCSTAT_STATIC_WRAPPER "Link procstat-cc statically where the system allows" ON)

include(CheckLinkerFlag)

function(procstat_link_statically target)
    if(PROCSTAT_STATIC_WRAPPER AND NOT (WIN32 OR APPLE OR PROCSTAT_SANITIZE OR PROCSTAT_FUZZ))
        check_linker_flag(C -static PROCSTAT_CAN_LINK_STATICALLY)
        if(PROCSTAT_CAN_LINK_STATICALLY)
            target_link_options(${target} PRIVATE -static)
        endif()
    endif()
endfunction()
