add_library(ringvp_block STATIC accelerator.cpp datapath_block.cpp polyram.cpp schedule.cpp
            trial.cpp)
target_link_libraries(ringvp_block PUBLIC ringvp_bus ringvp_lattice)
ringvp_build_as_one(ringvp_block)
file(GLOB rtl CONFIGURE_DEPENDS rtl/*.sv)
ringvp_share(rtl/shared ${rtl})
