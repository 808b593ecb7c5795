#pragma once

#include <vector>

#include "halma/engine.hpp"
#include "race/beam.hpp"
#include "search/budget.hpp"
#include "search/root.hpp"

namespace halma::search {

// What a seat meant to play from this army on. Starting from it, each search ends up no slower than the last.
struct Plan {
  Planes army;
  std::vector<Move> moves;
};

// Whether the mover should think of its own army alone. A weaker level does so only for its last pieces.
bool is_race(const Position& position, const Terrain& terrain, bool full_strength);

// Whether the mover's army has lately come back to where it stood before. Its plans have then been counting on another
// piece to make way, which did not.
bool is_held_up(const Game& game);

// The mover's fastest way to its goal, by ever wider beams.
class RaceSearch {
 public:
  RaceSearch(const Position& position, Evaluator& evaluator, Budget& budget, const std::vector<RootMove>& moves,
             int lines, const Plan& plan, bool others_stay);

  // Doubles the width.
  void deepen();
  int depth() const { return depth_; }
  // False if it has too few finishing lines to answer with.
  bool has_lines() const;
  // True once more width cannot help.
  bool is_resolved() const;
  // Whether the end is so near that a search of both sides may prove the result.
  bool is_nearly_over() const;
  int moves_to_finish() const { return static_cast<int>(candidates_.front().line.size()); }
  std::vector<Line> lines();
  Plan plan() const;

 private:
  struct Candidate {
    Move move;
    std::vector<Move> line;  // empty until one finishes
  };

  race::Result run(const race::Race& race, const Planes& army, int width, int most_moves);
  void follow_first_move(Move first, int width);
  void offer(const std::vector<Move>& line);
  bool out_of_budget();
  int longest_useful_line() const;
  int lead(const Candidate& candidate);
  std::vector<Move> with_replies(const std::vector<Move>& line);

  const Position& position_;
  Evaluator& evaluator_;
  Budget& budget_;
  const Planes& army_;
  race::Race race_;
  race::Beam beam_;
  std::vector<Candidate> candidates_;  // fastest first
  std::size_t lines_;
  bool restricted_;
  std::vector<Move> rival_line_;
  int depth_ = 0;
  bool proved_ = false;
  bool stopped_ = false;
};

}  // namespace halma::search
