# The Python extension with a sanitizer in it, for `.ci/sanitize` and `.ci/threads`.
cmake_minimum_required(VERSION 3.21)
project(halma_instrumented LANGUAGES CXX)

set(CMAKE_BUILD_TYPE None)
add_compile_options(-g1 -fno-omit-frame-pointer)
set(HALMA_PYTHON ON)
add_subdirectory(../.. halma EXCLUDE_FROM_ALL)
# The tests spend their time in the core, and the compiler would spend its own in the bindings.
target_compile_options(halma_core PRIVATE -O1)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/extension)

add_subdirectory(../../tests/c c EXCLUDE_FROM_ALL)
target_compile_definitions(c-tests PRIVATE HALMA_SANITIZED)
