#include "bindings.hpp"

namespace halma::bindings {

void bind_solve(py::module_& /*module*/) {}

}  // namespace halma::bindings
