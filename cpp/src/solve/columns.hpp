#pragma once

#include <cstdint>
#include <vector>

#include "table/ranking.hpp"

namespace halma {

// How a move changes an army's column. An army is given by its slots, which number the squares that the row's army
// leaves free, so these tables serve every row.
class Columns {
 public:
  static double bytes_for(const Rules& rules) {
    const int pieces = rules.options().pieces;
    const int slots = rules.geometry().board().count() - pieces;
    return 5 * pieces * ways_to_choose(slots, pieces) + 4 * slots * ways_to_choose(slots, pieces - 1);
  }

  explicit Columns(const Ranking& ranking) : pieces_(ranking.pieces()) {
    const int slots = ranking.squares() - ranking.pieces();
    with_.resize(std::size_t{kChoose[pieces_ - 1][slots]} * slots);
    for_each_placement(slots, ranking.pieces(), [&](std::uint32_t column, const Placement& army) {
      for (int lifted = 0; lifted < ranking.pieces(); ++lifted) {
        Placement rest = army;
        for (int i = lifted; i + 1 < ranking.pieces(); ++i) rest[i] = army[i + 1];
        const std::uint32_t start = rank_of(rest, ranking.pieces() - 1) * slots;
        slots_.push_back(army[lifted]);
        without_.push_back(start);
        with_[start + army[lifted]] = column;
      }
    });
  }

  // Ascending.
  const std::uint8_t* slots(std::uint32_t column) const { return &slots_[column * pieces_]; }
  // For each of the army's pieces, a key to the army without it.
  const std::uint32_t* lifted(std::uint32_t column) const { return &without_[column * pieces_]; }
  // By such a key plus a slot, the column once the piece comes down there.
  const std::uint32_t* put_down() const { return with_.data(); }

 private:
  std::size_t pieces_;
  std::vector<std::uint8_t> slots_;
  std::vector<std::uint32_t> without_;
  std::vector<std::uint32_t> with_;
};

}  // namespace halma
