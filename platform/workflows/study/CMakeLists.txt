add_library(ringvp_study STATIC
  cluster_run.cpp field_checker.cpp findings.cpp fingerprint.cpp front_table.cpp journal.cpp
  pareto.cpp results_csv.cpp slurm.cpp study_file.cpp study_folder.cpp study_run.cpp sweep.cpp)
target_link_libraries(ringvp_study PUBLIC ringvp_results ringvp_html)
ringvp_build_as_one(ringvp_study)
