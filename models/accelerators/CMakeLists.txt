# Every folder here is a block, and they are all built alike.
add_library(ringvp_accelerators INTERFACE)

file(GLOB descriptions CONFIGURE_DEPENDS */*.rdl)
foreach(description ${descriptions})
  get_filename_component(folder ${description} DIRECTORY)
  get_filename_component(block ${folder} NAME)

  file(GLOB shell CONFIGURE_DEPENDS ${block}/*.cpp)
  add_library(ringvp_${block}_block STATIC ${shell})
  target_link_libraries(ringvp_${block}_block PUBLIC ringvp_verilog)
  ringvp_build_as_one(ringvp_${block}_block)
  target_link_libraries(ringvp_accelerators INTERFACE ringvp_${block}_block)

  file(GLOB datapaths CONFIGURE_DEPENDS ${block}/datapaths/*.cpp)
  if(datapaths)
    add_library(ringvp_${block}_datapaths STATIC ${datapaths})
    target_link_libraries(ringvp_${block}_datapaths PUBLIC ringvp_lattice ringvp_probe
                          PRIVATE ringvp_highway)
    target_link_libraries(ringvp_${block}_block PUBLIC ringvp_${block}_datapaths)
  endif()

  file(GLOB rtl CONFIGURE_DEPENDS ${block}/rtl/*.sv)
  ringvp_share(rtl/${block} ${rtl})
endforeach()
