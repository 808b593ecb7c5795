# Writes OUTPUT, a C++ source that holds every file in the folder WEIGHTS. Run with cmake -P.
# With HEADERS_ONLY it has just enough of each to choose among them.
file(GLOB files "${WEIGHTS}/*.weights")
set(arrays "")
set(views "")
set(count 0)
if(HEADERS_ONLY)
  set(limit LIMIT 256)
endif()
foreach(file IN LISTS files)
  file(READ "${file}" hex ${limit} HEX)
  cmake_path(GET file FILENAME name)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "const unsigned char kWeights${count}[] = {${bytes}};\n")
  string(APPEND views "{\"${name}\", {reinterpret_cast<const char*>(kWeights${count}), sizeof kWeights${count}}},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include <array>
#include \"eval/built_in.hpp\"
namespace halma::eval {
${arrays}
std::span<const BuiltIn> built_in_weights() {
  static const std::array<BuiltIn, ${count}> views{{${views}}};
  return views;
}
}
")
