#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/distances.hpp"
#include "eval/value.hpp"
#include "search/movepick.hpp"
#include "search/node_counter.hpp"
#include "search/tt.hpp"

namespace halma::search {

// Proves short wins between two players. The main search prunes by its evaluation, so the ends that it sees are only
// likely. This one prunes by nothing but the race's bounds, and applies the repetition rule exactly.
class MateSearch {
 public:
  MateSearch(const Game& game, const Distances& distances, TranspositionTable& tt, NodeCounter& counter);

  // The calls that follow run out once the counter has reached this. What they have found stays in the table.
  void limit_nodes(std::uint64_t limit) { limit_ = limit; }
  bool has_run_out() const { return counter_.stopped() || counter_.nodes() >= limit_; }

  // Whether `winner` can force a win within so many plies of the game's position. True is a proof, and so is false
  // unless the nodes have run out.
  bool wins(Seat winner, int plies);
  // The same if the first of those plies is this move.
  bool wins_after(Move first, Seat winner, int plies);
  // Best play by both sides, for a win that takes exactly so many plies.
  std::vector<Move> line_after(Move first, Seat winner, int plies);

 private:
  // What the table knows of a position. The move is the last that decided it.
  struct Knowledge {
    int win_within;
    int none_within;
    Move move;
  };

  void begin_query(Seat winner, int plies);
  bool search_move(const Position& position, Move move, int plies);
  bool search(const Position& position, int plies, bool must_fill);
  std::uint64_t tt_key(const Position& position) const;
  Knowledge recall(std::uint64_t key) const;
  void remember(std::uint64_t key, Knowledge knowledge);

  const Game& game_;
  const Distances& distances_;
  TranspositionTable& tt_;
  NodeCounter& counter_;
  std::uint64_t repeated_key_;
  std::uint64_t history_key_ = 0;
  std::uint64_t limit_ = 0;
  Seat winner_ = 0;
  bool is_timed_ = false;
  std::uint64_t salt_ = 0;
  std::vector<std::uint64_t> path_;
  // The moves of every position on the path, each with its place in the order.
  std::vector<std::pair<int, Move>> moves_;
  static constexpr int kMoveBits = 14;
  // Few moves are in play at a time, so a small table that is quick to clear serves.
  static std::size_t move_index(Seat seat, Move move) {
    return static_cast<std::uint32_t>(seat << 16 | move.from << 8 | move.to) * 0x9E3779B1U >> (32 - kMoveBits);
  }
  // By move_index: how often each move has decided a position lately.
  std::array<std::int16_t, 1 << kMoveBits> history_{};
  std::array<Move, eval::kMaxPly> killers_{};
};

}  // namespace halma::search
