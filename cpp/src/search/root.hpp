#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "search/job.hpp"
#include "search/mate.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// Ranks the first moves by what is known without the alpha-beta search: from a table, a proof, a level's manners and
// the mate search. Each of the first `lines` moves is either proved, or safe as far as the mate search has looked.
class Root {
 public:
  Root(const Job& job, eval::Evaluator& evaluator, NodeCounter& counter);

  // Best first.
  std::span<const RootMove> moves() const { return moves_; }
  std::span<const RootMove> lines() const { return moves().first(lines_); }
  // The moves from which the search is to choose this line: those of its rank that no better line has taken.
  std::span<RootMove> candidates(std::size_t line);
  // Orders the moves by rank, and those of one rank by value. The first `kept` stay ahead of their equals.
  void sort(std::size_t kept);
  void restore(std::vector<RootMove> moves) { moves_ = std::move(moves); }
  // Takes new static evaluations, for a changed evaluator. The first `kept` moves keep their values and places.
  void evaluate_moves(std::size_t kept);
  // Whether a deeper search would change nothing.
  bool is_resolved() const;

  // Whether the move is as safe as the lines. If it loses, it is ranked anew.
  bool is_safe(RootMove& move);
  // Looks for ends up to so many plies away, until the thread has counted so many nodes. Returns early and true if a
  // line has to be searched again.
  bool look_for_ends(int plies, std::uint64_t node_limit);

 private:
  void rank_by_table(const Table& table);
  void rank_by_proof(const MoveJudge& proof);
  void rank_last_moves();
  bool loses_within(RootMove& move, int plies);
  void settle_by_mate(RootMove& move, Verdict verdict);

  const Game& game_;
  const Position& position_;
  eval::Evaluator& evaluator_;
  NodeCounter& counter_;
  std::unique_ptr<MateSearch> mate_;  // for two players
  std::vector<RootMove> moves_;
  std::size_t lines_;
  int horizon_ = 0;  // within so many plies, no unsettled move wins and none of the lines loses
};

}  // namespace halma::search
