#include "halma/rules.hpp"

#include <utility>

#include "board/camps.hpp"
#include "board/corners.hpp"
#include "board/kernel.hpp"
#include "halma/error.hpp"

namespace halma {
namespace {

void refuse_if(bool wrong, const char* reason) {
  if (wrong) throw VariantError(reason);
}

void require(bool in_range, const char* rule, int value) {
  if (!in_range) throw VariantError(rule + (", not " + std::to_string(value)));
}

void check_ranges(const Options& options) {
  const int players = options.players;
  if (options.star) {
    require(players >= 1 && players <= 6, "players has to be from 1 to 6 on the star", players);
    require(options.pieces == 10 || options.pieces == 15, "pieces has to be 10 or 15 on the star", options.pieces);
    require(options.pieces == 10 || players <= 3,
            "with 15 pieces neighbouring homes would overlap, so players has to be from 1 to 3", players);
    refuse_if(options.camp != Camp{} || !options.backward || options.forced_jump || options.leave_first,
              "camp, backward, forced_jump and leave_first do not apply on the star");
  } else {
    require(players >= 1 && players <= 4, "players has to be from 1 to 4 on a square board", players);
    require(options.size >= 4 && options.size <= 16, "size has to be from 4 to 16", options.size);
    require(options.directions == 4 || options.directions == 6 || options.directions == 8,
            "directions has to be 4, 6 or 8", options.directions);
    camp_of(options);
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

void check_teams(const Options& options) {
  if (!options.teams) return;
  refuse_if(options.players != 4 && options.players != 6, "teams takes four players, or six on the star");
  refuse_if(options.players == 6 && options.vacate != 0,
            "three teams cannot go with vacate: when one team is out, no single other team has won");
  refuse_if(options.play_on, "teams cannot go with play_on: the first team to arrive ends the game");
  refuse_if(options.win == Win::kFilled, "win=filled cannot go with teams");
}

void check_duel_only(bool is_set, const std::string& name, const Options& options) {
  if (!is_set) return;
  if (options.players != 2) throw VariantError(name + " takes exactly two players; set " + name + "=false");
  if (options.play_on) throw VariantError(name + " cannot go with play_on: it settles both places itself");
}

Variant checked(Variant variant) {
  Options& options = variant.options;
  if (options.camp != Camp{}) set_camp(options, Camp(options.camp));
  check_ranges(options);
  refuse_if(!options.star && options.directions == 6 && options.players > 2,
            "directions=6 on a square board takes at most two players, since the corners are not alike");
  check_teams(options);
  refuse_if(options.win == Win::kFilled && options.play_on, "win=filled cannot go with play_on");
  check_duel_only(options.equal_moves, "equal_moves", options);
  check_duel_only(options.count_at_limit, "count_at_limit", options);
  refuse_if(options.equal_moves && options.win == Win::kFilled,
            "equal_moves cannot go with win=filled, under which the reply could undo an arrival");
  refuse_if(options.hops == Hops::kLong && options.forced_jump,
            "hops=long cannot go with forced_jump, which is a rule about adjacent pieces");
  refuse_if(options.own_points && !options.star, "own_points applies only on the star: a square board has no points");
  return variant;
}

std::string camps_on_board(const Options& options) {
  const std::string size = std::to_string(options.size);
  const std::string shape = options.camp == Camp{} ? "" : " (" + camp_text(options.camp) + ")";
  return "camps of " + std::to_string(options.pieces) + " pieces" + shape + " on a " + size + "x" + size + " board";
}

}  // namespace

Rules::Rules(Variant variant)
    : variant_(checked(std::move(variant))),
      geometry_(options().star ? Geometry::star() : Geometry::square_board(options().size, options().directions)),
      kernel_(&choose_kernel(*this)),
      restricts_moves_(options().forced_jump || options().own_points || options().lock_goal || options().leave_first) {
  place_camps();
  if (!options().star) check_room();
  for (Seat seat = 0; seat < players(); ++seat) {
    seats_[seat].partner = options().teams ? (seat + players() / 2) % players() : seat;
    seats_[seat].mobility = make_mobility(seat);
  }
}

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
  const int longest_line = options().star ? 13 : options().size;
  return (longest_line - 1) / 2;
}

Planes Rules::camp_in(int corner, const Camp& camp) const {
  Planes squares;
  for (int y = 0; const int width : camp) {
    for (int x = 0; x < width; ++x) {
      const auto square = geometry_.at(options().star ? Point{12 - x, x + y} : Point{x, y});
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
        tables.foreign_points = tables.foreign_points | camp_in(point, usual_camp(10));
  }
}

// On the star there is always room, and the holes that camps of 15 share are allowed.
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
