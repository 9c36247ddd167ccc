# pip installs the package itself. Otherwise it goes where Debian's Python looks, below the prefix.
set(folder lib/python3/dist-packages/ringvp)
file(GLOB files CONFIGURE_DEPENDS ringvp/*.py ringvp/py.typed)
foreach(file ${files})
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${PROJECT_BINARY_DIR}/${folder}/${name} COPYONLY)
endforeach()
if(NOT SKBUILD)
  install(FILES ${files} DESTINATION ${folder})
endif()

ringvp_share(examples examples/find_leaks.py examples/test_shell.py)
