#include "prove/guide.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "eval/value.hpp"

namespace halma::prove {
namespace {

using eval::kMove;

// Ranks are in sixteenths of the evaluation's units.
constexpr int kRankPerValue = 16;
// For each sixteenth of a step. The attacker should finish, and its lead does not say so.
constexpr int kRankPerGain = 30;
// For each doubling of an army's use. The attacker may give up a share of its lead for it, in percent.
constexpr int kAttackersHabit = 5;
constexpr int kDefendersHabit = 5;
// For each step between the attacker's goal and the defender's nearest piece.
constexpr int kStrayingCost = 10 * kMove;
constexpr int kBlockaded = -eval::kLargestLead;

}  // namespace

void Popularity::count(const Planes& army) {
  std::atomic<std::uint32_t>& count = counts_[eval::hash_of(army) % counts_.size()];
  count.store(count.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
}

int Popularity::of(const Planes& army) const {
  return static_cast<int>(
      std::bit_width(counts_[eval::hash_of(army) % counts_.size()].load(std::memory_order_relaxed)));
}

Guide::Guide(const Game& game, const eval::Tables& tables, const Popularity& popularity)
    : evaluator_(tables, game.position()),
      popularity_(popularity),
      overlooks_blockades_(game.rules().options().win == Win::kAll && !game.rules().options().forced_jump &&
                           !game.rules().options().leave_first && game.rules().options().vacate == 0) {}

// 0 for a blockade.
int Guide::steps_to_block(const Planes& defenders, Seat attacker) const {
  int fewest = kMove;
  for (const Square square : defenders)
    fewest = std::min(fewest, evaluator_.distances().steps_to_goal(attacker, square));
  return fewest;
}

void Guide::guess(const Position& position, Seat attacker, std::span<const Move> moves, Guess* out) {
  std::array<int, kMaxMoves> leads;
  evaluator_.leads_after(position, moves, leads.data());
  const int best = std::max(0, *std::max_element(leads.data(), leads.data() + moves.size()));
  const Seat mover = position.turn();
  const bool is_blockaded = overlooks_blockades_ && steps_to_block(position.army(1 - attacker), attacker) == 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Planes army = after(position.army(mover), moves[index]);
    const int habit = popularity_.of(army);
    const int lead = leads[index];
    if (mover == attacker) {
      const int gain = evaluator_.distances().gain(mover, moves[index]);
      out[index] = {is_blockaded ? kBlockaded : lead,
                    kRankPerValue * lead + kRankPerValue * kAttackersHabit * habit * best / 100 + kRankPerGain * gain};
    } else {
      const int steps = overlooks_blockades_ ? steps_to_block(army, attacker) : 1;
      const int value = steps == 0 ? kBlockaded : -lead;
      out[index] = {value, kRankPerValue * (kDefendersHabit * habit - value - kStrayingCost * steps)};
    }
  }
}

}  // namespace halma::prove
