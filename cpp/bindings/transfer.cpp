#include "bindings.hpp"

namespace halma::bindings {

void bind_transfer(py::module_& /*module*/) {}

}  // namespace halma::bindings
