# What `cmake --install` gives: the library, its headers, the files of find_package(halma), and halma-ugi.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/halma)
# Debug and Release can share a prefix, which MSVC needs, since it cannot link one with the other.
set_target_properties(halma_core PROPERTIES EXPORT_NAME core DEBUG_POSTFIX _debug)

install(TARGETS halma_core EXPORT halma-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS halma-ugi)
install(DIRECTORY cpp/include/halma TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/halma)
install(EXPORT halma-targets NAMESPACE halma:: DESTINATION ${package_folder})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/halma-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/halma-config.cmake ${PROJECT_BINARY_DIR}/halma-config-version.cmake DESTINATION ${package_folder})
