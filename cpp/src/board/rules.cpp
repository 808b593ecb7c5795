#include "halma/rules.hpp"

#include <utility>

#include "board/corners.hpp"
#include "board/kernel.hpp"
#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

struct CampShape {
  int pieces;
  std::array<int, 6> rank_widths;
};

constexpr auto kCampShapes = std::to_array<CampShape>({
    {1, {1}},
    {2, {2}},
    {3, {2, 1}},
    {4, {2, 2}},
    {6, {3, 2, 1}},
    {9, {3, 3, 3}},
    {10, {4, 3, 2, 1}},
    {13, {4, 4, 3, 2}},
    {15, {5, 4, 3, 2, 1}},
    {19, {5, 5, 4, 3, 2}},
    {21, {6, 5, 4, 3, 2, 1}},
});

const CampShape& camp_shape(int pieces) {
  std::vector<std::string> known;
  for (const CampShape& shape : kCampShapes) {
    if (shape.pieces == pieces) return shape;
    known.push_back(std::to_string(shape.pieces));
  }
  throw VariantError("pieces has to be one of " + text::join(known, ", ") + ", not " + std::to_string(pieces));
}

void refuse_if(bool wrong, const char* reason) {
  if (wrong) throw VariantError(reason);
}

void require(bool in_range, const char* rule, int value) {
  if (!in_range) throw VariantError(rule + (", not " + std::to_string(value)));
}

void check_ranges(const Options& options) {
  const int players = options.players;
  if (options.star) {
    require((players >= 1 && players <= 4) || players == 6, "players has to be 1 to 4 or 6 on the star", players);
    refuse_if(options.pieces != 10 || !options.backward || options.forced_jump || options.leave_first,
              "pieces, backward, forced_jump and leave_first do not apply on the star");
  } else {
    require(players >= 1 && players <= 4, "players has to be from 1 to 4 on a square board", players);
    require(options.size >= 4 && options.size <= 16, "size has to be from 4 to 16", options.size);
    require(options.directions == 4 || options.directions == 6 || options.directions == 8,
            "directions has to be 4, 6 or 8", options.directions);
    camp_shape(options.pieces);
  }
  if (options.first < 0 || options.first >= players) {
    const std::string seats = players == 1 ? "A" : std::string("from A to ") + seat_letter(players - 1);
    throw VariantError("first has to be a seat in the game (" + seats + "), not " + seat_letter(options.first));
  }
  require(options.max_moves >= 1, "max_moves has to be at least 1", options.max_moves);
  require(options.max_moves <= kMaxMoveNumber, "max_moves has to be at most 1000000000", options.max_moves);
  require(options.vacate <= kMaxMoveNumber, "vacate has to be at most 1000000000", options.vacate);
  if (options.vacate != 0 && options.vacate < options.pieces) {
    throw VariantError("vacate has to be 0 or at least " + std::to_string(options.pieces) +
                       ", the number of pieces, since each takes a move to leave home");
  }
}

Geometry checked_geometry(const Options& options) {
  check_ranges(options);
  refuse_if(!options.star && options.directions == 6 && options.players > 2,
            "directions=6 on a square board takes at most two players, since the corners are not alike");
  refuse_if(options.teams && options.players != 4, "teams takes four players");
  refuse_if(options.teams && options.play_on, "teams cannot go with play_on: the first team to arrive ends the game");
  refuse_if(options.win == Win::kFilled && options.teams, "win=filled cannot go with teams");
  refuse_if(options.win == Win::kFilled && options.play_on, "win=filled cannot go with play_on");
  return options.star ? Geometry::star() : Geometry::square_board(options.size, options.directions);
}

// Seat A's home, starting with its tip.
std::vector<Point> first_camp(const Options& options) {
  std::vector<Point> camp;
  for (int y = 0; const int width : camp_shape(options.pieces).rank_widths) {
    for (int x = 0; x < width; ++x) camp.push_back(options.star ? Point{12 - x, x + y} : Point{x, y});
    ++y;
  }
  return camp;
}

std::string camps_on_board(const Options& options) {
  const std::string size = std::to_string(options.size);
  return "camps of " + std::to_string(options.pieces) + " pieces on a " + size + "x" + size + " board";
}

}  // namespace

Rules::Rules(Variant variant)
    : variant_(std::move(variant)), geometry_(checked_geometry(options())), kernel_(&choose_kernel()) {
  place_camps();
  for (Seat seat = 0; seat < players(); ++seat) seats_[seat].mobility = make_mobility(seat);
}

void Rules::place_camps() {
  const int corners = count_corners(options());
  const std::vector<Point> camp = first_camp(options());
  const auto square_at = [&](Point point, int corner) {
    const auto square = geometry_.at(point);
    if (!square) throw VariantError(camps_on_board(options()) + " do not fit");
    return geometry_.turned(*square, corner);
  };

  std::array<Planes, 6> camps{};
  for (Seat seat = 0; seat < players(); ++seat) {
    const int home = home_corner(options(), seat);
    const int goal = (home + corners / 2) % corners;
    for (const Point point : camp) {
      camps[home].add(square_at(point, home));
      camps[goal].add(square_at(point, goal));
    }
    SeatTables& tables = seats_[seat];
    tables.home = camps[home];
    tables.goal = camps[goal];
    tables.goal_corner = square_at(camp[0], goal);
    const Point corner = geometry_.point(tables.goal_corner);
    if (!options().star) tables.heading = {corner.x > 0 ? 1 : -1, corner.y > 0 ? 1 : -1};
  }

  Planes taken;
  for (const Planes& squares : camps) {
    if ((taken & squares).any()) throw VariantError(camps_on_board(options()) + " overlap");
    taken = taken | squares;
  }
  if (players() * options().pieces == geometry_.board().count())
    throw VariantError(camps_on_board(options()) + " leave no empty square");
}

Mobility Rules::make_mobility(Seat seat) const {
  Mobility mobility{};
  for (int direction = 0; direction < kDirections; ++direction) {
    const int gained = advance(seat, kOffsets[direction]);
    if (gained < 0 && !options().backward) continue;
    for (const Square square : geometry_.squares()) {
      if (!geometry_.toward(square, direction)) continue;
      mobility.step_from[direction].add(square);
      if (geometry_.toward(square, direction, 2)) mobility.hop_from[direction].add(square);
    }
    if (gained > 0 && options().forced_jump)
      mobility.forced_hop_from[direction] = mobility.hop_from[direction] & home(seat);
  }
  return mobility;
}

std::string_view Rules::kernel_name() const { return kernel_->name; }

}  // namespace halma
