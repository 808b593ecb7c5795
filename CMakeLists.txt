cmake_minimum_required(VERSION 3.21)

file(STRINGS python/halma/__init__.py version_line REGEX "^__version__ = ")
string(REGEX REPLACE "^.*\"(.*)\".*$" "\\1" full_version "${version_line}")
string(REGEX MATCH "^[0-9]+(\\.[0-9]+)*" release "${full_version}") # without a suffix such as rc1
project(halma VERSION ${release} LANGUAGES CXX)

if(SKBUILD) # a wheel has the extension, and nothing else from here
  set(HALMA_PYTHON ON)
  set(HALMA_INSTALL OFF)
endif()
option(HALMA_PYTHON "Build the Python extension" OFF)
option(HALMA_INSTALL "Install the libraries and halma-ugi" ${PROJECT_IS_TOP_LEVEL})
option(HALMA_TUNE "Offer the numbers of cpp/src/eval/params.hpp as UGI options" OFF)
option(HALMA_WERROR "Treat compiler warnings as errors" OFF)
if(CMAKE_EXPORT_COMPILE_COMMANDS OR EMSCRIPTEN) # editors and clang-tidy need a command for each file
  set(HALMA_UNITY OFF)
endif()
option(HALMA_UNITY "Compile many sources as one file, which halves the time of a whole build" ON)

# An unoptimised engine is a weak one, so it has to be asked for.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release)
  else()
    string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ") # for this folder only
  endif()
endif()

function(halma_set_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /constexpr:steps10000000 $<$<BOOL:${HALMA_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${HALMA_WERROR}>:-Werror>)
  endif()
  if(HALMA_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU) # or it spends up to a tenth of its time collecting garbage
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=1000000)
  endif()
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
                        UNITY_BUILD ${HALMA_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -flto)
  add_link_options(-msimd128 -fwasm-exceptions -flto)
else()
  find_package(Threads REQUIRED)
endif()

add_subdirectory(cpp)
include(cmake/c_library.cmake)
if(EMSCRIPTEN)
  include(cmake/webassembly.cmake)
  return()
endif()

add_executable(halma-ugi cpp/programs/halma_ugi.cpp)
target_link_libraries(halma-ugi PRIVATE halma::core)
target_compile_definitions(halma-ugi PRIVATE HALMA_VERSION="${full_version}")
halma_set_warnings(halma-ugi)
if(MINGW)
  target_link_options(halma-ugi PRIVATE -static)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_subdirectory(tools/sweep EXCLUDE_FROM_ALL)
endif()

if(HALMA_INSTALL)
  include(cmake/install.cmake)
else()
  set_target_properties(halma_c halma-ugi PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(HALMA_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 3.1 CONFIG REQUIRED)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/python/*.cpp)
  # The bindings hold no hot loop, so link-time optimisation would only slow the build. NO_EXTRAS drops that, and with
  # it MSVC's /bigobj and the optimisation for size, which are wanted.
  pybind11_add_module(_core NO_EXTRAS ${binding_sources})
  target_link_libraries(_core PRIVATE halma::core pybind11::windows_extras pybind11::opt_size)
  target_include_directories(_core PRIVATE cpp/src)
  halma_set_warnings(_core)
  if(NOT MSVC) # the hot files: a search that is written in Python spends its time there
    set_source_files_properties(cpp/bindings/python/game.cpp cpp/bindings/python/move.cpp
                                PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
  endif()
  install(TARGETS _core LIBRARY DESTINATION halma COMPONENT python)
endif()
