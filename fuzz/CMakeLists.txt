# libFuzzer targets for the core's parsers, under ASan and UBSan. `.ci/fuzz` builds and runs them.
cmake_minimum_required(VERSION 3.21)
project(halma_fuzz LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "libFuzzer needs clang: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

set(CMAKE_BUILD_TYPE None) # the flags below are all
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=fuzzer-no-link ${sanitizers})
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_subdirectory(.. halma EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_include_directories(fuzz_${name} PRIVATE ../cpp/src)
  target_link_libraries(fuzz_${name} PRIVATE halma::core)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${sanitizers})
endforeach()
