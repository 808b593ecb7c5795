// Where each square is drawn, and what the empty board and the pieces look like. Each data-part is for the theme
// of <halma-board>.
#include <algorithm>
#include <cmath>

#include "describe/json.hpp"
#include "describe/style.hpp"
#include "halma/arrays.hpp"
#include "halma/describe.hpp"

namespace halma {
namespace describe {
namespace {

// A value in SVG.
struct Value {
  // NOLINTBEGIN(misc-explicit-constructor): so that a list can mix them
  Value(double number) : text(decimal(number, 2)) {}
  Value(Colour colour) : text(colour.text()) {}
  Value(std::string markup) : text(std::move(markup)) {}
  // NOLINTEND(misc-explicit-constructor)

  std::string text;
};

// The pattern, with a value in place of each $.
std::string svg(std::string_view pattern, std::initializer_list<Value> values) {
  std::string text;
  for (const Value& value : values) {
    const std::size_t gap = pattern.find('$');
    text.append(pattern.substr(0, gap)).append(value.text);
    pattern.remove_prefix(gap + 1);
  }
  return text.append(pattern);
}

std::string group(const std::string& name, const std::string& markup) {
  return svg("<g data-part='$'>$</g>", {name, markup});
}

std::string seat_part(const std::string& name, Seat seat) { return name + " seat-" + std::to_string(seat); }

// A place in the picture, with y downward.
struct Spot {
  double x = 0;
  double y = 0;
};

// The baseline is set by hand, because not every viewer knows dominant-baseline.
std::string label(const std::string& words, Spot centre, double size) {
  return svg("<text x='$' y='$' font-size='$'>$</text>", {centre.x, centre.y + 0.35 * size, size, words});
}

// With six directions the squares are holes on a triangular lattice, so that all neighbours look alike.
class Board {
 public:
  Board(const Rules& rules, bool flipped)
      : rules_(rules),
        geometry_(rules.geometry()),
        has_holes_(rules.options().directions == 6),
        unit_(flipped ? -kPitch : kPitch) {
    Spot low = centre(geometry_.squares().front());
    Spot high = low;
    for (const Square square : geometry_.squares()) {
      const auto [x, y] = centre(square);
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    }
    const double margin = kPitch * (has_holes_ ? 1.5 : 1.15);
    origin_ = {margin - low.x, margin - low.y};
    size_ = {std::round(high.x - low.x + 2 * margin), std::round(high.y - low.y + 2 * margin)};
  }

  Spot size() const { return size_; }

  // Or so many steps away from it.
  Spot centre(Square square, Point direction = {}, double steps = 1) const {
    const auto [x, y] = halma::centre(geometry_, geometry_.point(square));
    const auto [right, up] = halma::centre(geometry_, direction);
    return {origin_.x + unit_ * (x + steps * right), origin_.y - unit_ * (y + steps * up)};
  }

  std::string ground() const {
    std::string markup = has_holes_ ? plate(geometry_.board(), 1.4 * kPitch, kLightSquare, 2, kEdge) : chequers();
    markup = group(has_holes_ ? "plate" : "chequers", markup);
    for (Seat seat = 0; seat < rules_.players(); ++seat) {
      markup += group(seat_part("home", seat), camp(rules_.home(seat), kSeatColours[seat], true));
      bool is_a_home = false;
      for (Seat other = 0; other < rules_.players(); ++other) is_a_home |= rules_.goal(seat) == rules_.home(other);
      if (!is_a_home) markup += group(seat_part("goal", seat), camp(rules_.goal(seat), kSeatColours[seat], false));
    }
    return has_holes_ ? markup + group("holes", holes()) : markup;
  }

  std::string coordinates() const {
    std::string labels;
    for (const Square square : geometry_.squares()) {
      const std::string name = geometry_.name(square);
      if (geometry_.is_star()) {  // the letters count along each row, so they form no columns
        labels += label(name, centre(square), 9.5);
        continue;
      }
      for (const Point side : kSides) {
        if (has(geometry_.board(), square, side)) continue;
        labels +=
            label(side.y == 0 ? name.substr(1) : name.substr(0, 1), centre(square, side, has_holes_ ? 1.2 : 0.84), 13);
      }
    }
    return group(geometry_.is_star() ? "names" : "coordinates", svg("<g fill='$'>$</g>", {kFaintInk, labels}));
  }

 private:
  static constexpr std::array<Point, 4> kSides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

  bool has(const Planes& area, Square from, Point direction) const {
    const std::optional<Square> neighbour = geometry_.at(geometry_.point(from) + direction);
    return neighbour && area.has(*neighbour);
  }

  static std::string line(Spot from, Spot to) { return svg("M$,$L$,$", {from.x, from.y, to.x, to.y}); }

  std::string cells(const Planes& area) const {
    std::string path;
    for (const Square square : geometry_.squares()) {
      const auto [x, y] = centre(square);
      if (area.has(square)) path += svg("M$,$h$v$h-$z", {x - kPitch / 2, y - kPitch / 2, kPitch, kPitch, kPitch});
    }
    return path;
  }

  // The cells' sides that no other cell of the area shares.
  std::string border(const Planes& area) const {
    std::string path;
    for (const Square square : geometry_.squares()) {
      for (const Point side : kSides) {
        const Point along{side.y, side.x};
        if (area.has(square) && !has(area, square, side))
          path += line(centre(square, side - along, 0.5), centre(square, side + along, 0.5));
      }
    }
    return path;
  }

  std::string chequers() const {
    Planes dark;
    for (const Square square : geometry_.squares())
      if ((geometry_.point(square).x + geometry_.point(square).y) % 2 == 0) dark.add(square);
    return svg("<path d='$' stroke='$' stroke-width='4'/><path d='$' fill='$'/><path d='$' fill='$'/>",
               {border(geometry_.board()), kEdge, cells(geometry_.board()), kLightSquare, cells(dark), kDarkSquare});
  }

  // Lines between neighbouring holes, if they are nearly as wide as they are long, cover an area of any shape.
  std::string plate(const Planes& area, double width, Colour colour, double edge_width, Colour edge) const {
    std::string path;
    for (const Square square : geometry_.squares()) {
      if (!area.has(square)) continue;
      const std::size_t before = path.size();
      for (const Point direction : {Point{1, 0}, Point{0, 1}, Point{-1, 1}})
        if (has(area, square, direction)) path += line(centre(square), centre(square, direction));
      if (path.size() == before) path += line(centre(square), centre(square));
    }
    return svg("<path d='$' stroke='$' stroke-width='$'/><path d='$' stroke='$' stroke-width='$'/>",
               {path, edge, width + 2 * edge_width, path, colour, width});
  }

  std::string camp(const Planes& area, Colour seat, bool is_home) const {
    const Colour tint = seat.blend(kWhite, 58);
    if (has_holes_) {
      const Colour paint = kLightSquare.blend(tint, is_home ? 90 : 45);
      return plate(area, kPitch - 2, paint, 1, paint.blend(kInk, 20));
    }
    return svg(
        "<path d='$' fill='$' opacity='$'/><path d='$' stroke='$' stroke-width='2' stroke-dasharray='$'/>",
        {cells(area), tint, is_home ? 0.7 : 0.4, border(area), rim(seat), std::string(is_home ? "none" : "4 6")});
  }

  std::string holes() const {
    std::string circles;
    for (const Square square : geometry_.squares())
      circles += svg("<circle cx='$' cy='$' r='$'/>", {centre(square).x, centre(square).y, 0.3 * kPitch});
    return svg("<g fill='$' fill-opacity='0.6' stroke='$' stroke-opacity='0.6'>$</g>", {kHole, kEdge, circles});
  }

  const Rules& rules_;
  const Geometry& geometry_;
  bool has_holes_;
  double unit_;
  Spot origin_;
  Spot size_;
};

// A hop is drawn as a quadratic curve that arches upward, the higher the longer. For each hop's "x,y", rounded, this
// has the way from its middle to the control point.
Json arches(const Rules& rules) {
  constexpr double kHighestLift = 1.9;  // an arch is half as high, so one along an edge stays in the picture
  const Geometry& geometry = rules.geometry();
  const int longest = rules.options().hops == Hops::kLong ? std::max(geometry.width(), geometry.height()) : 2;
  Json table = Json::object();
  for (const Point axis : {Point{1, 0}, Point{1, 1}, Point{0, 1}, Point{1, -1}}) {
    const auto [right, up] = centre(geometry, axis);
    const double step = std::sqrt(right * right + up * up);
    for (int steps = 2; steps <= longest; steps += 2) {
      const double lift = kPitch * std::clamp(0.3 * steps * step - 0.15, 0.7, kHighestLift) / step;
      for (const double way : {steps * kPitch, -steps * kPitch})
        table.set(std::to_string(std::lround(way * right)) + ',' + std::to_string(std::lround(-way * up)),
                  Json::list(std::array{-lift * up, -lift * right}));
    }
  }
  return table;
}

// Round the origin. With more than two seats it bears its letter, so that nothing rests on colour alone.
std::string piece(const Rules& rules, Seat seat) {
  const Colour colour = kSeatColours[seat];
  const std::string face =
      rules.players() > 2
          ? svg("<g fill='$' font-weight='bold'>$</g>", {kSeatInks[seat], label({seat_letter(seat)}, {}, 15)})
          : svg("<circle r='$' fill='$'/>", {0.58 * kPieceRadius, colour.blend(kWhite, 20)});
  return svg(
      "<g><circle cx='0.6' cy='1.8' r='$' opacity='0.25'/><circle r='$' fill='$' stroke='$' stroke-width='1.4'/>$</g>",
      {kPieceRadius + 0.6, kPieceRadius, colour, rim(colour), face});
}

}  // namespace
}  // namespace describe

std::string describe_picture(const Rules& rules, bool flipped, bool coordinates) {
  using namespace describe;
  const Board board(rules, flipped);
  Json centres = Json::object();
  for (const Square square : rules.geometry().squares())
    centres.set(rules.geometry().name(square), Json::list(std::array{board.centre(square).x, board.centre(square).y}));
  return Json::object()
      .set("width", board.size().x)
      .set("height", board.size().y)
      .set("pitch", kPitch)
      .set("squares", centres)
      .set("arches", arches(rules))
      .set("ground", svg("<g>$$</g>", {board.ground(), coordinates ? board.coordinates() : std::string()}))
      .set("pieces", Json::list_of(rules.players(), [&](Seat seat) { return piece(rules, seat); }))
      .text();
}

}  // namespace halma
