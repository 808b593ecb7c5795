#include "table/ranking.hpp"

#include <algorithm>

#include "halma/symmetry.hpp"

namespace halma {
namespace {

int count_squares(const Rules& rules) { return rules.geometry().board().count(); }

void sort_first(Placement& army, int pieces) {
  for (int i = 1; i < pieces; ++i)
    for (int j = i; j > 0 && army[j] < army[j - 1]; --j) std::swap(army[j], army[j - 1]);
}

}  // namespace

double Ranking::rows_for(const Rules& rules) {
  const int pieces = rules.options().pieces;
  const double armies = ways_to_choose(count_squares(rules), pieces);
  const Symmetry& mirror = rules.mirror();
  if (mirror.is_identity()) return armies;
  const auto on_axis =
      static_cast<int>(std::ranges::count_if(rules.geometry().squares(), [&](Square at) { return mirror(at) == at; }));
  double own_images = 0;
  for (int pairs = 0; 2 * pairs <= pieces; ++pairs) {
    own_images +=
        ways_to_choose((count_squares(rules) - on_axis) / 2, pairs) * ways_to_choose(on_axis, pieces - 2 * pairs);
  }
  return (armies + own_images) / 2;
}

double Ranking::columns_for(const Rules& rules) {
  return ways_to_choose(count_squares(rules) - rules.options().pieces, rules.options().pieces);
}

bool Ranking::can_rank(const Rules& rules) {
  return rules.options().pieces <= kMaxTablePieces && rows_for(rules) < 1e8;
}

Ranking::Ranking(const Rules& rules) : rules_(rules), squares_(count_squares(rules)), pieces_(rules.options().pieces) {
  const Geometry& geometry = rules.geometry();
  const Symmetry& mirror = rules.mirror();
  symmetric_ = !mirror.is_identity();
  for (const Square square : geometry.squares())
    mirrored_[geometry.index(square)] = static_cast<std::uint8_t>(geometry.index(mirror(square)));
  rows_.reserve(kChoose[pieces_][squares_]);
  for_each_placement(squares_, pieces_, [&](std::uint32_t rank, const Placement& army) {
    const std::uint32_t image = symmetric_ ? rank_of(mirror_image(army), pieces_) : rank;
    if (image < rank) {
      rows_.push_back({rows_[image].row, 1, 0});
      return;
    }
    rows_.push_back({rows(), 0, symmetric_ && image == rank ? 1U : 0U});
    armies_.push_back(army);
  });
}

std::uint64_t Ranking::index(const Position& position) const {
  const Seat mover = position.turn();
  const RowOfArmy found = row_of(rank_of(seen_by(mover, position.army(mover)), pieces_));
  Placement other = seen_by(mover, position.army(1 - mover));
  if (found.mirrored != 0) other = mirror_image(other);
  const Placement& taken = army(found.row);
  for (int i = 0, skipped = 0; i < pieces_; ++i) {
    while (skipped < pieces_ && taken[skipped] < other[i]) ++skipped;
    other[i] = static_cast<std::uint8_t>(other[i] - skipped);
  }
  return std::uint64_t{found.row} * columns() + rank_of(other, pieces_);
}

Placement Ranking::mirror_image(Placement army) const {
  for (int i = 0; i < pieces_; ++i) army[i] = mirrored_[army[i]];
  sort_first(army, pieces_);
  return army;
}

Placement Ranking::seen_by(Seat seat, const Planes& army) const {
  Placement numbers{};
  for (int i = 0; const Square square : army) {
    const int number = rules_.geometry().index(square);
    numbers[i++] = static_cast<std::uint8_t>(seat == 0 ? number : turned(number));
  }
  sort_first(numbers, pieces_);
  return numbers;
}

}  // namespace halma
