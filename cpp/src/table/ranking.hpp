#pragma once

#include <cstdint>
#include <vector>

#include "halma/position.hpp"
#include "table/combinations.hpp"

namespace halma {

// Numbers the positions of two players who face each other, without gaps. Squares count from a1, rank by rank.
//
// The board is turned so that the mover is A. Then the mover's army picks a row, and the other army, among the squares
// that are left, picks a column. If the variant has a mirror symmetry, an army and its mirror image share
// a row: that of the one with the lower rank.
class Ranking {
 public:
  struct RowOfArmy {
    std::uint32_t row : 30;
    std::uint32_t mirrored : 1;          // the row is that of the army's mirror image
    std::uint32_t own_mirror_image : 1;  // the row holds each position twice, once in the mirror
  };

  // Rows and columns, for any variant however large.
  static double rows_for(const Rules& rules);
  static double columns_for(const Rules& rules);
  // Whether the numbers fit their types. Long before they do not, no memory holds the table.
  static bool can_rank(const Rules& rules);

  // The rules have to outlive it.
  explicit Ranking(const Rules& rules);

  const Rules& rules() const { return rules_; }
  int squares() const { return squares_; }
  int pieces() const { return pieces_; }
  std::uint32_t rows() const { return static_cast<std::uint32_t>(armies_.size()); }
  std::uint32_t columns() const { return kChoose[pieces_][squares_ - pieces_]; }
  std::uint64_t entries() const { return std::uint64_t{rows()} * columns(); }
  // With A to move, mirror images included.
  std::uint64_t positions() const { return std::uint64_t{kChoose[pieces_][squares_]} * columns(); }

  const Placement& army(std::uint32_t row) const { return armies_[row]; }
  RowOfArmy row_of(std::uint32_t army_rank) const { return rows_[army_rank]; }
  // How many armies share the row: 1 or 2.
  int weight(std::uint32_t row) const {
    return symmetric_ && row_of(rank_of(army(row), pieces_)).own_mirror_image == 0 ? 2 : 1;
  }

  int turned(int square) const { return squares_ - 1 - square; }
  int mirrored(int square) const { return mirrored_[square]; }
  std::uint64_t index(const Position& position) const;

 private:
  Placement mirror_image(Placement army) const;
  Placement seen_by(Seat seat, const Planes& army) const;

  const Rules& rules_;
  int squares_;
  int pieces_;
  bool symmetric_ = false;
  std::array<std::uint8_t, kSquareSlots> mirrored_{};
  std::vector<Placement> armies_;
  std::vector<RowOfArmy> rows_;
};

}  // namespace halma
