ringvp_test(calibration_test SYSTEMC SOURCES cell_library_test.cpp fit_test.cpp
            LIBRARIES ringvp_calibration)

if(RINGVP_SLOW_TESTS)
  ringvp_test(gates_test SYSTEMC SLOW SOURCES icarus_test.cpp timing_test.cpp
              LIBRARIES ringvp_calibration)
  # Beside the program, where it finds the twins.
  set_target_properties(gates_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
