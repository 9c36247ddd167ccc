# The test of the exported chip links this with each design that it builds.
if(RINGVP_SLOW_TESTS)
  add_library(ringvp_chip_host STATIC chip/host.cpp)
endif()
