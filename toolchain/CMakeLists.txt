add_library(procstat_toolchain STATIC search.c tool.c)
target_link_libraries(procstat_toolchain PUBLIC procstat_platform)
