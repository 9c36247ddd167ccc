ringvp_test(calibration_test SYSTEMC SOURCES cell_library_test.cpp fit_test.cpp
            LIBRARIES ringvp_calibration)

if(RINGVP_SLOW_TESTS)
  ringvp_test(gates_test SYSTEMC SLOW SOURCES icarus_test.cpp timing_test.cpp
              LIBRARIES ringvp_calibration)
  add_executable(ibex_energy ibex_energy.cpp)
  target_link_libraries(ibex_energy PRIVATE ringvp_calibration ringvp_systemc)
  # Beside the program, where they find the twins.
  set_target_properties(gates_test ibex_energy PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
