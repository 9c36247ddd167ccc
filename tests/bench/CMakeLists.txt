if(RINGVP_SLOW_TESTS)
  add_subdirectory(multiplier)
endif()
