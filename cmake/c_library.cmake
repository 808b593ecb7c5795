# The C API, halma::c. It is shared under BUILD_SHARED_LIBS, and then holds the whole core.
file(GLOB c_sources CONFIGURE_DEPENDS cpp/bindings/c/*.cpp)
add_library(halma_c ${c_sources})
add_library(halma::c ALIAS halma_c)
target_include_directories(halma_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include> PRIVATE cpp/src)
target_link_libraries(halma_c PRIVATE halma::core)
target_compile_definitions(halma_c PRIVATE HALMA_VERSION="${full_version}")
# The ABI never changes, so neither does SOVERSION.
set_target_properties(halma_c PROPERTIES OUTPUT_NAME halma EXPORT_NAME c DEBUG_POSTFIX _debug SOVERSION 1
                      DEFINE_SYMBOL HALMA_EXPORTING POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
halma_set_warnings(halma_c)

if(NOT BUILD_SHARED_LIBS)
  # A C compiler does not link the C++ runtime by itself.
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_runtime INCLUDE REGEX "^((std)?c\\+\\+|m)$")
  target_link_libraries(halma_c INTERFACE ${cxx_runtime})
elseif(APPLE)
  target_link_options(halma_c PRIVATE "LINKER:-exported_symbol,_halma_*")
elseif(MINGW)
  # So that it is the one file halma.dll, as with MSVC.
  set_target_properties(halma_c PROPERTIES PREFIX "")
  target_link_options(halma_c PRIVATE -static)
elseif(NOT WIN32)
  # The standard library's templates are visible whatever the preset says.
  target_link_options(halma_c PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cpp/bindings/c/exports.map")
endif()
