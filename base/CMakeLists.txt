file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(procstat_base STATIC ${sources})
