add_library(ringvp_subsystem STATIC bundled_blocks.cpp configuration.cpp power_controller.cpp
            subsystem.cpp)
target_link_libraries(ringvp_subsystem PUBLIC ringvp_accelerators ringvp_peripherals)
ringvp_build_as_one(ringvp_subsystem)
file(GLOB rtl CONFIGURE_DEPENDS rtl/*.sv)
ringvp_share(rtl/top ${rtl})
