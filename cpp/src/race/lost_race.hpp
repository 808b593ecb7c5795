#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "halma/poll.hpp"
#include "race/race.hpp"

namespace halma::race {

// The race bound of a proof, for two players. Once the armies cannot touch, each is a puzzle of its own, and the seat
// to move loses if its opponent needs no more moves than it has turns, while it needs more. docs/methods.md says when
// they cannot touch, and why. One object serves one thread.
class LostRace {
 public:
  static constexpr int kMostPlies = 25;

  // The nodes that it may search: at once, and more with each question. What it finds serves the later ones.
  struct Budget {
    std::int64_t most;
    std::int64_t per_question;
  };
  static constexpr Budget kUnlimited{INT64_MAX / 2, INT64_MAX / 2};

  // The rules have to outlive it.
  LostRace(const Rules& rules, Budget budget, Poll poll = {});

  // The plies within which the seat to move loses, if the bound shows that it does. The game has to be live.
  std::optional<int> plies(const Position& position, int most_plies = kMostPlies);

 private:
  // No line of the army is shorter than `least`, and one has `most` moves.
  struct Known {
    Planes army;
    std::int16_t head_start = 0;
    std::int16_t seat = 0;
    std::int16_t least = 0;
    std::int16_t most = kNever;
  };

  std::optional<int> head_start(const Position& position, Seat winner) const;
  bool lags(Seat seat, const Planes& army, int head_start) const;
  Known& known(Seat seat, const Planes& army, int head_start);
  bool finishes(Seat seat, const Planes& army, int head_start, int moves);

  const Rules& rules_;
  Budget budget_;
  std::int64_t credit_;
  std::uint64_t nodes_ = 0;
  Poll poll_;
  std::array<Race, 2> races_;
  // By seat and square: the way to go, in steps or else in diagonals. No step or hurdle bridges more than one step.
  std::array<std::array<std::uint8_t, kSquareSlots>, 2> to_go_{};
  std::array<int, 2> home_to_go_{};
  std::vector<Known> known_ = std::vector<Known>(64);
};

}  // namespace halma::race
