add_library(ringvp_leakage STATIC flow.cpp threshold.cpp timing.cpp welch.cpp)
target_link_libraries(ringvp_leakage PRIVATE Boost::headers)
ringvp_vectorise(welch.cpp)
