# Another project, which takes halma in with add_subdirectory. The steps in .ci/ build it with several compilers.
cmake_minimum_required(VERSION 3.21)
project(embedding LANGUAGES CXX)

set(own_flags "${CMAKE_BUILD_TYPE}${CMAKE_CXX_FLAGS}")
add_subdirectory(../.. halma)
if(NOT own_flags STREQUAL "${CMAKE_BUILD_TYPE}${CMAKE_CXX_FLAGS}")
  message(FATAL_ERROR "halma has changed how this project is compiled")
endif()
get_directory_property(halma_flags DIRECTORY ../.. DEFINITION CMAKE_CXX_FLAGS)
if(NOT CMAKE_BUILD_TYPE AND NOT halma_flags MATCHES "-O3")
  message(FATAL_ERROR "halma is not optimised in a project without a build type")
endif()

add_executable(perft perft.cpp)
add_executable(play ../../examples/play.cpp)
target_link_libraries(perft PRIVATE halma::core)
target_link_libraries(play PRIVATE halma::core)
add_dependencies(play halma-ugi)
add_subdirectory(../c c)

# No part of that project: they reach the private headers, for checks of what the public ones do not show.
add_executable(race-driver ../race/driver.cpp)
add_executable(memory-limit memory_limit.cpp)
foreach(target race-driver memory-limit)
  target_include_directories(${target} PRIVATE ../../cpp/src)
  target_link_libraries(${target} PRIVATE halma::core)
endforeach()
