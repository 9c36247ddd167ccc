ringvp_test(subsystem_test SYSTEMC SOURCES subsystem_test.cpp lists_test.cpp
            LIBRARIES ringvp_subsystem)
