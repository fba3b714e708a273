# Installs the library from BUILD, moves the prefix, then builds and runs a project that uses it.
# cmake -DBUILD=... -DCONFIG=... -DGENERATOR=... -DCOMPILER=... -DFLAGS=... -P install_and_use.cmake

function(run_cmake)
    execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(scratch "${BUILD}/library-test")
file(REMOVE_RECURSE "${scratch}")
unset(ENV{DESTDIR})

run_cmake(--install "${BUILD}" --config "${CONFIG}" --component library --prefix "${scratch}/first")
file(RENAME "${scratch}/first" "${scratch}/moved")

file(GLOB_RECURSE headers RELATIVE "${scratch}/moved" "${scratch}/moved/*.h")
if(NOT headers MATCHES "^[^;]*/procstat_demangle.h$")
    message(FATAL_ERROR "Expected one public header, but found: ${headers}")
endif()

run_cmake(-S "${CMAKE_CURRENT_LIST_DIR}" -B "${scratch}/build" -G "${GENERATOR}"
    "-DCMAKE_C_COMPILER=${COMPILER}" "-DCMAKE_C_FLAGS=${FLAGS}"
    "-DCMAKE_PREFIX_PATH=${scratch}/moved")
run_cmake(--build "${scratch}/build" --config "${CONFIG}" --target run)
file(REMOVE_RECURSE "${scratch}")
