#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "halma/position.hpp"

namespace halma::eval {

// Lines on which one army finishes, as values for the evaluation. An army on a line has exactly the rest of that line
// to go. No other army is thought to be as fast as the best line, since the planner would then have found it.
class RacePlan {
 public:
  struct Stage {
    Planes army;
    Move move;     // the next; none at the end
    int estimate;  // what the evaluation would have said
  };
  using Line = std::vector<Stage>;

  // The lines, best first, all start after `moves_made` of the seat's moves. `offset` is added to every value.
  RacePlan(const std::vector<Line>& lines, int moves_made, int offset);

  int to_go(const Planes& army, int moves_made, int estimate) const;
  std::optional<Move> next_move(const Planes& army) const;
  int offset() const { return offset_; }
  // Differs between plans that give different values.
  std::uint64_t key() const { return key_; }

 private:
  struct Rest {
    Move move;
    int length;
  };

  std::unordered_map<std::uint64_t, Rest> rests_;
  Line best_;
  int start_;
  int offset_;
  std::uint64_t key_;
};

}  // namespace halma::eval
