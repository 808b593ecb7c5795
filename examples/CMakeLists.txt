cmake_minimum_required(VERSION 3.21)
project(halma_example LANGUAGES C CXX)

find_package(halma 0.1 REQUIRED)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE halma::core)

add_executable(play-c play.c)
target_link_libraries(play-c PRIVATE halma::c)
