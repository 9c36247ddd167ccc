add_library(ringvp_power STATIC digitiser.cpp kernels.cpp meter.cpp rows.cpp)
target_link_libraries(ringvp_power PUBLIC ringvp_energy PRIVATE Boost::headers ringvp_highway)
ringvp_vectorise(meter.cpp)
