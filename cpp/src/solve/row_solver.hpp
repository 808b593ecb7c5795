#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "board/movegen.hpp"
#include "halma/table.hpp"
#include "solve/codes.hpp"
#include "solve/columns.hpp"
#include "solve/reindexer.hpp"

namespace halma {

// The codes of finished positions, which are the first two layers.
inline constexpr std::uint8_t kLostCode = 1;
inline constexpr std::uint8_t kWonCode = 2;

// One thread's work on one row at a time: A's army stands still, and each column is a placement of B's.
//
// The row's codes judge these positions with A to move. Their predecessors are the same row's positions with B to
// move, and for each of those a tally counts the moves that are not yet known to lose. So taking moves back stays
// within a few kilobytes, and a position goes to its own row of codes only once, when it is decided.
class RowSolver {
 public:
  RowSolver(const Ranking& ranking, const Columns& columns);

  // Sets the tallies, and the codes of finished positions. Returns in how many both armies have arrived.
  std::uint32_t count_moves(std::uint32_t row, std::uint8_t* tallies, std::uint8_t* codes);
  // Given the columns in which A has just been found to get `result`, posts the positions that this decides, and
  // says whether there were any.
  bool take_back(std::uint32_t row, std::span<const std::uint32_t> columns, Result result, std::uint8_t* tallies,
                 WriteBuffer& buffer);

 private:
  // Each step runs over a batch of positions before the next begins. Long, simple loops let cache misses overlap.
  static constexpr std::size_t kBatch = 32;

  // A move that the rules may forbid in the position before it.
  struct UncheckedMove {
    std::uint32_t column;
    Move move;
  };

  void enter(std::uint32_t row);
  void find_forcing_squares();
  void place_batch(std::span<const std::uint32_t> columns);
  MoverView view(std::size_t i) const { return {rules_, 1, armies_[i], fixed_, occupied_[i]}; }
  std::uint8_t first_tally(std::size_t i) const;
  std::size_t list_returns(std::span<const std::uint32_t> columns);
  template <bool kMovesWin>
  void update_tallies(std::size_t returns, std::uint8_t* tallies);
  void check_moves(bool moves_win, std::uint8_t* tallies);

  const Rules& rules_;
  const Ranking& ranking_;
  const Columns& columns_;
  int pieces_;

  // Of the row.
  Planes fixed_;
  Planes forcing_;  // the squares from which B may be forced to hop
  std::array<std::uint8_t, kSquareSlots> slot_of_{};
  std::array<Planes, kSquareSlots> piece_in_{};
  // By the squares that a move starts and ends on: whether it can be legal in a restricted position.
  std::vector<std::array<std::uint8_t, kSquareSlots>> may_survive_;
  Reindexer reindexer_;

  // Of the batch. A return is a move played backward.
  std::array<Planes, kBatch> armies_;
  std::array<Planes, kBatch> occupied_;
  std::vector<std::array<std::uint32_t, kBatch>> lifted_;  // by slot and position
  std::vector<Move> returns_;
  std::vector<std::uint8_t> owners_;
  std::vector<std::uint32_t> predecessors_;
  std::vector<std::uint32_t> decided_;
  std::size_t decided_count_ = 0;
  std::vector<UncheckedMove> unchecked_;
  std::size_t unchecked_count_ = 0;
};

}  // namespace halma
