#pragma once

#include <span>

#include "halma/move.hpp"
#include "halma/variant.hpp"

namespace halma::eval {

// The board as one seat sees it: its own pieces, and all others alike.
struct Outlook {
  Seat seat;
  const Planes& own;
  const Planes& occupied;
  bool moves_next;
  // Only for speed: a board is likely to be one move from the last that was given with the ply before.
  unsigned ply = 0;
};

// Estimates how many more moves a seat needs to arrive, in hundredths. One object serves one thread.
class Model {
 public:
  virtual ~Model() = default;

  virtual int to_go(const Outlook& outlook) = 0;
  // The estimate after each of `moves`, which are all the seat's own or all another's. `moves_next` is as it will be.
  virtual void to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) = 0;
  // Whether estimates from before and after a move can be compared.
  virtual bool is_calibrated() const = 0;
};

}  // namespace halma::eval
