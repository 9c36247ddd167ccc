file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ringvp_base STATIC ${sources})
target_link_libraries(ringvp_base PUBLIC Boost::json fmt::fmt tomlplusplus::tomlplusplus)
ringvp_build_as_one(ringvp_base)
