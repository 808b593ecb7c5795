#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "halma/game.hpp"

namespace halma {

// pieces * squares + 1 is at most 5,377.
using Action = std::uint16_t;

// A position's pieces as plain lists, in no order. A walk over bitboards mispredicts several branches for each army,
// which would cost more than writing the observation does.
class PieceLists {
 public:
  static constexpr int kWidth = 32;  // whole vector registers

  explicit PieceLists(const Position& position);

  std::span<const Square> of(Seat seat) const { return {squares_[seat].data(), counts_[seat]}; }
  void follow(Seat mover, Move move, const Position& after);

 private:
  std::array<std::array<Square, kWidth>, kMaxSeats> squares_{};
  std::array<std::uint8_t, kMaxSeats> counts_{};
};

// A position's legal actions. Refilling one allocates only when the list is its longest so far.
class Choices {
 public:
  std::span<const Action> actions() const { return {actions_.data(), count_}; }
  bool contains(std::int64_t action) const;
  // Makes room for so many actions, which the caller has to write.
  Action* refill(std::size_t count);

  std::array<Square, kMaxPieces> pieces{};  // where the mover's pieces stand, by their numbers

 private:
  static constexpr std::size_t kBlock = 64;

  std::vector<Action> actions_;  // whole blocks
  std::size_t count_ = 0;
};

// Positions and moves as numbers for a learner. Trained networks depend on every detail, so none may ever change;
// docs/environments.md is the specification. Each seat has one view for the whole game: the board, turned until its
// home lies where seat A's does.
class Encoding {
 public:
  explicit Encoding(std::shared_ptr<const Rules> rules);

  const Rules& rules() const { return *rules_; }
  int actions() const { return pass() + 1; }
  int pass() const { return pieces_ * squares_; }
  // An observation is [side][side][planes].
  int side() const { return rules_->geometry().size(); }
  int planes() const { return planes_; }
  int observation_size() const { return static_cast<int>(empty_board_.size()); }

  // All of these take positions and games of this encoding's rules, and arrays of its sizes.
  void observe(const Position& position, const PieceLists& lists, Seat seat, std::span<std::int8_t> observation) const;
  // Lists the legal actions, and writes their mask unless that is empty.
  void list(const Position& position, const PieceLists& lists, Choices& choices, std::span<bool> mask = {}) const;
  // The move of an action that is in range, legal or not. A piece sent to its own square gives from == to.
  Move move(const Choices& choices, Seat mover, Action action) const;
  // The move has to be legal.
  Action action(const Position& position, Move move) const;
  // Throws unless the action is legal, and says why it is not.
  Move checked_move(const Game& game, std::int64_t action) const;
  // By seat: the opponents that it finished ahead of, less those that it finished behind, as a share of all of them.
  std::array<float, kMaxSeats> rewards(const Outcome& outcome) const;

 private:
  struct View {
    std::array<std::uint8_t, kSquareSlots> number_of{};  // a square's place in the view, by rank and then by file
    std::array<Square, kSquareSlots> square_of{};        // the inverse
    std::array<std::uint16_t, kSquareSlots> cell_of{};   // where a square's planes start in an observation
    std::array<int, kMaxSeats> plane_of{};               // by seat
  };

  View make_view(Seat seat) const;

  std::shared_ptr<const Rules> rules_;
  int pieces_ = 0;
  int squares_ = 0;
  int army_planes_ = 0;
  int planes_ = 0;
  std::vector<View> views_;
  std::vector<std::int8_t> empty_board_;
};

}  // namespace halma
