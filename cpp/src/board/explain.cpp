#include "board/explain.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "board/chains.hpp"
#include "board/movegen.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

using Fault = std::optional<std::string>;

constexpr const char* kNoMixing = "a step and a hop never mix in one move";

// The generator decides what is legal. This only finds the words for what is not.
class FaultFinder {
 public:
  explicit FaultFinder(const Position& position)
      : position_(position), rules_(position.rules()), geometry_(rules_.geometry()), legal_(position.legal_moves()) {}

  Fault find_fault(std::span<const Square> squares) const {
    if (squares.empty()) {
      if (legal_.contains(Move{})) return {};
      return "a player may pass only when there is no legal move";
    }
    const Move move{squares.front(), squares.back()};
    if (squares.size() == 2 && !move.is_pass() && legal_.contains(move)) return {};
    if (Fault fault = piece_fault(move.from)) return fault;
    if (std::ranges::count(squares, move.from) > 1) return "a chain may not come back to its start square";
    if (Fault fault = squares.size() == 2 ? route_fault(move) : chain_fault(squares)) return fault;
    if (legal_.contains(move)) return {};
    return restriction(move);
  }

 private:
  struct Line {
    int direction;
    int steps;
  };

  std::string name(Square square) const { return geometry_.name(square); }
  std::string name(Move move) const { return move_text(geometry_, move); }

  Fault piece_fault(Square from) const {
    const auto owner = position_.piece_at(from);
    if (!owner) return "there is no piece on " + name(from);
    if (*owner == position_.turn()) return {};
    return "that is not your piece: " + name(from) + " is " + seat_letter(*owner) + "'s, and it is " +
           seat_letter(position_.turn()) + "'s turn";
  }

  std::optional<Line> line_of(Move leg) const {
    const Point apart = geometry_.point(leg.to) - geometry_.point(leg.from);
    const int steps = std::max(std::abs(apart.x), std::abs(apart.y));
    for (int direction = 0; direction < kDirections; ++direction)
      if (kOffsets[direction] * steps == apart) return Line{direction, steps};
    return {};
  }

  // The pieces between the ends of a leg, where that follows a line of this board. The moving piece has left `start`.
  std::vector<std::string> pieces_between(Move leg, Square start) const {
    const auto line = line_of(leg);
    if (!line || !geometry_.has_direction(line->direction)) return {};
    std::vector<std::string> names;
    for (int step = 1; step < line->steps; ++step) {
      const auto square = geometry_.toward(leg.from, line->direction, step);
      if (square && *square != start && position_.occupied().has(*square)) names.push_back(name(*square));
    }
    return names;
  }

  // Those of them that the player seems to leap. A short hop is meant only if they fill the line.
  std::vector<std::string> pieces_leapt(Move leg, Square start) const {
    std::vector<std::string> names = pieces_between(leg, start);
    if (!hops_long() && std::ssize(names) + 1 != geometry_.distance(leg.from, leg.to)) names.clear();
    return names;
  }

  bool hops_long() const { return rules_.options().hops == Hops::kLong; }

  Fault hop_fault(Move leg, Line line, const std::vector<std::string>& between) const {
    if (between.size() == 2)
      return "a hop clears exactly one piece, and both " + between[0] + " and " + between[1] + " are occupied";
    if (between.size() > 2)
      return "a hop clears exactly one piece, and " + text::join(between, ", ") + " are all occupied";
    if (line.steps > 2 && !hops_long()) return name(leg) + " is too far: a hop lands just behind an adjacent piece";
    if (between.empty()) return "there is no piece to hop over between " + name(leg.from) + " and " + name(leg.to);
    const auto middle = geometry_.toward(leg.from, line.direction, line.steps / 2);
    if (line.steps % 2 == 0 && middle && name(*middle) == between[0]) return {};
    return "a hop lands as far behind a piece as it began before it, and " + between[0] + " is not midway between " +
           name(leg.from) + " and " + name(leg.to);
  }

  // What is wrong with this as one step or one hop of the piece from `start`.
  Fault leg_fault(Move leg, Square start) const {
    const std::vector<std::string> between = pieces_leapt(leg, start);
    // No move at all ends three squares along a line, so there it is no help to hear that the end is taken.
    const bool leaps_a_pair = between.size() == 2 && geometry_.distance(leg.from, leg.to) == 3;
    if (position_.occupied().has(leg.to) && !leaps_a_pair) return name(leg.to) + " is occupied";
    if (leg.is_pass()) return name(leg.to) + " is named twice in a row";
    const auto line = line_of(leg);
    if (!line || !geometry_.has_direction(line->direction))
      return name(leg) + " does not follow one of this board's directions";
    if (line->steps > 1)
      if (Fault fault = hop_fault(leg, *line, between)) return fault;
    if (!rules_.mobility(position_.turn()).step_from[line->direction].has(leg.from))
      return name(leg) + " is a backward " + (line->steps == 1 ? "step" : "hop") + ", which this variant forbids";
    return {};
  }

  bool is_step(Move leg) const { return geometry_.distance(leg.from, leg.to) == 1; }

  Fault chain_fault(std::span<const Square> squares) const {
    std::vector<Move> legs;
    for (std::size_t i = 1; i < squares.size(); ++i) legs.push_back({squares[i - 1], squares[i]});
    const auto steps = std::ranges::count_if(legs, [&](Move leg) { return is_step(leg); });
    if (steps == std::ssize(legs)) return "a move is a single step, or a chain of hops";
    if (steps > 0) return kNoMixing;
    for (const Move leg : legs)
      if (Fault fault = leg_fault(leg, squares.front())) return fault;
    return {};
  }

  bool has_chain(Move ends) const { return !shortest_chain(position_, ends).empty(); }

  bool takes_step_and_hops(Move move) const {
    const Planes empty = geometry_.board() - position_.occupied();
    for (const Square square : empty) {
      if (is_step({move.from, square}) && has_chain({square, move.to})) return true;
      if (is_step({square, move.to}) && has_chain({move.from, square})) return true;
    }
    return false;
  }

  // What is wrong when only the ends are given.
  Fault route_fault(Move move) const {
    Fault direct = leg_fault(move, move.from);
    if (!direct || has_chain(move)) return {};
    const std::vector<Square> retreating = shortest_chain(position_, move, {.allows_backward = true});
    if (!retreating.empty()) return chain_fault(retreating);
    const auto line = line_of(move);
    if (position_.occupied().has(move.to) || (line && line->steps <= 2) || !pieces_leapt(move, move.from).empty())
      return direct;
    const std::string no_route = "no step or chain of hops leads from " + name(move.from) + " to " + name(move.to);
    return takes_step_and_hops(move) ? no_route + ", and " + kNoMixing : no_route;
  }

  // Which option forbids a step or chain that is sound in itself.
  std::string restriction(Move move) const {
    const Seat seat = position_.turn();
    const std::string example = legal_[0].is_pass() ? "" : ", such as " + name(legal_[0]);
    const Planes enemies = position_.enemies(seat);
    const MoveList forced = forced_moves({rules_, seat, position_.army(seat), enemies, position_.occupied()});
    if (!forced.empty() && !forced.contains(move))
      return "a jump is forced: play a forward chain that begins by hopping from home over an enemy piece" + example;
    if (rules_.foreign_points(seat).has(move.to))
      return name(move.to) +
             " is in a point that is neither your home nor your goal, so a chain may pass through it but no move may "
             "end there (own_points)";
    if (rules_.options().lock_goal && breaks_goal_lock(rules_, seat, move))
      return "a piece in its goal may not leave it (lock_goal)";
    const HomeClass kind = home_class(rules_, seat, move);
    if (kind == HomeClass::kReturns) return "a piece may not return home (leave_first)";
    if (kind == HomeClass::kRetreatsWithin) return "a piece at home may not move back toward its corner (leave_first)";
    if (home_class(rules_, seat, legal_[0]) == HomeClass::kLeaves)
      return "a piece can leave home, so one has to (leave_first)" + example;
    return "a piece at home can advance, so one has to (leave_first)" + example;
  }

  const Position& position_;
  const Rules& rules_;
  const Geometry& geometry_;
  MoveList legal_;
};

// Whether the leg is one step or one short hop by the piece from `start`, as `reach` is 1 or 2.
bool is_plain_leg(const Position& position, Move leg, Square start, int reach) {
  const Geometry& geometry = position.rules().geometry();
  const Point from = geometry.point(leg.from);
  const auto offset =
      std::ranges::find(kOffsets, geometry.point(leg.to) - from, [&](Point step) { return step * reach; });
  if (offset == kOffsets.end() || position.occupied().has(leg.to)) return false;
  const Mobility& mobility = position.rules().mobility(position.turn());
  if (!(reach == 1 ? mobility.step_from : mobility.hop_from)[offset - kOffsets.begin()].has(leg.from)) return false;
  const auto over = geometry.at(from + *offset);
  return reach == 1 || (over && over != start && position.occupied().has(*over));
}

// Nearly every move of a file spells out its way, and following that is far quicker than listing all moves.
bool is_plainly_legal(const Position& position, std::span<const Square> squares) {
  if (squares.size() < 2 || position.is_over() || !position.army(position.turn()).has(squares[0])) return false;
  const Move ends{squares.front(), squares.back()};
  const int reach = squares.size() == 2 && plane_of(ends.from) != plane_of(ends.to) ? 1 : 2;
  for (std::size_t leg = 1; leg < squares.size(); ++leg) {
    if (!is_plain_leg(position, {squares[leg - 1], squares[leg]}, ends.from, reach))
      return squares.size() == 2 && !ends.is_pass() && position.is_legal(ends);
  }
  return !position.rules().restricts_moves() || position.legal_moves().contains(ends);
}

}  // namespace

Move checked_move(const Position& position, std::span<const Square> squares) {
  if (is_plainly_legal(position, squares)) return {squares.front(), squares.back()};
  if (const Fault fault = FaultFinder(position).find_fault(squares))
    throw MoveError("illegal move " + chain_text(position.rules().geometry(), squares) + ": " + *fault);
  return squares.empty() ? Move{} : Move{squares.front(), squares.back()};
}

}  // namespace halma
