#include "board/option_checks.hpp"

#include <bit>
#include <string>

#include "board/camps.hpp"
#include "board/corners.hpp"
#include "halma/error.hpp"

namespace halma {
namespace {

void refuse_if(bool wrong, std::string_view reason) {
  if (wrong) throw VariantError(std::string(reason));
}

void require(bool in_range, std::string_view rule, int value) {
  if (!in_range) throw VariantError(std::string(rule) + ", not " + std::to_string(value));
}

void check_star(const Options& options) {
  const int players = options.players;
  require(options.size == 9 || options.size == 13 || options.size == 17, "a star has 9, 13 or 17 rows", options.size);
  refuse_if(options.files != 0 || options.directions != 6 || options.camp != Camp{} || !options.backward ||
                options.forced_jump || options.leave_first,
            "size, camp, directions, backward, forced_jump and leave_first do not apply on the star");
  require(players >= 1 && players <= 6, "players has to be from 1 to 6 on the star", players);
  const int small = triangle_size(options.point());
  const int large = triangle_size(options.point() + 1);
  require(options.pieces == small || options.pieces == large,
          "pieces has to be " + std::to_string(small) + " or " + std::to_string(large) +
              (options.point() == 4 ? " on the star" : " with point=" + std::to_string(options.point())),
          options.pieces);
  const std::string overlap = "with " + std::to_string(large) + " pieces neighbouring homes would overlap, so ";
  require(options.pieces == small || players <= 3, overlap + "players has to be from 1 to 3", players);
  if (options.homes == 0) return;
  const unsigned homes = options.homes;
  refuse_if(homes % 2 == 0 || homes >= 64 || std::popcount(homes) != players,
            "homes has to give a point from 0 to 5 for each player, starting with 0");
  refuse_if(options.pieces == large && (homes & (homes >> 1 | homes << 5)) != 0,
            overlap + "homes has to leave a free point between any two");
  refuse_if(options.teams, "homes cannot go with teams, whose partners sit opposite each other; set players instead");
}

void check_rectangle(const Options& options) {
  const int players = options.players;
  require(players >= 1 && players <= 4, "players has to be from 1 to 4 on a square board", players);
  require(options.size >= 4 && options.size <= 16, "size has to be from 4 to 16", options.size);
  require(options.width() >= 4 && options.width() <= 16, "size has to be from 4 to 16", options.width());
  require(options.directions == 4 || options.directions == 6 || options.directions == 8,
          "directions has to be 4, 6 or 8", options.directions);
  camp_of(options);
  require(options.files == 0 || players <= 2, "an oblong board takes one or two players", players);
  refuse_if(options.directions == 6 && players > 2,
            "directions=6 on a square board takes at most two players, since the corners are not alike");
  refuse_if(options.own_points, "own_points applies only on the star: a square board has no points");
  refuse_if(options.homes != 0, "homes applies only on the star: a square board has no points");
}

bool has_usual_homes(const Options& options) {
  Options usual = options;
  usual.homes = 0;
  for (Seat seat = 0; seat < options.players; ++seat)
    if (home_corner(options, seat) != home_corner(usual, seat)) return false;
  return true;
}

void check_turns(const Options& options) {
  const int players = options.players;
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

}  // namespace

Variant checked_variant(Variant variant) {
  Options& options = variant.options;
  if (options.camp != Camp{}) set_camp(options, Camp(options.camp));
  if (options.files == options.size) options.files = 0;
  options.star ? check_star(options) : check_rectangle(options);
  if (has_usual_homes(options)) options.homes = 0;
  check_turns(options);
  check_teams(options);
  refuse_if(options.win == Win::kFilled && options.play_on, "win=filled cannot go with play_on");
  check_duel_only(options.equal_moves, "equal_moves", options);
  check_duel_only(options.count_at_limit, "count_at_limit", options);
  refuse_if(options.equal_moves && options.win == Win::kFilled,
            "equal_moves cannot go with win=filled, under which the reply could undo an arrival");
  refuse_if(options.hops == Hops::kLong && options.forced_jump,
            "hops=long cannot go with forced_jump, which is a rule about adjacent pieces");
  return variant;
}

}  // namespace halma
