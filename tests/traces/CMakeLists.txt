ringvp_test(traces_test SOURCES leakage_test.cpp power_test.cpp probe_test.cpp
            LIBRARIES ringvp_leakage ringvp_power)
ringvp_build_as_one(traces_test)
