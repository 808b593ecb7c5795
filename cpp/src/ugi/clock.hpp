#pragma once

#include <optional>

#include "halma/position.hpp"

namespace halma::ugi {

// The mover's clock, in seconds.
struct Clock {
  double left = 0;
  double increment = 0;
  std::optional<int> moves_to_go;
};

struct Allowance {
  double soft;  // no deeper search begins after this
  double hard;
};

// The time for this move. `overhead` is what each move loses on its way to the controller.
Allowance allot(const Position& position, const Clock& clock, double overhead);

}  // namespace halma::ugi
