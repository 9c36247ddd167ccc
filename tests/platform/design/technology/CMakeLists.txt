ringvp_test(technology_test SYSTEMC SOURCES cost_test.cpp memory_cost_test.cpp
            LIBRARIES ringvp_technology)
