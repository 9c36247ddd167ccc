cmake_minimum_required(VERSION 3.16)
project(my_platform CXX)

find_package(ringvp REQUIRED)
add_executable(my_platform main.cpp)
target_link_libraries(my_platform PRIVATE ringvp::accelerator)
