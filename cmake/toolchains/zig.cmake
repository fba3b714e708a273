# Builds for macOS or FreeBSD with zig, which brings their headers. Pass CMAKE_SYSTEM_NAME as Darwin
# or FreeBSD.
if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    set(CMAKE_C_COMPILER zig cc -target aarch64-macos)
    # CMake insists on this tool, but calls it only to install.
    set(CMAKE_INSTALL_NAME_TOOL false)
    set(CMAKE_SYSTEM_VERSION 22)
else()
    set(CMAKE_C_COMPILER zig cc -target x86_64-freebsd)
endif()
set(CMAKE_C_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
