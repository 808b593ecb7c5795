#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "race/race.hpp"
#include "transfer/best_line.hpp"

namespace halma::transfer {

// Breadth-first search from both ends of a transfer, for a line shorter than the best. It raises the bound with each
// depth that it completes, and works in instalments so that it can take turns with other searches.
class Proof {
 public:
  // For seat A alone. The race and `best` have to outlive the proof.
  static std::unique_ptr<Proof> make(const race::Race& race, const Planes& army, BestLine& best, std::size_t max_bytes);

  virtual ~Proof() = default;
  // Expands about so many positions. False if it cannot go on, because it is complete or has run out of memory.
  virtual bool advance(std::uint64_t nodes, const race::Stop& stop) = 0;
};

}  // namespace halma::transfer
