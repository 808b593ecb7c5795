// halma-ugi: the engine behind the Universal Game Interface, without Python.

#include <cstdio>
#include <exception>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "halma/ugi.hpp"

namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

void prepare_streams() {
#ifdef _WIN32
  // In text mode Ctrl-Z would end the input, and every line of output would gain a carriage return.
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  std::cin.tie(nullptr);  // or reading would flush the output while the searching thread writes to it
}

void write_line(const std::string& line) {
  if (!(std::cout << line << '\n' << std::flush)) throw std::runtime_error("cannot write to standard output");
}

void serve() {
  halma::UgiOptions options;
  options.name = "halma " HALMA_VERSION;
  options.engine.seed = std::random_device()();
  halma::Ugi ugi(write_line, options);
  for (std::string line; std::getline(std::cin, line) && ugi.handle(line);) continue;
  ugi.finish();
}

}  // namespace

int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    std::cerr << "halma-ugi takes no arguments: it reads UGI commands, and the command ugi lists its options\n";
    return kBadInput;
  }
  try {
    prepare_streams();
    serve();
  } catch (const std::exception& error) {
    std::cerr << "halma-ugi: " << error.what() << '\n';
    return kFailed;
  }
}
