#include "solve/reindexer.hpp"

#include <algorithm>
#include <utility>

#include "support/simd.hpp"

namespace halma {

void Reindexer::enter(std::uint32_t row) {
  const Placement& army = ranking_.army(row);
  for (int number = 0, passed = 0; number < ranking_.squares(); ++number) {
    if (passed < ranking_.pieces() && std::cmp_equal(army[passed], number)) {
      ++passed;
    } else {
      turned_[number - passed] = static_cast<std::uint8_t>(ranking_.turned(number));
    }
  }
  make_view(army, false);
  make_view(army, true);
}

void Reindexer::make_view(const Placement& army, bool mirrored) {
  const auto seen = [&](int number) { return mirrored ? ranking_.mirrored(number) : number; };
  std::array<bool, kSquareSlots> is_taken{};
  for (int i = 0; i < ranking_.pieces(); ++i) is_taken[seen(ranking_.turned(army[i]))] = true;

  ArmyView& view = views_[mirrored ? 1 : 0];
  view.squares = {};
  std::array<Packed, kSquareSlots> after;
  Packed passed{};
  for (int number = ranking_.squares() - 1, piece = ranking_.pieces(); number >= 0; --number) {
    after[number] = passed;
    if (!is_taken[number]) continue;
    --piece;
    const std::uint64_t one = std::uint64_t{1} << 8 * (piece % 8);
    passed[piece / 8] |= one;
    view.squares[piece / 8] |= one * number;
  }
  for (int slot = 0; slot < ranking_.squares() - ranking_.pieces(); ++slot)
    view.precedes[slot] = after[seen(turned_[slot])];
}

HALMA_INLINE std::uint32_t Reindexer::column_of_fixed_army(const std::uint8_t* slots, const ArmyView& view) const {
  const int pieces = ranking_.pieces();
  auto [low, high] = view.squares;
  for (int i = 0; i < pieces; ++i) {
    low -= view.precedes[slots[i]][0];
    high -= view.precedes[slots[i]][1];
  }
  std::uint32_t column = 0;
  for (int i = 0; i < pieces; ++i, low = low >> 8 | high << 56, high >>= 8) column += kChoose[i + 1][low & 0xff];
  return column;
}

void Reindexer::post(std::span<const std::uint32_t> columns, WriteBuffer& buffer) const {
  constexpr std::size_t kAtOnce = 64;
  const int pieces = ranking_.pieces();
  std::array<Ranking::RowOfArmy, kAtOnce> rows;
  for (; !columns.empty(); columns = columns.subspan(std::min(kAtOnce, columns.size()))) {
    const std::size_t size = std::min(kAtOnce, columns.size());
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint8_t* slots = columns_.slots(columns[i]);
      std::uint32_t rank = 0;
      for (int piece = 0; piece < pieces; ++piece) rank += kChoose[pieces - piece][turned_[slots[piece]]];
      rows[i] = ranking_.row_of(rank);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint8_t* slots = columns_.slots(columns[i]);
      const Ranking::RowOfArmy found = rows[i];
      buffer.add({found.row, column_of_fixed_army(slots, views_[found.mirrored])});
      if (found.own_mirror_image != 0) buffer.add({found.row, column_of_fixed_army(slots, views_[1])});
    }
  }
}

}  // namespace halma
