# find_package(halma) reads this, and gets the targets halma::core and halma::c.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/halma-targets.cmake")
