#include <algorithm>
#include <array>

#include "halma/notation.hpp"

namespace halma {

std::string diagram(const Position& position) {
  const Geometry& geometry = position.rules().geometry();
  const int slant = position.rules().options().directions == 6 ? 1 : 0;  // so that the six neighbours look alike
  const auto column = [&](Square square) { return 2 * geometry.point(square).x + slant * geometry.point(square).y; };
  const int left = column(std::ranges::min(geometry.squares(), {}, column));
  std::array<char, kSquareSlots> letters{};
  letters.fill('.');
  for (Seat seat = 0; seat < position.rules().players(); ++seat)
    for (const Square square : position.army(seat)) letters[geometry.index(square)] = seat_letter(seat);
  std::string text;
  for (int rank = geometry.height() - 1, first = static_cast<int>(geometry.squares().size()); rank >= 0; --rank) {
    const int width = geometry.rank_width(rank);
    first -= width;
    text.append(rank < 9 ? " " : "").append(std::to_string(rank + 1));
    text.append(column(geometry.squares()[first]) - left + 2 * width, ' ');
    for (int file = 0; file < width; ++file) text.end()[2 * (file - width) + 1] = letters[first + file];
    if (rank > 0) text += '\n';
  }
  if (geometry.is_star()) return text;  // there the letters count along each row
  text += "\n  ";
  for (int file = 0; file < geometry.width(); ++file) text += {' ', static_cast<char>('a' + file)};
  return text;
}

}  // namespace halma
