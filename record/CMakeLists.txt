file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(procstat_record STATIC ${sources})
target_link_libraries(procstat_record PUBLIC procstat_platform)
