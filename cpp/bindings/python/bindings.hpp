#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "gil.hpp"
#include "halma/game.hpp"

namespace halma::bindings {

void bind_move(py::module_& module);
void bind_game(py::module_& module);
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

// Null unless the object is a Game.
std::shared_ptr<Game> game_in(py::handle object);
py::object game_object(Game game);

inline const Geometry& geometry_of(const Game& game) { return game.rules().geometry(); }
// In the order in which Python lists them.
MoveList listed_moves(const Game& game);

// A move's code names its squares on any board: 512 * start + end, where a square is 16 * rank + file. Higher bits say
// which board it comes from. The pass is 0. Unlike a Move object, a code can be made without the GIL.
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

// The caster shares the game, which so outlasts the call even if its object is set up anew.
template <>
struct pybind11::detail::type_caster<halma::Game> {
  static constexpr auto name = const_name("halma.game.Game");
  template <typename>
  using cast_op_type = halma::Game&;

  bool load(handle source, bool /*convert*/) {
    shared = halma::bindings::game_in(source);
    return shared != nullptr;
  }
  static handle cast(halma::Game game, return_value_policy /*policy*/, handle /*parent*/) {
    return halma::bindings::game_object(std::move(game)).release();
  }
  explicit operator halma::Game&() const { return *shared; }

  std::shared_ptr<halma::Game> shared;
};
