// Which of the defender's armies keep a proof small.
//
// A *shelter* is a piece at home that cannot be forced out: in each forward direction, a piece of its own army that
// has left home stands on the next square or the one beyond. Two pieces are left over to pass the time. Behind a
// shelter the defender needs few replies to each of the attacker's armies, and in a race far more.
#pragma once

#include "referee.hpp"

namespace halma::sweep {

enum class Plan : std::uint8_t { kWait, kBuild, kRace };

class Shelters {
 public:
  explicit Shelters(const Referee& referee) : referee_(referee), armies_(referee.armies) {
    const int size = armies_.size;
    // The quickest to build: b1 behind d1, c2 and b3. The fewer kinds a proof uses, the more its lines have in common.
    const Army favourite = bit(1) | bit(3) | bit(size + 2) | bit(2 * size + 1);
    const Army image = armies_.mirror(favourite);
    to_shelter_ = moves_until([&](Army army) { return is_sheltered(army); });
    const auto to_favourite = moves_until([&](Army army) { return (favourite & ~army) == 0 || (image & ~army) == 0; });
    const auto to_goal = moves_until([&](Army army) { return army == armies_.all[0]; });
    for (std::uint32_t number = 0; number < armies_.all.size(); ++number) {
      const int building =
          kPerMove * to_shelter_[number] + kPerMoveToFavourite * std::min<int>(to_favourite[number], 4);
      // A spare piece at home may be forced anywhere, and one that has come far runs out of waiting moves.
      int spares = kPerPieceAtHome * std::popcount(armies_.all[number] & armies_.home) +
                   kPerProgress * referee_.progress(2 * number);
      for_each_bit(armies_.all[number],
                   [&](int square) { spares += kPerStepPastMiddle * std::max(0, armies_.diagonal[square] - size); });
      costs_.push_back(static_cast<std::int16_t>(
          to_shelter_[number] < kNever ? building + spares : kRace + kPerRaceMove * to_goal[number]));
    }
  }

  float cost(Id defender) const { return costs_[defender / 2]; }
  int moves_to_shelter(Id defender) const { return to_shelter_[defender / 2]; }
  Plan plan(Id defender) const {
    const int moves = moves_to_shelter(defender);
    if (moves == 0) return Plan::kWait;
    return moves < kNever ? Plan::kBuild : Plan::kRace;
  }

  bool is_sheltered(Army army) const {
    const Army guards = army & ~armies_.home;
    Army sheltered = army & armies_.home;
    for (int way = 0; way < kForward; ++way)
      sheltered &= referee_.moves.before(guards | referee_.moves.before(guards, way), way);
    return sheltered != 0;
  }

 private:
  static constexpr int kNever = 100;
  static constexpr int kPerMove = 5;
  static constexpr int kPerMoveToFavourite = 10;
  static constexpr int kPerPieceAtHome = 5;
  static constexpr int kPerProgress = 1;
  static constexpr int kPerStepPastMiddle = 10;
  static constexpr int kRace = 200;
  static constexpr int kPerRaceMove = 5;

  // For each army by itself on the board.
  template <typename IsTarget>
  std::vector<std::uint8_t> moves_until(IsTarget is_target) const {
    std::vector<std::uint8_t> moves(armies_.all.size(), kNever);
    for (const Group& group : armies_.groups) {
      for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::uint32_t number = group.first; number < group.first + group.size(); ++number) {
          const Army army = armies_.all[number];
          if (army == 0) continue;
          int least = is_target(army) ? 0 : moves[number];
          for (const Army next : referee_.moves(army, 0)) least = std::min(least, moves[armies_.id(next) / 2] + 1);
          has_changed |= std::cmp_not_equal(std::exchange(moves[number], least), least);
        }
      }
    }
    return moves;
  }

  const Referee& referee_;
  const ArmyList& armies_;
  // By number.
  std::vector<std::uint8_t> to_shelter_;
  std::vector<std::int16_t> costs_;
};

}  // namespace halma::sweep
