# The C++ library, halma::core. It has a folder of its own because pip's next build clears the top folder's objects.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
if(EMSCRIPTEN) # which has no threads and no files
  list(FILTER core_sources EXCLUDE REGEX "/src/(envs|prove|solve|train|transfer|ugi)/")
endif()
set(core_sources ${core_sources} PARENT_SCOPE)

add_library(halma_core STATIC ${core_sources})
include(../cmake/embed_files.cmake)
halma_embed(weights/*.weights eval/built_in.hpp eval::built_in_weights)
halma_embed(books/*.book book/shipped.hpp book::shipped_books)
add_library(halma::core ALIAS halma_core)
target_include_directories(halma_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_compile_definitions(halma_core PRIVATE $<$<BOOL:${HALMA_TUNE}>:HALMA_TUNE>)
target_compile_features(halma_core PUBLIC cxx_std_20)
if(NOT EMSCRIPTEN)
  target_link_libraries(halma_core PUBLIC Threads::Threads)
endif()
set_target_properties(halma_core PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD_MODE GROUP)
halma_set_warnings(halma_core)

if(NOT MSVC)
  # Otherwise their square roots and clamps are not vectorised.
  set_source_files_properties(src/train/learner.cpp src/train/gradient.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math;$<$<CXX_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam>")
endif()

# A unity build compiles related folders as one file, and any other folder as one. A file stays apart if it has options
# of its own, switches the instruction set, is one of several copies of a kernel, or brings in the macros of Windows.
set(groups "board|race|support|table" "eval|search" "envs|prove|solve|train|transfer" "book|describe|record|review|ugi")
set(apart "^HALMA_BEGIN_AVX|[/_]body\\.hpp\"")
if(WIN32)
  string(APPEND apart "|/windows\\.hpp\"")
endif()
foreach(source IN LISTS core_sources)
  file(STRINGS ${source} stays_apart REGEX ${apart})
  if(NOT stays_apart)
    string(REGEX REPLACE ".*/cpp/src/([^/]+).*" "\\1" folder ${source})
    string(REGEX MATCH "[^;]*${folder}[^;]*" group "${groups};${folder}")
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()
if(HALMA_UNITY AND NOT CMAKE_CXX_COMPILER_LAUNCHER) # a compiler cache cannot store what uses a precompiled header
  target_precompile_headers(halma_core PRIVATE <algorithm> <atomic> <bit> <cmath> <halma/game.hpp>)
endif()
