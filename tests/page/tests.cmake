# The HTML report, in a real browser.
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME page COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:procstat-build>"
        -P "${CMAKE_CURRENT_LIST_DIR}/run.cmake")
    set_tests_properties(page PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped the page: " TIMEOUT 600)
endif()
