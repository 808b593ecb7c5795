# halma.wasm: the C API and little else, without Emscripten's JavaScript. scripts/build_wasm.sh makes a package of it.
file(GLOB js_sources CONFIGURE_DEPENDS cpp/bindings/js/*.cpp)
add_executable(halma_wasm ${c_sources} ${js_sources})
target_include_directories(halma_wasm PRIVATE cpp/src cpp/bindings/c)
target_link_libraries(halma_wasm PRIVATE halma::core)
target_compile_definitions(halma_wasm PRIVATE HALMA_EXPORTING HALMA_VERSION="${full_version}")
target_compile_options(halma_wasm PRIVATE -Oz)
# At a higher level the link would run Binaryen, which build_wasm.sh has to do itself.
target_link_options(halma_wasm PRIVATE -O1 -Wl,--lto-O3 -Wl,--strip-all -Wl,--compress-relocations
                    --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB -Wl,--stack-first)
set_target_properties(halma_wasm PROPERTIES OUTPUT_NAME halma SUFFIX .wasm)
halma_set_warnings(halma_wasm)

# Only what runs at every node is built for speed.
set(cold_sources ${core_sources})
list(FILTER cold_sources INCLUDE REGEX
     "/(book|describe|record|review|support|table)/|/(arrays|camps|deepening|engine|explain|features|geometry|network|notation|option_checks|perft_table|picking|planner|presets|quantised|root|rules|skill|symmetry|timeman|variant|weights_file)\\.cpp$")
set_source_files_properties(${cold_sources} TARGET_DIRECTORY halma_core PROPERTIES COMPILE_OPTIONS -Oz)
# These loop over every square or move, where -Oz would make a call of each accessor.
set_source_files_properties(cpp/src/board/diagram.cpp cpp/src/board/fen.cpp cpp/src/board/game.cpp
                            TARGET_DIRECTORY halma_core PROPERTIES COMPILE_OPTIONS -Os)
set_source_files_properties(cpp/bindings/c/boundary.cpp PROPERTIES COMPILE_OPTIONS -Os)
