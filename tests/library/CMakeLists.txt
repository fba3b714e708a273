# A project of a user's, which install_and_use.cmake builds against the installed library.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C)

find_package(procstat-demangle 0.1 REQUIRED)
add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE procstat::demangle)

# Windows looks for a DLL beside the program.
add_custom_target(run
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:procstat::demangle>"
        "$<TARGET_FILE_DIR:consumer>"
    COMMAND consumer)
