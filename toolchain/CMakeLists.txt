add_library(procstat_toolchain STATIC link_folder.c search.c tool.c)
target_link_libraries(procstat_toolchain PUBLIC procstat_platform)
