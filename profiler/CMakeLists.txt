# Makes the folder a library, procstat_FOLDER, that uses the targets named after it.
function(add_folder folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(procstat_${folder} STATIC ${sources})
    target_link_libraries(procstat_${folder} PUBLIC ${ARGN})
endfunction()

add_folder(support procstat_budget)
add_folder(model procstat_support procstat_toolchain)
add_folder(analysis procstat_model procstat_demangle)
add_folder(output procstat_analysis)
add_folder(watch procstat_output)
add_folder(commands procstat_watch)

include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
embed_page(procstat_output "${CMAKE_CURRENT_SOURCE_DIR}/output/page/assets")

add_executable(procstat-build commands/main.c)
target_link_libraries(procstat-build PRIVATE procstat_commands)
install(TARGETS procstat-build)
install(FILES "${PROJECT_SOURCE_DIR}/docs/man/procstat-build.1"
    DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
