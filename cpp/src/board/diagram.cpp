#include <algorithm>

#include "halma/notation.hpp"
#include "support/text.hpp"

namespace halma {

std::string diagram(const Position& position) {
  const Geometry& geometry = position.rules().geometry();
  const int slant = position.rules().options().directions == 6 ? 1 : 0;  // so that the six neighbours look alike
  const auto column = [&](Square square) { return 2 * geometry.point(square).x + slant * geometry.point(square).y; };
  const int left = column(std::ranges::min(geometry.squares(), {}, column));
  std::vector<std::string> lines;
  for (int rank = 1; rank <= geometry.height(); ++rank)
    lines.emplace_back(rank < 10 ? 1 : 0, ' ') += std::to_string(rank);
  std::string files = "  ";
  for (const Square square : geometry.squares()) {
    const Label label = geometry.label(square);
    const auto seat = position.piece_at(square);
    lines[label.rank].append(label.file == 0 ? 1 + column(square) - left : 1, ' ') += seat ? seat_letter(*seat) : '.';
    if (label.rank == 0) files += {' ', label.text().front()};
  }
  std::ranges::reverse(lines);
  if (!geometry.is_star()) lines.push_back(files);  // there the letters count along each row
  return text::join(lines, "\n");
}

}  // namespace halma
