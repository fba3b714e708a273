file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB filt_sources CONFIGURE_DEPENDS filt/*.c)
list(REMOVE_ITEM sources ${filt_sources})

add_library(procstat_demangle STATIC ${sources})
target_link_libraries(procstat_demangle PUBLIC procstat_base)

add_executable(procstat-filt ${filt_sources})
target_link_libraries(procstat-filt PRIVATE procstat_demangle)
