file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(procstat_demangle STATIC ${sources})
target_link_libraries(procstat_demangle PUBLIC procstat_base)
