#pragma once
#include <cstdlib>
#include <map>
#include <string>
namespace halma {
inline std::map<std::string, int*>& tunables() {
  static std::map<std::string, int*> m;
  return m;
}
}  // namespace halma
#define TUNE(name, value) int name = (halma::tunables()[#name] = &name, value)
