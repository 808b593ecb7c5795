// Moves and the names of squares as Python objects. They never change, so each is made once.
#pragma once

#include <pybind11/typing.h>

#include <optional>
#include <span>

#include "gil.hpp"
#include "halma/geometry.hpp"
#include "halma/move.hpp"

namespace halma::bindings {

using Names = py::typing::Tuple<py::str, py::ellipsis>;

py::object move_object(const Geometry& geometry, Move move);
py::list move_list(const Geometry& geometry, std::span<const Move> moves);
// Nothing unless the object is a Move.
std::optional<int> code_of(py::handle object);

py::typing::List<py::str> name_list(const Geometry& geometry, std::span<const Square> squares);
// By rank, then by file.
Names sorted_names(const Geometry& geometry, const Planes& squares);

}  // namespace halma::bindings
