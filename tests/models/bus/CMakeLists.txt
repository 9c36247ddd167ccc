ringvp_test(bus_test SYSTEMC SOURCES protocol_test.cpp peripherals_test.cpp uart_test.cpp
            LIBRARIES ringvp_peripherals)
ringvp_build_as_one(bus_test)
