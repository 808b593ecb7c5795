#pragma once

#include "bindings.hpp"

namespace halma::bindings {

// After the Game class has been bound.
void bind_shortcuts(py::module_& module);

}  // namespace halma::bindings
