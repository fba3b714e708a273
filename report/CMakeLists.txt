file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.c")

add_library(procstat_report STATIC ${sources})
target_link_libraries(procstat_report PUBLIC procstat_demangle procstat_record procstat_toolchain)

include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
embed_page(procstat_report "${CMAKE_CURRENT_SOURCE_DIR}/assets")

add_executable(procstat-build main.c)
target_link_libraries(procstat-build PRIVATE procstat_report)
install(TARGETS procstat-build)
install(FILES "${PROJECT_SOURCE_DIR}/docs/man/procstat-build.1"
    DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
