ringvp_add_subfolders()
find_package(Threads REQUIRED)

add_library(ringvp_calibration STATIC
  calibrator.cpp cases.cpp cpu_calibration.cpp datapath_calibration.cpp finding.cpp fit.cpp
  ibex_bench.cpp library_figures.cpp model_run.cpp plot.cpp report.cpp subsystem_bench.cpp
  subsystem_calibration.cpp user_calibration.cpp)
target_link_libraries(ringvp_calibration PUBLIC ringvp_export ringvp_gates
                      PRIVATE ringvp_formats ringvp_hart ringvp_host Threads::Threads)
ringvp_build_as_one(ringvp_calibration)
# Its time goes into Yosys and the gates, so a quick build matters more than quick code.
target_compile_options(ringvp_calibration PRIVATE -O1)
