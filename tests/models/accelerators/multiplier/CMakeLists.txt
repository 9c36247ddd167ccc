# The manual's example of a new multiplier is built and tested as it stands there.
set(manual ${PROJECT_SOURCE_DIR}/docs/multipliers.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} page)
string(REGEX MATCH "```cpp\n(#include[^`]*)```" example "${page}")
file(CONFIGURE OUTPUT example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)

ringvp_test(multiplier_datapaths_test SOURCES datapaths_test.cpp ${CMAKE_CURRENT_BINARY_DIR}/example.cpp
            LIBRARIES ringvp_multiplier_datapaths)
