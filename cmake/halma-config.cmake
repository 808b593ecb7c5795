# find_package(halma) reads this, and gets the target halma::core.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/halma-targets.cmake")
