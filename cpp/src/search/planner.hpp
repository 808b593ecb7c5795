#pragma once

#include <span>
#include <vector>

#include "eval/evaluator.hpp"
#include "race/beam.hpp"
#include "search/node_counter.hpp"
#include "search/root_move.hpp"
#include "search/skill.hpp"

namespace halma::search {

// The last search's lines for one army. Starting from them, each search ends up no slower than the last.
struct PlanMemory {
  Planes army;
  std::vector<std::vector<Move>> lines;
};

// Finds one army's fastest way to its goal while the other pieces stand still, by ever wider beams, and hands it to
// the evaluation. It chooses no move: the search tries the plan against what the others can do.
class Planner {
 public:
  // False while the mover has more to think of than its own way.
  static bool is_useful(const Position& position, const Skill& skill, const eval::Evaluator& evaluator);

  Planner(const Position& position, Seat seat, const Skill& skill, eval::Evaluator& evaluator, NodeCounter& counter,
          PlanMemory& memory);

  // Whether no line is shorter than the plan.
  bool is_optimal() const { return proved_ && !lines_.empty(); }

  // Widens the beam until it suits this depth. If the seat is to move, its lines have to begin with one of `moves`, and
  // the first `lines` of those get one each. Returns whether the evaluation has a new plan.
  bool deepen(int depth, std::span<const RootMove> moves = {}, std::size_t lines = 1);

 private:
  // Whether the army has passed all others.
  bool is_race() const { return apart_ > 0; }
  void recall();
  void widen(std::span<const RootMove> moves, std::size_t lines);
  race::Result run(const race::Race& race, const Planes& army, int most_moves);
  void follow(Move first);
  void offer(const std::vector<Move>& line);
  int longest_useful_line() const;
  eval::RacePlan plan();

  const Position& position_;
  Seat seat_;
  const Planes& army_;
  int apart_;
  bool is_stuck_;
  eval::Evaluator& evaluator_;
  NodeCounter& counter_;
  PlanMemory& memory_;
  race::Race race_;
  race::Beam beam_;
  MoveList allowed_;
  std::vector<std::vector<Move>> lines_;  // the fastest first, and one at most for each first move
  int doublings_ = -1;
  bool proved_ = false;
  bool changed_ = false;
};

}  // namespace halma::search
