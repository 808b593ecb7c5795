#include "halma/ugi.hpp"

#include <pybind11/functional.h>

#include "bindings.hpp"

namespace halma::bindings {
namespace {

// The session lives and dies without the GIL, which its searching thread takes in order to write.
void serve_ugi(const std::function<std::string()>& read_line, const std::function<void(py::bytes)>& write_line,
               const std::string& name, const std::string& variant, int threads, std::uint64_t seed) {
  UgiOptions options;
  options.variant = variant;
  options.name = name;
  options.engine.threads = threads;
  options.engine.seed = seed;
  const auto output = [&](const std::string& line) {
    const py::gil_scoped_acquire gil;
    write_line(py::bytes(line));
  };
  const WithoutGil released;
  Ugi ugi(output, options);
  std::string line = read_line();
  while (!line.empty() && ugi.handle(line)) line = read_line();
  ugi.finish(check_signals);
}

}  // namespace

void bind_ugi(py::module_& module) {
  module.def("serve_ugi", serve_ugi, "Speaks UGI until `quit`, or until the first function returns an empty string.");
}

}  // namespace halma::bindings
