// Prints the memory limit of the process whose folder in /proc is named on standard input.
#include <iostream>
#include <string>

#include "support/memory.hpp"

int main() {
#ifdef __linux__
  std::string folder;
  std::getline(std::cin, folder);
  std::cout << halma::control_group_limit(folder) << '\n';
#endif
}
