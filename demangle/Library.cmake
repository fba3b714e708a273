# The installed library, procstat::demangle. It is shared and exports only what the public header
# declares, so that names such as buffer_grow cannot collide with a user's. It is made of the same
# objects as the static library that our own programs link.

set_target_properties(procstat_demangle procstat_base PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden)
if(WIN32)
    target_compile_definitions(procstat_demangle PRIVATE "PROCSTAT_API=__declspec(dllexport)")
else()
    target_compile_definitions(procstat_demangle PRIVATE
        "PROCSTAT_API=__attribute__((visibility(\"default\")))")
endif()

add_library(procstat-demangle SHARED $<TARGET_OBJECTS:procstat_demangle>)
target_link_libraries(procstat-demangle PRIVATE procstat_base)
target_include_directories(procstat-demangle INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
set_target_properties(procstat-demangle PROPERTIES
    EXPORT_NAME demangle
    LINKER_LANGUAGE C
    PUBLIC_HEADER procstat_demangle.h
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(procstat::demangle ALIAS procstat-demangle)

install(TARGETS procstat-demangle EXPORT procstat-demangle
    LIBRARY COMPONENT library
    ARCHIVE COMPONENT library
    RUNTIME COMPONENT library
    PUBLIC_HEADER COMPONENT library
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/procstat-demangle")
write_basic_package_version_file(procstat-demangle-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(EXPORT procstat-demangle NAMESPACE procstat:: FILE procstat-demangle-config.cmake
    DESTINATION "${package_folder}" COMPONENT library)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/procstat-demangle-config-version.cmake"
    DESTINATION "${package_folder}" COMPONENT library)
