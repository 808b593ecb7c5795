#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "board/movegen.hpp"
#include "halma/table.hpp"
#include "solve/codes.hpp"
#include "solve/columns.hpp"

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
                 Outbox& outbox);

 private:
  // A move that the rules may forbid in the position before it.
  struct Doubt {
    std::uint32_t column;
    Move move;
  };

  // A's army as B sees it, plainly or in the mirror.
  struct Aspect {
    using Counts = std::array<std::uint8_t, 16>;

    Counts squares{};  // ascending
    // By slot: 1 for each of those squares that comes after the slot's.
    std::array<Counts, kSquareSlots> precedes{};
  };

  void enter(std::uint32_t row);
  void make_aspect(Aspect& aspect, const Placement& army, bool mirrored) const;
  Planes army_in(std::uint32_t column) const;
  MoverView view(const Planes& army, const Planes& occupied) const { return {rules_, 1, army, fixed_, occupied}; }
  std::uint8_t first_tally(const Planes& army, const Planes& occupied) const;
  template <bool kMovesWin>
  void take_back_batch(std::span<const std::uint32_t> columns, std::uint8_t* tallies);
  void settle_doubts(std::span<const Doubt> doubts, bool moves_win, std::uint8_t* tallies);
  void post(std::uint32_t column, Outbox& outbox) const;
  std::uint32_t column_seen_by_mover(const std::uint8_t* slots, const Aspect& aspect) const;

  const Rules& rules_;
  const Ranking& ranking_;
  const Columns& columns_;
  int pieces_;
  // By the squares that a move starts and ends on: whether it can be legal in a restricted position.
  std::vector<std::array<std::uint8_t, kSquareSlots>> may_survive_;

  Planes fixed_;
  std::array<std::uint8_t, kSquareSlots> slot_of_{};
  std::array<Square, kSquareSlots> square_in_{};
  std::array<Planes, kSquareSlots> piece_in_{};
  std::array<std::uint8_t, kSquareSlots> turned_number_{};  // by slot
  std::array<Aspect, 2> aspects_;

  std::vector<std::uint32_t> decided_;
  std::size_t decided_count_ = 0;
  std::vector<Doubt> doubts_;
};

}  // namespace halma
