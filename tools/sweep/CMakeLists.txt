# The solver of Winther's 6×6 game, built only by `--target sweep`. It needs AVX2 and BMI2.
add_executable(sweep main.cpp)
target_include_directories(sweep PRIVATE ${PROJECT_SOURCE_DIR}/cpp/src)
target_link_libraries(sweep PRIVATE halma::core)
target_compile_options(sweep PRIVATE -march=native -Wno-psabi) # it has vectors of 512 bits on any processor
halma_set_warnings(sweep)
set_target_properties(sweep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
