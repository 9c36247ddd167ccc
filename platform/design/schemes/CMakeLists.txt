file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ringvp_schemes STATIC ${sources})
target_link_libraries(ringvp_schemes PUBLIC ringvp_analysis PRIVATE fmt::fmt)
ringvp_build_as_one(ringvp_schemes)
