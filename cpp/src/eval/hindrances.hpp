#pragma once

#include <cstdint>
#include <span>

#include "eval/memo.hpp"
#include "eval/tables.hpp"

namespace halma::eval {

// What keeps a seat from arriving as soon as its estimate says. It has no initial values, so that an array of them
// costs nothing to make.
struct Hindrance {
  int stranded;  // pieces that can never arrive
  int spared;    // of those, as many as there are intruders to fill the goal in their place
  int walls;     // pieces that have to make way for the intruders in its goal
  // What else those intruders cost, in hundredths of a move.
  int crowding;  // in a siege, for being hard to get out
  int risk;      // that they stay for good
};

// Finds the seats' hindrances. One object serves one thread, for the positions that follow from `root`.
class Hindrances {
 public:
  // It finds none unless `is_on`.
  Hindrances(const Tables& tables, const Position& root, bool is_on);

  // Whether these rules let a piece in a goal keep its owner from arriving.
  bool minds_intruders() const { return minds_intruders_; }
  // Whether a deadline puts out whoever stays in the other's goal.
  bool deadline_frees_goals() const { return deadline_frees_goals_; }
  // Whether the root's mover waits at its goal for an opponent who is far behind.
  bool is_siege() const { return stage_ == Stage::kSiege; }
  // Differs between objects that find different hindrances.
  int key() const { return minds_intruders_ ? kMaxSeats * static_cast<int>(stage_) + root_seat_ : 0; }

  // False only if no move needs them for its rating.
  bool may_matter(const Position& position) const;
  Hindrance of(const Armies& armies, Seat seat);
  // After each of the mover's moves.
  void after_moves(const Position& position, Seat seat, std::span<const Move> moves, Hindrance* out);

 private:
  // Of the root's mover. Its goal is clear if half of its army has arrived, and no intruder is left.
  enum class Stage : std::uint8_t { kRace, kSiege, kClear };

  Stage stage(Seat seat) const { return seat == root_seat_ ? stage_ : Stage::kRace; }
  bool may_wall(const Position& position, Seat seat) const;

  const Rules& rules_;
  const Blockades& blockades_;
  bool minds_stranding_;
  bool minds_intruders_;
  bool deadline_frees_goals_;
  Seat root_seat_;
  Stage stage_ = Stage::kRace;
  Memo walls_;
};

}  // namespace halma::eval
