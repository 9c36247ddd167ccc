ringvp_test(cpu_test SOURCES engines_test.cpp secret_flow_test.cpp LIBRARIES ringvp_hart)
