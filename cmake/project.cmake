# The build tree has the shape of an installation: the program finds its data at ../share/ringvp.
set(RINGVP_SHARE ${PROJECT_BINARY_DIR}/share/ringvp)

# Ships files of the source tree in share/ringvp/<folder>.
function(ringvp_share folder)
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${RINGVP_SHARE}/${folder}/${name} COPYONLY)
  endforeach()
  install(FILES ${ARGN} DESTINATION share/ringvp/${folder})
endfunction()

# Adds each folder here that has a CMakeLists.txt.
function(ringvp_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Compiles a target's sources together, when parsing their headers is most of the work.
# The linter needs them apart, and turns this off.
option(RINGVP_BUILD_AS_ONE "Compile small sources with heavy headers together" ON)
function(ringvp_build_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RINGVP_BUILD_AS_ONE}
                                             UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# These sources have plain loops for the compiler to vectorise.
function(ringvp_vectorise)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O3)
endfunction()
