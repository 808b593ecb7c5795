#include "bindings.hpp"

namespace halma::bindings {

void bind_ugi(py::module_& /*module*/) {}

}  // namespace halma::bindings
