# Joins profiler/output/page/assets/ into one HTML page, and compiles that into a target as PAGE_TEMPLATE.
# The build runs this same file as a script, so that it needs no tool but CMake.

function(embed_page target assets)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${assets}/*")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/page_template.c")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DASSETS=${assets}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding the HTML report's assets"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
    return()
endif()
cmake_minimum_required(VERSION 3.20)

function(read_assets result)
    set(joined "")
    foreach(name IN LISTS ARGN)
        file(READ "${ASSETS}/${name}" text)
        string(APPEND joined "\n${text}")
    endforeach()
    set(${result} "${joined}" PARENT_SCOPE)
endfunction()

file(GLOB names RELATIVE "${ASSETS}" "${ASSETS}/styles/*.css")
read_assets(styles ${names})

# The modules become one: they lose their imports, and main.js, which starts the rest, goes last.
file(GLOB_RECURSE names RELATIVE "${ASSETS}" "${ASSETS}/scripts/*.js")
list(REMOVE_ITEM names scripts/main.js)
read_assets(scripts ${names} scripts/main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" scripts "${scripts}")

file(READ "${ASSETS}/page.html" page)
string(REPLACE "/* STYLES */" "${styles}" page "${page}")
string(REPLACE "/* SCRIPTS */" "${scripts}" page "${page}")

# Numbers, since a C compiler need not take a string literal of this length.
string(HEX "${page}" bytes)
string(REPEAT "." 32 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "// Written by cmake/Embed.cmake.
#include \"profiler/output/page/parts.h\"

const unsigned char PAGE_TEMPLATE[] = {
${bytes}0};
")
