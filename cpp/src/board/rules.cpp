#include "halma/rules.hpp"

#include <mutex>
#include <utility>
#include <vector>

#include "board/camps.hpp"
#include "board/corners.hpp"
#include "board/distances.hpp"
#include "board/kernel/kernel.hpp"
#include "board/option_checks.hpp"
#include "halma/error.hpp"
#include "halma/symmetry.hpp"

namespace halma {
namespace {

std::string camps_on_board(const Options& options) {
  const std::string size = std::to_string(options.width()) + "x" + std::to_string(options.size);
  const std::string shape = options.camp == Camp{} ? "" : " (" + camp_text(options.camp) + ")";
  return "camps of " + std::to_string(options.pieces) + " pieces" + shape + " on a " + size + " board";
}

}  // namespace

struct Rules::Lazy {
  std::once_flag once;
  std::unique_ptr<const Distances> distances;
  std::unique_ptr<const Symmetry> mirror;
};

Rules::Rules(Variant variant)
    : variant_(checked_variant(std::move(variant))),
      geometry_(options().star ? Geometry::star(options().point())
                               : Geometry::rectangle(options().width(), options().size, options().directions)),
      kernel_(&choose_kernel(*this)),
      restricts_moves_(options().forced_jump || options().own_points || options().lock_goal || options().leave_first),
      lazy_(std::make_shared<Lazy>()) {
  place_camps();
  if (!options().star) check_room();
  for (Seat seat = 0; seat < players(); ++seat) {
    seats_[seat].partner = options().teams ? (seat + players() / 2) % players() : seat;
    seats_[seat].mobility = make_mobility(seat);
  }
}

const Rules::Lazy& Rules::lazy() const {
  std::call_once(lazy_->once, [&] {
    std::vector<Planes> homes(players());
    for (Seat seat = 0; seat < players(); ++seat) homes[seat] = home(seat);
    lazy_->mirror = std::make_unique<const Symmetry>(Symmetry::mirror(geometry_, homes));
    lazy_->distances = std::make_unique<const Distances>(*this);
  });
  return *lazy_;
}

const Distances& Rules::distances() const { return *lazy().distances; }

const Symmetry& Rules::mirror() const { return *lazy().mirror; }

int Rules::steps_to_goal(Seat seat, Square square) const { return distances().steps_to_goal(seat, square); }

Variant Rules::for_match() const {
  const Options& named = options();
  const bool has_remedy = named.vacate != 0 || named.forced_jump;
  const bool is_refused = named.teams || named.play_on || named.equal_moves;
  Variant variant = variant_;
  if (!variant.names_win && !has_remedy && !is_refused && named.players > 1) variant.options.win = Win::kFilled;
  return variant;
}

int Rules::hop_reach() const {
  if (options().hops == Hops::kShort) return 1;
  const int longest_line = options().star ? 3 * options().point() + 1 : geometry_.size();
  return (longest_line - 1) / 2;
}

Planes Rules::camp_in(int corner, const Camp& camp) const {
  Planes squares;
  for (int y = 0; const int width : camp) {
    for (int x = 0; x < width; ++x) {
      const auto square = geometry_.at(options().star ? Point{3 * options().point() - x, x + y} : Point{x, y});
      if (!square) throw VariantError(camps_on_board(options()) + " do not fit");
      squares.add(geometry_.turned(*square, corner));
    }
    ++y;
  }
  return squares;
}

void Rules::place_camps() {
  const int corners = count_corners(options());
  const Camp camp = camp_of(options());
  for (Seat seat = 0; seat < players(); ++seat) {
    const int home = home_corner(options(), seat);
    const int goal = (home + corners / 2) % corners;
    SeatTables& tables = seats_[seat];
    tables.home = camp_in(home, camp);
    tables.goal = camp_in(goal, camp);
    tables.goal_corner = geometry_.turned(geometry_.squares().front(), goal);
    const Point tip = geometry_.point(tables.goal_corner);
    if (!options().star) tables.heading = {tip.x > 0 ? 1 : -1, tip.y > 0 ? 1 : -1};
    for (int point = 0; options().own_points && point < corners; ++point)
      if (point != home && point != goal)
        tables.foreign_points = tables.foreign_points | camp_in(point, usual_camp(triangle_size(options().point())));
  }
}

// On the star there is always room, and a goal may share a hole with the homes beside it.
void Rules::check_room() const {
  Planes taken;
  for (Seat seat = 0; seat < players(); ++seat) taken = taken | home(seat) | goal(seat);
  const int camps = players() <= 2 ? 2 : 4;
  if (taken.count() < camps * options().pieces) throw VariantError(camps_on_board(options()) + " overlap");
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
