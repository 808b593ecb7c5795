#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/distances.hpp"
#include "search/movepick.hpp"
#include "search/root_move.hpp"
#include "search/timeman.hpp"
#include "search/tt.hpp"

namespace halma::search {

// Proves short wins and losses between two players, at their exact distance. The main search prunes by how moves look,
// so the ends that it sees are only likely. This one prunes by nothing but the race's bounds.
class MateSearch {
 public:
  MateSearch(const Game& game, const Distances& distances, TranspositionTable& tt, NodeCounter& counter);

  // Lets the calls that follow use so many nodes in all. What they have found stays in the table if they run out.
  void allow(std::uint64_t nodes) { limit_ = counter_.nodes() + nodes; }
  bool has_run_out() const { return counter_.stopped() || counter_.nodes() >= limit_; }

  // These settle the move, with its line, or else raise the plies within which it does not win, or lose.
  void look_for_win(RootMove& move, int plies) { look_for_end(move, root_seat(), move.no_win_within, plies); }
  void look_for_loss(RootMove& move, int plies) { look_for_end(move, 1 - root_seat(), move.no_loss_within, plies); }

 private:
  // What the table knows of a position. The move is the last that decided it.
  struct Knowledge {
    int win_within;
    int none_within;
    Move move;
  };

  Seat root_seat() const { return game_.position().turn(); }
  void look_for_end(RootMove& move, Seat winner, int& cleared, int plies);
  bool wins_after(const Position& position, Move move, int plies);
  bool wins(const Position& position, int plies, bool must_fill);
  bool is_third_occurrence(const Position& position) const;
  std::uint64_t tt_key(const Position& position) const;
  Knowledge recall(std::uint64_t key) const;
  void remember(std::uint64_t key, Knowledge knowledge);
  std::vector<Move> line_after(Move first, int plies);

  const Game& game_;
  const Distances& distances_;
  TranspositionTable& tt_;
  NodeCounter& counter_;
  std::uint64_t salt_;
  std::uint64_t limit_ = 0;
  Seat winner_ = 0;
  std::vector<std::uint64_t> path_;
  // The moves of every position on the path, each with its place in the order.
  std::vector<std::pair<int, Move>> moves_;
  History history_;
  std::array<Move, eval::kMaxPly> killers_{};
};

}  // namespace halma::search
