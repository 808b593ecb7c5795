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
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/src/*.cpp)
if(EMSCRIPTEN) # which has no threads and no files, and fetches its weights
  list(FILTER core_sources EXCLUDE REGEX "/src/(envs|prove|solve|train|transfer|ugi)/")
  add_compile_options(-msimd128 -fwasm-exceptions -flto)
  add_link_options(-msimd128 -fwasm-exceptions -flto)
endif()
file(GLOB weights CONFIGURE_DEPENDS cpp/weights/*.weights)
set(weights_source ${PROJECT_BINARY_DIR}/built_in_weights.cpp)
add_custom_command(
  OUTPUT ${weights_source}
  COMMAND ${CMAKE_COMMAND} -DWEIGHTS=${PROJECT_SOURCE_DIR}/cpp/weights -DOUTPUT=${weights_source}
          -DHEADERS_ONLY=${EMSCRIPTEN} -P ${PROJECT_SOURCE_DIR}/cmake/embed_weights.cmake
  DEPENDS ${weights} cmake/embed_weights.cmake
  VERBATIM)
add_library(halma_core STATIC ${core_sources} ${weights_source})
add_library(halma::core ALIAS halma_core)
target_include_directories(halma_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include> PRIVATE cpp/src)
target_compile_definitions(halma_core PRIVATE $<$<BOOL:${HALMA_TUNE}>:HALMA_TUNE>)
target_compile_features(halma_core PUBLIC cxx_std_20)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(halma_core PUBLIC Threads::Threads)
endif()
set_target_properties(halma_core PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
halma_set_warnings(halma_core)
if(NOT MSVC)
  # Otherwise its square roots and clamps are not vectorised.
  set_source_files_properties(cpp/src/train/learner.cpp cpp/src/train/gradient.cpp
                              PROPERTIES COMPILE_OPTIONS
    "-fno-math-errno;-fno-trapping-math;$<$<CXX_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam>")
endif()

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

if(HALMA_INSTALL)
  include(cmake/install.cmake)
else()
  set_target_properties(halma_c halma-ugi PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(HALMA_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 3.0 CONFIG REQUIRED)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/python/*.cpp)
  # The bindings hold no hot loop, so link-time optimisation would only slow the build.
  pybind11_add_module(_core NO_EXTRAS OPT_SIZE ${binding_sources})
  target_link_libraries(_core PRIVATE halma::core)
  target_include_directories(_core PRIVATE cpp/src)
  halma_set_warnings(_core)
  if(SKBUILD)
    # A wheel is built once and whole, and most of a binding file's time goes on the same templates of pybind11.
    set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  install(TARGETS _core LIBRARY DESTINATION halma COMPONENT python)
endif()
