#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "halma/geometry.hpp"
#include "halma/planes.hpp"
#include "halma/variant.hpp"

namespace halma {

class Distances;
class Symmetry;
struct Kernel;

// For each direction, the squares from which one seat may go that way, whatever stands on the board.
struct Mobility {
  std::array<Planes, kDirections> step_from;
  std::array<Planes, kDirections> hop_from;
  // Where a hop over an enemy piece is compulsory.
  std::array<Planes, kDirections> forced_hop_from;
};

// A checked variant, with the tables that follow from it. It never changes.
class Rules {
 public:
  // Throws VariantError.
  explicit Rules(std::string_view variant = "halma") : Rules(Variant::parse(variant)) {}
  explicit Rules(Variant variant);

  const Variant& variant() const { return variant_; }
  const Options& options() const { return variant_.options; }
  std::string text() const { return variant_.text(); }
  // The variant for a new game that is to find a winner. It adds win=filled, so that a loser cannot draw by staying at
  // home, unless the text had `win=`, or the rules have their own remedy or refuse that one.
  Variant for_match() const;
  int players() const { return options().players; }
  const Geometry& geometry() const { return geometry_; }

  const Planes& home(Seat seat) const { return seats_[seat].home; }
  const Planes& goal(Seat seat) const { return seats_[seat].goal; }
  // The far tip of the goal.
  Square goal_corner(Seat seat) const { return seats_[seat].goal_corner; }
  // Where own_points forbids the seat to end a move.
  const Planes& foreign_points(Seat seat) const { return seats_[seat].foreign_points; }
  // How many squares away the piece that is hopped over can be: 1 unless hops=long.
  int hop_reach() const;
  const Mobility& mobility(Seat seat) const { return seats_[seat].mobility; }
  // The partner, or without teams the seat itself.
  Seat partner(Seat seat) const { return seats_[seat].partner; }
  // A displacement on a square board, with each component counted toward the seat's goal.
  Point gain(Seat seat, Point displacement) const {
    return {displacement.x * seats_[seat].heading.x, displacement.y * seats_[seat].heading.y};
  }
  // Above zero is forward, and below is backward.
  int advance(Seat seat, Point displacement) const {
    const Point gained = gain(seat, displacement);
    return gained.x + gained.y;
  }
  // Whether some steps and chains are illegal because of where they start or end.
  bool restricts_moves() const { return restricts_moves_; }

  // The steps from a square to the nearest square of the seat's goal.
  int steps_to_goal(Seat seat, Square square) const;
  const Distances& distances() const;
  // The reflection that leaves every seat its own camps, or the identity if there is none. No option but the camps and
  // the seats tells left from right.
  const Symmetry& mirror() const;

  const Kernel& kernel() const { return *kernel_; }
  // "avx2" or "portable". HALMA_SIMD=portable, read when the rules are made, forces the second.
  std::string_view kernel_name() const;

  bool operator==(const Rules& other) const { return options() == other.options(); }

 private:
  struct SeatTables {
    Planes home;
    Planes goal;
    Planes foreign_points;
    Square goal_corner = 0;
    Seat partner = 0;
    Point heading;
    Mobility mobility;
  };

  // What takes longer to work out than the rest of the rules, and so waits until it is needed.
  struct Lazy;

  const Lazy& lazy() const;
  Planes camp_in(int corner, const Camp& camp) const;
  void place_camps();
  void check_room() const;
  Mobility make_mobility(Seat seat) const;

  Variant variant_;
  Geometry geometry_;
  const Kernel* kernel_;
  bool restricts_moves_;
  std::array<SeatTables, kMaxSeats> seats_{};
  std::shared_ptr<Lazy> lazy_;
};

}  // namespace halma
