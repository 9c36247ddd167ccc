add_library(ringvp_analysis STATIC bch.cpp failure.cpp message_failure.cpp noise_sum.cpp
            security.cpp)
target_link_libraries(ringvp_analysis PUBLIC ringvp_lattice PRIVATE Boost::headers)
