find_package(Threads REQUIRED)

add_library(ringvp_liberty STATIC cell_library.cpp liberty_syntax.cpp liberty_tables.cpp truth_table.cpp)
target_link_libraries(ringvp_liberty PUBLIC ringvp_base)

add_library(ringvp_calibration STATIC
  calibration_folder.cpp calibrator.cpp cases.cpp circuit.cpp fit.cpp gate_simulation.cpp
  library_figures.cpp netlist.cpp plot.cpp report.cpp)
target_link_libraries(ringvp_calibration PUBLIC ringvp_design ringvp_liberty ringvp_technology
                      PRIVATE ringvp_formats Threads::Threads)

# Calibration's time goes into other programs, so a quick build matters more than quick code.
foreach(library ringvp_liberty ringvp_calibration)
  ringvp_build_as_one(${library})
  target_compile_options(${library} PRIVATE -O1)
endforeach()
