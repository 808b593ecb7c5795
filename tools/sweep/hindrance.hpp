// How well the attacker can hinder the building of a shelter, by a look ahead.
#pragma once

#include <cmath>
#include <unordered_map>

#include "shelters.hpp"

namespace halma::sweep {

class Hindrance {
 public:
  Hindrance(const Referee& referee, const Shelters& shelters)
      : referee_(referee), armies_(referee.armies), shelters_(shelters) {}

  // A further cost of an army that is still building, for how well the attacker, who is to move, can hinder that.
  float risk(Pair pair, int lookahead) {
    const int least = shelters_.moves_to_shelter(pair.defender);
    for (int moves = least; moves <= lookahead; ++moves)
      if (failures(pair, moves, 1) == 0) return static_cast<float>(kPerDelay * (moves - least));
    const int moves = std::min(lookahead, kCountedMoves);
    return static_cast<float>(
        kHindered + kPerFailure * std::log(least > moves ? kMostFailures : failures(pair, moves, kMostFailures)));
  }

 private:
  static constexpr int kPerDelay = 2;
  static constexpr int kHindered = 60;
  static constexpr int kPerFailure = 15;
  static constexpr int kCountedMoves = 3;
  static constexpr int kMostFailures = 40;

  struct Count {
    std::int16_t least = 0;
    bool is_exact = false;
  };

  // The attacker's lines after which the defender has no shelter within so many moves, counted up to a limit.
  int failures(Pair pair, int moves, int limit) {
    pair = referee_.canonical(pair);
    Count unkept;  // NOLINT(misc-const-correctness): it is written through `count`
    Count& count = moves == 1
                       ? unkept
                       : known_[std::uint64_t{1} * moves << 56 | std::uint64_t{pair.attacker} << 28 | pair.defender];
    if (count.is_exact || count.least >= limit) return count.least;
    int sum = moves >= kCountedMoves && referee_.attacker_wins(pair) ? kMostFailures : 0;
    for (const Army attacker : referee_.moves(referee_.army(pair.attacker), referee_.army(pair.defender)))
      if (sum < limit) sum += fewest_failures(attacker, referee_.army(pair.defender), moves, limit - sum);
    count = {static_cast<std::int16_t>(sum), sum < limit};
    return sum;
  }

  int fewest_failures(Army attacker, Army defender, int moves, int limit) {
    const Children replies = referee_.moves(defender, attacker);
    if (std::ranges::any_of(replies, [&](Army reply) { return shelters_.is_sheltered(reply); })) return 0;
    int fewest = moves < kCountedMoves ? 1 : limit;
    for (int left = 1; left < moves; ++left) {
      for (const Army reply : replies) {
        if (fewest == 0) return 0;
        const Id id = armies_.id(reply);
        if (shelters_.moves_to_shelter(id) == left)
          fewest = std::min(fewest, failures({armies_.id(attacker), id}, moves - 1, fewest));
      }
    }
    return fewest;
  }

  const Referee& referee_;
  const ArmyList& armies_;
  const Shelters& shelters_;
  std::unordered_map<std::uint64_t, Count> known_;
};

}  // namespace halma::sweep
