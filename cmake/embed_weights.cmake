# Writes OUTPUT, a C++ source that holds every file in the folder WEIGHTS. Run with cmake -P.
file(GLOB files "${WEIGHTS}/*.weights")
set(arrays "")
set(views "")
set(count 0)
foreach(file IN LISTS files)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "const unsigned char kWeights${count}[] = {${bytes}};\n")
  string(APPEND views "std::string_view(reinterpret_cast<const char*>(kWeights${count}), sizeof kWeights${count}),\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include <array>
#include <span>
#include <string_view>
namespace halma::eval {
${arrays}
std::span<const std::string_view> built_in_weights() {
  static const std::array<std::string_view, ${count}> views{${views}};
  return views;
}
}
")
