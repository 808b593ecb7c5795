#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "gil.hpp"
#include "halma/geometry.hpp"
#include "halma/move.hpp"

namespace halma::bindings {

void bind_board(py::module_& module);
void bind_solve(py::module_& module);
void bind_prove(py::module_& module);
void bind_transfer(py::module_& module);
void bind_book(py::module_& module);
void bind_search(const py::module_& module);
void bind_record(py::module_& module);
void bind_review(py::module_& module);
void bind_describe(py::module_& module);
void bind_train(py::module_& module);
void bind_ugi(py::module_& module);
void bind_envs(const py::module_& module);

// Python holds a move as a number that names its squares on any board: 512 * start + end, where a square is
// 16 * rank + file. The pass is 0.
int encode(const Geometry& geometry, Move move);
// Throws MoveError if the board lacks one of the squares.
Move decode(const Geometry& geometry, int code);

template <typename Moves>
std::vector<int> encode_all(const Geometry& geometry, const Moves& moves) {
  std::vector<int> codes;
  codes.reserve(moves.size());
  for (const Move move : moves) codes.push_back(encode(geometry, move));
  return codes;
}

}  // namespace halma::bindings
