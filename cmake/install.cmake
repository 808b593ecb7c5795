# What `cmake --install` gives: the libraries, their headers, the files of CMake and pkg-config, and halma-ugi.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/halma)
# Debug and Release can share a prefix, which MSVC needs, since it cannot link one with the other.
set_target_properties(halma_core PROPERTIES EXPORT_NAME core DEBUG_POSTFIX _debug)

install(TARGETS halma_core halma_c EXPORT halma-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS halma-ugi)
install(DIRECTORY cpp/include/halma TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/halma)
install(EXPORT halma-targets NAMESPACE halma:: DESTINATION ${package_folder})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/halma-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/halma-config.cmake ${PROJECT_BINARY_DIR}/halma-config-version.cmake DESTINATION ${package_folder})

# Its paths start from the file itself, so that an installation can be moved.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
if(NOT BUILD_SHARED_LIBS)
  list(JOIN cxx_runtime " -l" pc_runtime)
  set(pc_static_libraries " -lhalma_core -l${pc_runtime} -pthread")
endif()
configure_file(cmake/halma.pc.in halma.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/halma.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
