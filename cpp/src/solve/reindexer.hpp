#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solve/codes.hpp"
#include "solve/columns.hpp"

namespace halma {

// Sends one row's positions with B to move to their own rows of the table. It is Ranking::index, with all that depends
// on the row worked out beforehand.
class Reindexer {
 public:
  Reindexer(const Ranking& ranking, const Columns& columns) : ranking_(ranking), columns_(columns) {}

  void enter(std::uint32_t row);
  void post(std::span<const std::uint32_t> columns, WriteBuffer& buffer) const;

 private:
  // A byte for each piece, so that one subtraction serves eight.
  using Packed = std::array<std::uint64_t, 2>;

  // A's army as B sees it, plainly or in the mirror.
  struct ArmyView {
    Packed squares{};  // ascending
    // By slot: 1 for each of those squares that comes after the slot's.
    std::array<Packed, kSquareSlots> precedes{};
  };

  void make_view(const Placement& army, bool mirrored);
  std::uint32_t column_of_fixed_army(const std::uint8_t* slots, const ArmyView& view) const;

  const Ranking& ranking_;
  const Columns& columns_;
  std::array<std::uint8_t, kSquareSlots> turned_{};  // by slot, the square's number as B sees it
  std::array<ArmyView, 2> views_;
};

}  // namespace halma
