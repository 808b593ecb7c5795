#include "bindings.hpp"

namespace halma::bindings {

void bind_envs(py::module_& /*module*/) {}

}  // namespace halma::bindings
